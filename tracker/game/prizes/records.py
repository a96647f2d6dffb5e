"""Divisions of prize money."""

from msgspec import Struct

from tracker.engine.records import Record, When
from tracker.game.ids import AwardId, DivisionId, HolderId, PersonId, ShipId
from tracker.history.state import Id


class Cut(Struct, frozen=True, omit_defaults=True, gc=False):
    label: str
    fraction: str
    amount: int
    to: HolderId | None = None  # the purse that it reached; set by `CutPaid`, never in an event


class Nameless(Struct, frozen=True, gc=False):
    """Crew pieces or hands in a division."""

    count: int
    shares: str  # each
    amount: int  # each


class Extra(Struct, frozen=True, gc=False):
    """An extra share, and what it came to."""

    award: AwardId
    shares: str
    amount: int


class WoundPay(Struct, frozen=True, gc=False):
    person: PersonId
    amount: int


class Division(Record, frozen=True):
    prefix, table, listed_by = "division", "divisions", "prize list"
    compared = False

    id: DivisionId
    when: When
    ship: ShipId
    source: HolderId | None
    gross: int
    charges: int
    cuts: tuple[Cut, ...]
    pot: int
    total_shares: str
    pieces: Nameless
    hands: Nameless
    stand_in: bool  # some rank's share is one
    wound_pay: tuple[WoundPay, ...] = ()
    remainder: int = 0

    @property
    def crew_pay(self) -> int:
        return sum(group.count * group.amount for group in (self.pieces, self.hands))


class Payout(Record, frozen=True):
    """One character's shares in one division."""

    prefix, table = "payout", "payouts"
    compared = False

    id: Id["Payout"]
    division: DivisionId
    person: PersonId
    rank: str
    shares: str  # the rank's and the extra ones together
    amount: int
    extras: tuple[Extra, ...]
