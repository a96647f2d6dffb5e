"""Actions, and each character's part in one."""

from functools import lru_cache

from msgspec import Struct

from tracker.engine.indexes import Index
from tracker.engine.records import Record, When
from tracker.game.ids import ActionId, BoardingId, HolderId, PartId, PersonId, ShipId
from tracker.history.state import Id, State
from tracker.rules.rulebook import NOTHING, Modifier


class Action(Record, frozen=True):
    prefix, table = "action", "actions"
    compared = False

    id: ActionId
    when: When
    ship: ShipId
    enemy: ShipId | None
    parts: tuple[PartId, ...]
    outcome: str | None = None
    outcome_entry: str | None = None
    boarding: BoardingId | None = None  # which gave the outcome
    open: bool = True


class TableRoll(Struct, frozen=True, omit_defaults=True, gc=False):
    """2d6 and its modifiers, read on a table."""

    dice: tuple[int, ...]  # empty when only their total was typed
    typed: bool
    modifiers: tuple[Modifier, ...]
    total: int
    row: str


class Injury(Struct, frozen=True, gc=False):
    roll: TableRoll
    damage: int


class Seizure(Struct, frozen=True, gc=False):
    """A capture that waits for the further injury rolls."""

    by: HolderId
    ransom: int | None


class Part(Record, frozen=True):
    """One character's part in one action."""

    prefix, table, belongs_to = "part", "parts", "action"
    compared = False

    id: PartId
    person: PersonId
    action: ActionId
    attitude: str
    duty: str
    entries: tuple[str, ...] = ()  # of its rolls and its result, in order
    injuries: tuple[Injury, ...] = ()
    event_roll: TableRoll | None = None
    result: str | None = None
    foe: str | None = None
    feat: str | None = None
    further: int = 0  # injury rolls still to come
    seizure: Seizure | None = None
    lapsed: bool = False

    @property
    def event(self) -> str | None:
        return self.event_roll.row if self.event_roll else None

    def history_fields(self, state: State) -> tuple[str, ...]:
        return () if state[self.action].open else ("entries", "injuries", "event_roll")

    def due(self, action: Action) -> str | None:
        """What the character does next: outcome, injury, event, resolve or nothing."""
        if self.lapsed or not action.open:
            return None
        if not action.outcome:
            return "outcome"
        if not self.injuries or self.further:
            return "injury"
        if not self.event_roll:
            return "event"
        return "resolve" if self.event_roll.row != NOTHING and not self.result else None


@lru_cache(maxsize=64)  # each of a part's rolls asks for it again
def part_id(action: ActionId, person: PersonId) -> PartId:
    return Id(f"part:{action.removeprefix('action:')}/{person.removeprefix('person:')}")


OPEN_ACTIONS = Index[Action]("open-actions")
