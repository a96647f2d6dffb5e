"""Counting dice and what came of them, as the story is replayed.

A subject's dice join in through a module `dice` in its own folder, which says how to read each
event that holds any. It is imported only when luck is asked about.

    @counts(TableRead)
    def table_read(event: TableRead, tally: Tally) -> None:
        tally.dice(event.roller, "table", event.sides, event.faces, event.typed)
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tracker.engine.events import Event
from tracker.engine.records import StateReader
from tracker.game import subjects
from tracker.game.catalogue import read_events
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.history.places import Place, key_of
from tracker.history.state import State
from tracker.history.story import Step

Reader = Callable[[Any, "Tally"], None]
READERS: dict[type[Event], Reader] = {}
EarlierThrows = Sequence[Container[str]]  # for each, the purposes whose dice gave way to others
NOBODY = "table"  # in place of an id, for a roll made for no one


def counts(kind: type[Event]) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        READERS[kind] = reader
        return reader

    return register


class Thrower(NamedTuple):
    """Who threw, and for whom at that moment: players change characters, and ships fleets."""

    id: str
    ship: str | None = None  # a character's
    player: str | None = None
    fleet: str | None = None


class Tally(StateReader):
    """`state` is as it stood just before the event being read."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.faces: dict[tuple[Thrower, int, bool], list[int]] = defaultdict(list)
        self.totals: Counter[Thrower] = Counter()
        self.taken_back: dict[Thrower, set[tuple[Place, int]]] = defaultdict(set)
        self.outcomes: dict[tuple[str, tuple[Thrower, ...]], list[float]] = {}
        self.memory: dict[object, Any] = {}  # whatever a reader keeps from one event to another
        self.thrown_before: EarlierThrows = ()  # of the entry being read

    def thrower(self, id: str | None) -> Thrower:
        who = self.state.lookup(id) if id else None
        if isinstance(who, Person):
            ship = self.state.find(who.ship)
            return Thrower(who.id, who.ship, who.player, ship.fleet if ship else None)
        if isinstance(who, Ship):
            return Thrower(who.id, None, None, who.fleet)
        return Thrower(id or NOBODY)

    def dice(
        self, who: str | None, purpose: str, sides: int, faces: Sequence[int], typed: bool
    ) -> Thrower:
        """Count one roll, whose `purpose` is its command's. No faces means a total typed alone."""
        thrower = self.thrower(who)
        if faces:
            self.faces[thrower, sides, typed] += faces
        else:
            self.totals[thrower] += 1
        for n, purposes in enumerate(self.thrown_before):
            if purpose in purposes:  # an injury's three rolls are taken back as one throw
                self.taken_back[thrower].add((self.state.place, n))
        return thrower

    def outcome(self, kind: str, sharers: Iterable[Thrower], got: int, expected: float) -> None:
        """Count what came of a roll. It counts once for a player, ship or fleet that they share."""
        sums = self.outcomes.setdefault((kind, tuple(sharers)), [0, 0])
        sums[0] += got
        sums[1] += expected


def tally_of(
    state: State,
    steps: Iterable[Step],
    hidden: Container[str],
    thrown_before: Mapping[Place, EarlierThrows],
) -> Tally:
    """Replay the steps onto the state. `hidden` holds the numbers of entries not to count."""
    subjects.load("dice")
    tally, reader_of = Tally(state), READERS.get
    for step in steps:
        if step.removed:
            continue
        state.place = step.place
        for event in read_events(step.events):
            if (reader := reader_of(type(event))) and key_of(step.place) not in hidden:
                tally.thrown_before = thrown_before.get(step.place, ())
                reader(event, tally)
            event.evolve(state)
    return tally
