"""The shapes that state is made of. Each is stored under its id, such as `ship:2`.

Changing one means raising the projections' version, which has them rebuilt.
"""

from msgspec import Struct

from tracker.history.places import Place, key_of
from tracker.history.state import State
from tracker.rules.coins import CURRENCIES, Currency
from tracker.rules.rulebook import Modifier, Rulebook

BOOK, RULES, SICKBAY = "campaign", "rules", "sickbay"
Ids = tuple[str, ...]


class Record(Struct, frozen=True, array_like=True, gc=False):
    pass


class When(Record, frozen=True):
    entry: str
    session: int | None
    date: str | None


def now(state: State) -> When:
    book: Book = state[BOOK]
    return When(key_of(state.place), book.session, book.date)


def without(ids: Ids, gone: str) -> Ids:
    if gone not in ids:
        return ids
    index = ids.index(gone)
    return ids[:index] + ids[index + 1 :]


class Book(Record, frozen=True):
    name: str
    currency: str
    date: str | None
    turn: int = 1
    session: int | None = None  # the open one
    last_session: int | None = None
    highest_session: int = 0
    boardings: Ids = ()  # the open ones
    actions: Ids = ()


class Reader:
    """Anything that looks at a state, and so has its book and its rules to hand."""

    __slots__ = ()
    state: State

    @property
    def book(self) -> Book:
        return self.state[BOOK]  # type: ignore[no-any-return]

    @property
    def rules(self) -> Rulebook:
        return self.state[RULES]  # type: ignore[no-any-return]

    @property
    def currency(self) -> Currency:
        return CURRENCIES[self.book.currency]


class Sickbay(Record, frozen=True):
    """The living wounded, so that a rest need not look at everyone."""

    people: Ids = ()


class Session(Record, frozen=True):
    id: str
    number: int
    title: str | None
    date: str | None
    previous: int | None
    start: Place
    end: Place | None = None
    superseded: bool = False  # `end` is the next session's start, and no part of this one


class Name(Record, frozen=True):
    id: str
    name: str
    bare: str  # its letters and digits alone
    bearer: str


class Ship(Record, frozen=True):
    id: str
    name: str
    when: When
    faction: str | None
    masts: int
    max_masts: int
    hands: int
    abilities: tuple[str, ...]
    card: str | None
    people: Ids = ()  # her living crew pieces and characters, in the order they joined
    purse: int = 0  # her chest
    prisoners: Ids = ()
    sunk: bool = False
    captured_by: str | None = None
    pinned_to: str | None = None
    pinning: Ids = ()
    boarding: str | None = None
    action: str | None = None

    @property
    def in_debt(self) -> bool:
        return self.purse < 0


class Person(Record, frozen=True):
    """A character, or a crew piece."""

    id: str
    name: str
    when: When
    piece: bool
    ship: str | None
    abilities: tuple[str, ...]
    card: str | None
    player: str | None = None
    rank: str = ""
    duty: str = ""
    max_hp: int = 0
    damage: int = 0
    dead: bool = False
    purse: int = 0
    open_wounds: Ids = ()
    captivity: str | None = None
    prisoners: Ids = ()
    action: str | None = None
    pending: Ids = ()  # deeds
    unpaid: Ids = ()  # extra shares
    shares: str = "0"
    bonuses: int = 0
    # Tallies, so that a long career can be summed up without reading it.
    boardings: int = 0
    actions: int = 0
    wounds: int = 0
    deeds: int = 0

    @property
    def hp(self) -> int:
        return self.max_hp - self.damage

    @property
    def in_debt(self) -> bool:
        return self.purse < 0


class Milestone(Record, frozen=True):
    id: str
    person: str
    when: When
    kind: str  # joined, posted, ranked, renamed, boarding or died
    detail: str | None
    ship: str | None

    @property
    def fight(self) -> bool:
        return self.kind == "boarding"


class Pool(Struct, frozen=True, gc=False):
    ship: str
    dice: tuple[int, ...]  # high to low
    typed: bool
    extra: int  # how many of them abilities gave


class Round(Record, frozen=True):
    entry: str
    attacker: tuple[int, ...]
    defender: tuple[int, ...]
    winner: str | None
    pair: int | None
    lost: Ids  # empty for a mast


class Boarding(Record, frozen=True):
    id: str
    when: When
    attacker: str
    defender: str
    result: str = "open"
    rounds: tuple[Round, ...] = ()
    out: Ids = ()  # players' characters put out of this fight
    rolled_on_turn: int = 0
    ended: str | None = None


class Action(Record, frozen=True):
    id: str
    when: When
    ship: str
    enemy: str | None
    parts: Ids
    outcome: str | None = None
    outcome_entry: str | None = None
    boarding: str | None = None
    open: bool = True


class TableRoll(Struct, frozen=True, omit_defaults=True, gc=False):
    """2d6 and its modifiers, read on a table."""

    dice: tuple[int, ...]  # empty when only their total was typed
    typed: bool
    modifiers: tuple[Modifier, ...]
    total: int
    row: str


class Seizure(Struct, frozen=True, gc=False):
    """A capture that waits for the further injury rolls."""

    by: str
    ransom: int | None


class Part(Record, frozen=True):
    """One character's part in one action."""

    id: str
    person: str
    action: str
    attitude: str
    duty: str
    entries: tuple[str, ...] = ()
    injuries: tuple[tuple[TableRoll, int], ...] = ()  # each with its damage
    event: TableRoll | None = None
    result: str | None = None
    foe: str | None = None
    feat: str | None = None
    further: int = 0  # injury rolls still to come
    seizure: Seizure | None = None
    lapsed: bool = False


class Wound(Record, frozen=True):
    id: str
    person: str
    when: When
    damage: int
    location: str
    cause: str | None
    part: str | None
    healed: int = 0
    healed_by: tuple[str, ...] = ()


class Deed(Record, frozen=True):
    id: str
    person: str
    when: When
    kind: str
    part: str
    award: str | None = None


class Award(Record, frozen=True):
    id: str
    person: str
    when: When
    deed: str | None
    reason: str | None
    shares: str | None  # None for a bonus
    amount: int | None  # the bonus, or what the shares came to
    paid_by: str | None = None
    revoked: When | None = None
    revoked_for: str | None = None


class Captivity(Record, frozen=True):
    id: str
    person: str
    when: When
    by: str  # a ship, a character or `power:NAME`
    ransom: int | None
    part: str | None
    entries: tuple[str, ...]
    taken_by: str  # whose career it counts in, even after they hand the prisoner to their ship
    ended: str | None = None


class Cut(Struct, frozen=True, omit_defaults=True, gc=False):
    label: str
    fraction: str
    amount: int
    to: str | None = None  # the purse it reached; set by `CutPaid`, and never in an event


class Nameless(Struct, frozen=True, gc=False):
    """Crew pieces or hands in a division."""

    count: int
    shares: str  # each
    amount: int  # each


class Terms(Struct, frozen=True, gc=False):
    gross: int
    charges: int
    cuts: tuple[Cut, ...]
    pot: int
    total_shares: str
    pieces: Nameless
    hands: Nameless
    stand_in: bool  # some rank's share is one


class Extra(Struct, frozen=True, gc=False):
    award: str
    shares: str
    amount: int


class Payout(Record, frozen=True):
    person: str
    rank: str
    shares: str
    amount: int
    extras: tuple[Extra, ...]


class Division(Record, frozen=True):
    id: str
    when: When
    ship: str
    source: str | None
    terms: Terms
    wound_pay: tuple[tuple[str, int], ...] = ()
    payouts: tuple[Payout, ...] = ()
    remainder: int = 0


class Line(Record, frozen=True):
    """One movement in one purse or chest."""

    id: str
    holder: str
    when: When
    kind: str
    amount: int
    balance: int
    other: str | None  # None is the outside world
    memo: str | None
