"""What a player, or the whole table, is shown. This is the one place that decides it.

A viewer's queries run on a `SeenView`, whose state and log simply lack what is kept from them.
No query or front end filters anything, so none can forget to.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import Any, TypeVar

from tracker.engine.indexes import IndexRecord
from tracker.engine.records import Record, replace
from tracker.errors import Refusal
from tracker.game.calendar.records import Session
from tracker.game.catalogue import fold
from tracker.game.ids import HolderId
from tracker.game.money.inputs import AnyHolder
from tracker.game.money.records import LedgerLine
from tracker.game.people.records import Person
from tracker.game.secrets.records import HiddenCoin, Secret
from tracker.history.places import Point, key_of
from tracker.history.state import Overlay, State
from tracker.queries.hidden import Hidden
from tracker.queries.seen_log import SeenLog
from tracker.queries.view import Frame, View
from tracker.store.projections import Projections
from tracker.text import clean, close_to, listed, name_key, shown

R = TypeVar("R")
TABLE = "table"  # the viewer who knows only what every player does


class SeenState(State):
    """A state without the records of the `hidden` entries, or the money that they moved."""

    __slots__ = ("below", "hidden", "unseen")

    def __init__(self, below: State, hidden: Hidden, unseen: Counter[HolderId]) -> None:
        self.below = below
        self.hidden = hidden
        self.unseen = unseen

    def _shows(self, record: object) -> bool:
        if not isinstance(record, Record):
            return record is not None  # the rules
        if record.belongs_to:
            return self._shows(self.below.lookup(getattr(record, record.belongs_to)))
        when = getattr(record, "when", None)
        if isinstance(record, Secret | HiddenCoin) or (when and when.entry in self.hidden):
            return False
        return not isinstance(record, LedgerLine) or self._shows(self.below[record.holder])

    def _seen(self, record: Any) -> Any:
        if isinstance(record, IndexRecord):
            return IndexRecord(tuple(id for id in record.members if self.lookup(id)))
        if isinstance(record, AnyHolder) and (record.debts or record.id in self.unseen):
            debts = tuple(id for id in record.debts if self.find(id))
            return replace(record, purse=record.purse - self.unseen[record.id], debts=debts)
        return record

    def __missing__(self, id: str) -> object:
        record = self.below.lookup(id)
        seen = self[id] = self._seen(record) if self._shows(record) else None
        return seen

    def _visible(self, records: Iterable[R]) -> list[R]:
        return [self._seen(record) for record in records if self._shows(record)]

    def select(self, kind: type[R], last: int = 0, **fields: object) -> list[R]:
        if kind is Secret:
            return []
        if "in_debt" in fields:
            return self._overdrawn(kind)
        wanted = last
        while True:
            found = self.below.select(kind, wanted, **fields)
            seen: list[Any] = self._visible(found)[-last:]
            if not last or len(seen) == last or len(found) < wanted:
                return self._with_seen_balances(seen) if kind is LedgerLine else seen
            wanted *= 4

    def search(self, kind: type[R], field: str, fragment: str) -> list[R]:
        return self._visible(self.below.search(kind, field, fragment))

    def _overdrawn(self, kind: type[R]) -> list[R]:
        """Secret coin may be all that keeps a purse above zero, or what took it below."""
        if not any(self.unseen.values()):
            return self._visible(self.below.select(kind, in_debt=True))
        really: list[Any] = self.below.select(kind, in_debt=True)
        holders: list[Any] = [self.find(id) for id in {*self.unseen, *(each.id for each in really)}]
        overdrawn = {each.id: each for each in holders if each and each.in_debt}
        overdrawn = {id: each for id, each in overdrawn.items() if type(each) is kind}
        if len(overdrawn) == 1:
            return list(overdrawn.values())
        if not overdrawn.keys() <= {each.id for each in really}:
            really = self.below.select(kind)  # for their usual order
        return self._visible(each for each in really if each.id in overdrawn)

    def _with_seen_balances(self, lines: list[LedgerLine]) -> list[Any]:
        """These are each holder's latest lines, so their balances follow back from the purse."""
        balances: dict[HolderId, int] = {}
        seen = []
        for line in reversed(lines):
            balance = balances.get(line.holder, self[line.holder].purse)
            seen.append(replace(line, balance=balance))
            balances[line.holder] = balance - line.amount
        return seen[::-1]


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
