"""Characters and crew pieces, their service and their wounds."""

from collections.abc import Iterator

from tracker.engine.indexes import Index
from tracker.engine.names import Named
from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, Record, When
from tracker.game.fleets.records import Fleet
from tracker.game.ids import (
    ActionId,
    AwardId,
    CaptivityId,
    DebtId,
    DeedId,
    DivisionId,
    GoodsId,
    HolderId,
    MaimingId,
    PartId,
    PersonId,
    ShipId,
    WoundId,
)
from tracker.game.money.records import Account
from tracker.game.ships.records import Ship
from tracker.history.state import Id, State
from tracker.rules.rulebook import Rulebook
from tracker.rules.terms import term


class Person(Named, frozen=True):
    """A character, or a crew piece."""

    prefix, table, noun = "person", "people", "character"
    position = 10
    styles = {
        "purse": "balance",
        "bonuses": "money",
        "extra_shares": "shares",
        "unpaid_shares": "shares",
        "own_shares": "shares",
        "rank": "term",
        "duty": "term",
    }
    not_compared = (
        *("max_hp", "damage", "dead", "captivity", "pending"),  # told as hp, status and a count
        *("piece", "card", "open_wounds", "prisoners", "action", "unpaid"),
        *("boardings", "actions", "wounds", "prize_money", "maimings", "goods", "debts"),
    )
    money = (
        *("pending", "unpaid", "own_shares"),
        *("extra_shares", "unpaid_shares", "bonuses", "prize_money"),
    )

    id: PersonId
    name: str
    when: When
    piece: bool
    ship: ShipId | None
    abilities: tuple[str, ...]
    card: str | None
    player: str | None = None
    rank: str = ""
    duty: str = ""
    max_hp: int = 0
    damage: int = 0
    dead: bool = False
    purse: int = 0
    open_wounds: tuple[WoundId, ...] = ()
    captivity: CaptivityId | None = None
    prisoners: tuple[PersonId, ...] = ()
    action: ActionId | None = None
    pending: tuple[DeedId, ...] = ()  # deeds that wait for an award
    unpaid: tuple[AwardId, ...] = ()  # extra shares that wait for a division
    own_shares: str | None = None  # in place of their rank's
    heir: HolderId | None = None
    maimings: tuple[MaimingId, ...] = ()
    goods: tuple[GoodsId, ...] = ()
    debts: tuple[DebtId, ...] = ()  # the open ones, either way
    fields: tuple[tuple[str, str], ...] = ()
    reminders: tuple[str, ...] = ()
    # Running totals, so that a long career can be summed up without reading it.
    extra_shares: str = "0"
    unpaid_shares: str = "0"
    bonuses: int = 0
    prize_money: int = 0
    boardings: int = 0
    actions: int = 0
    wounds: int = 0
    deeds: int = 0
    points: int | None = None  # what they add to their ship's; None if they are unpriced

    @property
    def hp(self) -> int:
        return self.max_hp - self.damage

    @property
    def in_the_standings(self) -> bool:
        return self.played or bool(self.deeds or self.prize_money) or self.extra_shares != "0"

    @property
    def played(self) -> bool:
        return self.player is not None

    @property
    def in_debt(self) -> bool:
        return self.purse < 0

    @property
    def estate_waits(self) -> bool:
        """Whatever the dead still hold has no heir, since an heir takes it at once."""
        return self.dead and bool(self.purse > 0 or self.goods or self.debts)

    def money_fields(self) -> tuple[str, ...]:
        # Any entry may be the one after which an estate passes to its heir.
        return self.money if self.dead and not self.piece else (*self.money, "purse", "debts")

    def status(self, rules: Rulebook) -> str:
        if self.dead:
            return "dead"
        if self.captivity:
            return "captive"
        down = not self.piece and self.max_hp - self.damage <= rules["character.down_at"]
        return "down" if down else "active"

    def facts(self, narrator: Narrator) -> Facts:
        if self.piece:  # a piece shows in her ship's crew
            return {}
        told: Facts = {
            "name": self.name,
            "status": self.status(narrator.rules),
            "ship": narrator.optional(self.ship),
            "rank": self.rank,
            "duty": self.duty,
            "player": self.player,
            "hp": self.hp,
            "abilities": list(self.abilities),
            "reminders": list(self.reminders),
            "purse": self.purse,
            "deeds": self.deeds,
            "deeds_pending": len(self.pending),
            "heir": narrator.optional(self.heir),
            "fields": [f"{key}: {value}" for key, value in self.fields],
        }
        return self.with_other_fields(told)

    def lesser_facts(self, narrator: Narrator) -> Facts:
        return {"name": f"{self.name} of {narrator.name(self.ship)}", "points": self.points}


# The dead who named an heir. Naming a new heir anywhere may be what one of their estates awaits.
ESTATES = Index[Person]("estates")


def line_of_heirs(
    state: State, first: HolderId | None
) -> Iterator[Person | Ship | Account | Fleet]:
    """An heir, that heir's heir, and so on. A line that would loop is refused when it is named."""
    while heir := state.find(first):
        yield heir
        first = heir.heir if isinstance(heir, Person) else None


def living_heir(
    state: State, person: Person, known: dict[HolderId, HolderId | None] | None = None
) -> HolderId | None:
    """`known` keeps the answers for the dead along the way, so that a long line is walked once."""
    known = {} if known is None else known
    found, passed = None, []
    for heir in line_of_heirs(state, person.heir):
        dead = isinstance(heir, Person) and heir.dead
        lost = isinstance(heir, Ship) and not heir.in_play
        if heir.id in known or not (dead or lost):
            found = known.get(heir.id, heir.id)
            break
        passed.append(heir.id)
    known.update(dict.fromkeys(passed, found))
    return found


class Milestone(Record, frozen=True):
    """A step in a character's service."""

    prefix, table = "milestone", "milestones"
    compared = False
    only_history = ("detail",)
    money = ("amount",)

    id: Id["Milestone"]
    person: PersonId
    when: When
    kind: str  # joined, posted, ranked, renamed, boarding, inherited or died
    detail: str | None
    ship: ShipId | None
    amount: int = 0  # inherited

    @property
    def fight(self) -> bool:
        return self.kind == "boarding"


class Wound(Record, frozen=True):
    prefix, table = "wound", "wounds"
    compared = False
    only_history = ("location", "cause")

    id: WoundId
    person: PersonId
    when: When
    damage: int
    location: str
    cause: str | None
    part: PartId | None
    healed: int = 0
    healed_by: tuple[str, ...] = ()  # entries

    def history_fields(self, state: State) -> tuple[str, ...]:
        closed = ("damage", "healed", "healed_by") if self.healed >= self.damage else ()
        return (*self.only_history, *closed)


class Maiming(Record, frozen=True):
    """A lost limb or the like. It never heals, and the articles pay for it once."""

    prefix, table = "maiming", "maimings"
    position = 70
    not_compared = ("person", "part", "cause", "paid_by", "amount")
    styles = {"paid": "money"}
    only_history = ("cause",)
    money = ("amount",)

    id: MaimingId
    person: PersonId
    when: When
    part: str
    cause: str | None
    paid_by: DivisionId | None = None
    amount: int | None = None  # None until it is paid for; 0 if that was before these books

    def facts(self, narrator: Narrator) -> Facts:
        name = f"{narrator.name(self.person)}'s lost {term(self.part)}"
        return self.with_other_fields({"name": name, "paid": self.amount or 0})


# The living who have an open wound, so that a rest need not look at everyone.
WOUNDED = Index[Person]("wounded")
