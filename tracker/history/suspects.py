"""Knowing, as two stories are played side by side, when no record differs in a certain way."""

from collections.abc import Callable

from tracker.history.state import State

# A wound may take nights to heal. A difference that outlasts so many entries is taken as final.
PATIENCE = 1_000


class Suspects:
    """The ids written in either story since they were last found alike."""

    def __init__(self, differs: Callable[[str, State, State], bool]) -> None:
        self._differs = differs
        self._ids: dict[str, object] = {}
        self._waited = 0  # entries since they were last found alike

    def add(self, written: State) -> None:
        if self._waited < PATIENCE:
            self._ids.update(written)

    def give_up(self) -> None:
        self._waited = PATIENCE
        self._ids.clear()

    def cleared(self, old: Callable[[], State], new: State) -> bool:
        """Ask once for each entry. `old` brings the old story up to the same point."""
        if self._waited >= PATIENCE:
            return False
        before, ids = old(), self._ids
        while ids:
            id, _ = ids.popitem()
            if self._differs(id, before, new):
                ids[id] = None
                self._waited += 1
                return False
        self._waited = 0
        return True
