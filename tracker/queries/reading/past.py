"""The state just before an old entry, for pages that show how things then stood."""

from tracker.game.catalogue import apply_steps
from tracker.history.places import Point
from tracker.history.state import Overlay, State
from tracker.store import revision_index
from tracker.store.log import Log
from tracker.store.timeline import state_at

_NEAR = 200  # entries, which fold in about the time of a fresh look back


class Past:
    """Ask in the story's order, and it folds on from the last answer when that is near."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._anchor = 0
        self._state: State | None = None

    def start_for(self, anchor: int) -> int:
        """The entry that it must read on from: earlier, if a later correction went further back."""
        return min(anchor, revision_index.earliest_after(self.log.db, self.log.last) or anchor)

    def before(self, anchor: int) -> State:
        """Free to change, and good until the next call."""
        if anchor <= 1:
            self._state = State()
        elif self._state is not None and self.start_for(anchor) - _NEAR <= self._anchor <= anchor:
            if self._anchor < anchor:
                apply_steps(self._state, self.log.story(self._anchor, anchor - 1))
        else:
            self._state = Overlay(state_at(self.log, Point((anchor - 1,))))  # it is folded on
        self._anchor = anchor
        return Overlay(self._state)
