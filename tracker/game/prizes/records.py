"""Prizes, and divisions of prize money."""

from msgspec import Struct

from tracker.engine.names import Named
from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, Record, When
from tracker.game.ids import (
    AccountId,
    AwardId,
    BoardingId,
    DebtId,
    DivisionId,
    FleetId,
    HolderId,
    MaimingId,
    PersonId,
    PrizeId,
    ShipId,
)
from tracker.history.state import Id


class Mustered(Struct, frozen=True, gc=False):
    """A character on a muster, as they stood when their ship came onto it."""

    person: PersonId
    ship: ShipId
    rank: str
    own_shares: str | None


class Stake(Struct, frozen=True, gc=False):
    """An account's shares in a ship."""

    account: AccountId
    shares: str


class Muster(Struct, frozen=True, gc=False):
    """Those who take part in a division."""

    company: tuple[Mustered, ...] = ()
    stakes: tuple[Stake, ...] = ()
    pieces: int = 0
    hands: int = 0


class Forfeit(Struct, frozen=True, gc=False):
    who: HolderId
    reason: str
    entry: str


class Prize(Named, frozen=True):
    """A capture, with those who made it and the money that it has brought.

    A ship's has the id of her nth capture, but what makes it that prize is the entry or the
    boarding that took her. When a correction changes the count, stored commands follow the prize.
    """

    prefix, table, listed_by = "prize", "prizes", "prize pending"
    position = 50
    arrival_is_news = False  # the captured ship's own change says so
    styles = {"proceeds": "money"}
    not_compared = (
        *("muster", "forfeits", "closed"),  # told as company, hands and status
        *("ship", "captor", "ships", "boarding", "divisions", "entries", "fleet", "lost_by"),
        *("fleet_id", "lost_by_id"),
    )
    money = ("proceeds", "divisions", "closed", "entries", "muster", "forfeits")

    id: PrizeId
    name: str
    when: When
    ship: ShipId | None  # None for a prize that is no ship
    captor: ShipId
    ships: tuple[ShipId, ...]  # the captor and her consorts
    muster: Muster
    boarding: BoardingId | None = None
    forfeits: tuple[Forfeit, ...] = ()
    proceeds: int = 0  # still waiting, in the captor's chest
    divisions: tuple[DivisionId, ...] = ()
    closed: bool = False
    entries: tuple[str, ...] = ()  # that changed her muster or her proceeds, after the capture
    fleet: str | None = None  # the captor's at the time
    lost_by: str | None = None  # the fleet that she was taken from
    fleet_id: FleetId | None = None  # the same two, whatever they are renamed
    lost_by_id: FleetId | None = None

    @classmethod
    def described(cls, id: str) -> str:
        ship, _, count = id.partition(":")[2].partition("/")
        return f"Capture {count} of the ship from entry {ship}" if count else super().described(id)

    @property
    def entry(self) -> str:
        return self.when.entry

    @property
    def session(self) -> int | None:
        return self.when.session

    @property
    def waiting(self) -> bool:
        return self.proceeds > 0

    @property
    def among_fleets(self) -> bool:
        return bool(self.fleet or self.lost_by)

    @property
    def forfeited(self) -> bool:
        return bool(self.forfeits)

    @property
    def pending(self) -> bool:
        """There is money to divide, or there may yet be."""
        return self.waiting or not (self.closed or self.divisions)

    @property
    def status(self) -> str:
        if self.pending:
            return "pending"
        return "closed" if self.closed else "divided"

    def title(self, narrator: Narrator) -> str:
        return narrator.name(self.ship) if self.ship else self.name

    def facts(self, narrator: Narrator) -> Facts:
        muster = self.muster
        sharers = [*(each.person for each in muster.company), *(s.account for s in muster.stakes)]
        told: Facts = {
            "name": f"The prize {self.title(narrator)}",
            "status": self.status,
            "muster": [narrator.name(id) for id in sharers],
            "hands": muster.hands,
        }
        return self.with_other_fields(told)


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


class Charge(Struct, frozen=True, gc=False):
    label: str | None
    amount: int


class StepTaken(Struct, frozen=True, omit_defaults=True, gc=False):
    """A step of the articles, as it came out. One that pays a rank has one for each holder."""

    name: str
    amount: int
    take: str | None  # the fraction of what was left, unless it was a fixed amount or wound pay
    to: HolderId | None
    wounds: bool
    heir: HolderId | None = None  # of a payee who was dead; set by `StepPaid`, never in an event


class Pair(Struct, frozen=True, gc=False):
    """Two maimings that were paid for at one price, such as that for both legs."""

    part: str
    maimings: tuple[MaimingId, MaimingId]
    amount: int


class ClassPart(Struct, frozen=True, gc=False):
    """A class that had someone in it. Its part includes those of the empty ones."""

    name: str
    part: str
    shares: str
    ranks: tuple[str, ...]
    rest: bool


class Collection(Struct, frozen=True, gc=False):
    """A debt paid out of a payout."""

    debt: DebtId
    debtor: HolderId
    creditor: HolderId
    amount: int


class Division(Record, frozen=True):
    prefix, table, listed_by = "division", "divisions", "prize list"
    compared = False
    all_money = True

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
    prize: PrizeId | None = None
    itemised: tuple[Charge, ...] = ()
    steps: tuple[StepTaken, ...] = ()
    classes: tuple[ClassPart, ...] = ()
    collected: tuple[Collection, ...] = ()
    pairs: tuple[Pair, ...] = ()

    @property
    def crew_pay(self) -> int:
        return sum(group.count * group.amount for group in (self.pieces, self.hands))


class Payout(Record, frozen=True):
    """One character's or account's shares in one division."""

    prefix, table, belongs_to = "payout", "payouts", "division"
    compared = False
    all_money = True

    id: Id["Payout"]
    division: DivisionId
    person: HolderId
    rank: str | None  # None for an account
    shares: str  # the rank's and the extra ones together
    amount: int
    extras: tuple[Extra, ...]
    paid_to: HolderId  # themselves, or their heir


def payout_id(division: DivisionId, sharer: HolderId) -> Id[Payout]:
    return Payout.id_for(f"{division.removeprefix('division:')}/{sharer}")
