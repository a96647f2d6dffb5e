"""What a player, or the whole table, is shown. This is the one place that decides it.

A viewer's queries run on a `SeenView`, whose state and log simply lack what is kept from them.
No query or front end filters anything, so none can forget to.
"""

from collections import Counter
from collections.abc import Container, Iterator
from copy import copy
from functools import cached_property

from tracker.errors import Refusal
from tracker.game.calendar.records import Session
from tracker.game.catalogue import fold
from tracker.game.ids import HolderId
from tracker.game.money.records import LedgerLine
from tracker.game.people.records import Person
from tracker.game.secrets.records import Secret
from tracker.history.places import Point, key_of, number_of
from tracker.history.state import Overlay, State
from tracker.queries.hidden import Hidden
from tracker.queries.seen_log import SeenLog
from tracker.queries.seen_state import SeenState
from tracker.queries.view import Frame, View
from tracker.store.log import Log
from tracker.store.projections import Projections
from tracker.text import clean, close_to, listed, name_key, shown

TABLE = "table"  # the viewer who knows only what every player does
PLAYER_NAMED_TABLE = "player:table"  # as a viewer, since the name alone means everyone


class SeenView(View):
    """`player` is a player's name key, or empty for the table."""

    def __init__(self, real: View, player: str, present: "SeenView | None" = None) -> None:
        self._real = real
        self._player = player
        self._present = present or self
        # In the log as it was once recorded, an entry may lack the --secret that it has now.
        self._as_recorded = present is not None and real.log.last < present.log.last
        also: list[Container[str]] = []
        if present:  # an earlier state knows nothing of later secrets, but its log holds them
            also.append(present._hidden)
        if present and self._as_recorded:
            also.append(present._seen_log.struck_out_secrets())
        self._hidden: Hidden = Hidden(player, real.state, also)
        self._seen_log: SeenLog = SeenLog(real.log, self._hidden)
        unseen = self._unseen(real.state) if present else self._hidden.coin_by_totals()
        state = SeenState(real.state, self._hidden, unseen)
        super().__init__(self._seen_log, state, present.state if present else None, real.until)

    def _unseen(self, state: State) -> Counter[HolderId]:
        if self._as_recorded:
            return self._hidden.coin_in(state.select(LedgerLine))
        return self._hidden.coin_by_secrets(state)

    def _back_to(self, last: int | None, until: Point | None) -> View:
        return SeenView(self._real._back_to(last, until), self._player, self._present)

    def frames(self, session: Session | None) -> Iterator[Frame]:
        state, steps = self._real.replay_start(session)
        unseen = self._unseen(state)
        for step in steps:
            written = fold(Overlay(state), [step])
            if key_of(step.place) in self._hidden:
                unseen.update(self._hidden.coin_in(written.values()))
            else:
                before, after = (SeenState(each, self._hidden, unseen) for each in (state, written))
                yield Frame(self._seen_log.seen(step), list(written), before, after)
            state.update(written)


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


class Viewers:
    """The present as each viewer knows it. Each view is made once, and keeps what it has read."""

    def __init__(self, real: View) -> None:
        self._real = real
        self._views: dict[str, View] = {}  # by a player's name key; the table's is empty

    def _view(self, player: str) -> View:
        if player not in self._views:
            self._views[player] = SeenView(self._real, player)
        return self._views[player]

    @cached_property
    def _players(self) -> dict[str, str]:
        played = self._view("").state.select(Person, played=True)
        return {name_key(str(person.player)): str(person.player) for person in played}

    def _player(self, viewer: object) -> str:
        typed = clean(viewer, "viewer")
        if name_key(typed) == TABLE:
            return ""
        if name_key(typed) == PLAYER_NAMED_TABLE:
            typed = TABLE
        if name_key(typed) not in self._players:
            near = close_to(typed, self._players.values())
            guess = f"Did you mean {near[0]}? " if near else ""
            raise Refusal(
                f"There is no player named {shown(typed)}.",
                f"{guess}Choose from: {listed([*self._players.values(), TABLE], 'or')}.",
            )
        return name_key(typed)

    def seen_by(self, viewer: object) -> View:
        """A copy, since a query sets its own options on it."""
        return copy(self._real if viewer is None else self._view(self._player(viewer)))


def present(now: Projections, viewer: object) -> View:
    """The books as a player or the table knows them. With no viewer, the game master's own."""
    viewers = now.remember(Viewers, lambda: Viewers(View(now.log, now.state)))
    return viewers.seen_by(viewer)
