"""The state just before an old entry, for pages that show how things then stood."""

from collections import Counter

from tracker.game.catalogue import fold
from tracker.game.ids import HolderId
from tracker.game.secrets.records import Secret
from tracker.history.places import Point, number_of
from tracker.history.state import Overlay, State
from tracker.queries.secrecy import SeenView
from tracker.queries.view import View
from tracker.store import bearings
from tracker.store.log import Log
from tracker.store.timeline import state_at

_NEAR = 200  # entries, which fold in about the time of a fresh look back


def unfiltered(view: View) -> View:
    """Events apply only to the whole state. What comes of it is shown through `as_seen`."""
    return view._real if isinstance(view, SeenView) else view


class _SeenThen(SeenView):
    def _unseen(self, state: State) -> Counter[HolderId]:
        """The secrets say what coin they moved. Only one made secret since needs the ledger."""
        then, today = self._real, self._present._real
        since = {secret.when.entry for secret in today.state.select(Secret, kept=True)}
        since |= self._present._seen_log.struck_out_secrets()
        since -= {secret.when.entry for secret in state.select(Secret, kept=True)}
        recorded = (key for key in since if number_of(key) <= then.log.last)
        if all(then.log.step(then.place(key)).removed for key in recorded):
            return self._hidden.coin_by_secrets(state)
        return super()._unseen(state)


def as_seen(view: View, log: Log, state: State) -> View:
    """An earlier log and its state, for the same viewer."""
    then = View(log, state, unfiltered(view).today)
    return _SeenThen(then, view._player, view._present) if isinstance(view, SeenView) else then


class Past:
    """Ask in the story's order, and it folds on from the last answer when that is near."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._anchor = 0
        self._state: State | None = None

    def start_for(self, anchor: int) -> int:
        """The entry that it must read on from: earlier, if a later correction went further back."""
        return min(anchor, bearings.earliest_after(self.log.db, self.log.last) or anchor)

    def before(self, anchor: int) -> State:
        """Free to change, and good until the next call."""
        if anchor <= 1:
            self._state = State()
        elif self._state is not None and self.start_for(anchor) - _NEAR <= self._anchor <= anchor:
            if self._anchor < anchor:
                fold(self._state, self.log.story(self._anchor, anchor - 1))
        else:
            self._state = state_at(self.log, Point((anchor - 1,)))
        self._anchor = anchor
        return Overlay(self._state)
