"""Records, which state is made of, and the few that every subject relies on."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, Self, TypeVar

from msgspec import Struct

from tracker.history.places import key_of, public
from tracker.history.state import Id, State
from tracker.rules.coins import CURRENCIES, Currency
from tracker.rules.rulebook import Rulebook

if TYPE_CHECKING:
    # mypy checks the keywords of the standard library's `replace`, but not those of msgspec's.
    from dataclasses import replace as replace

    from tracker.engine.narrator import Narrator
else:
    from msgspec.structs import replace as replace

T = TypeVar("T")
Facts = dict[str, object]
# How a fact is worded. A balance gains or loses; it, a sum and a count are also told on arrival.
Style = Literal["balance", "sum", "count", "money", "shares", "term"]

RECORDS: dict[str, type["Record"]] = {}  # by prefix; each kind enters itself


class Record(Struct, frozen=True, array_like=True, gc=False):
    """One thing in the state. Its id starts with its kind's `prefix`, as in `wound:17`.

    `diff`, undo and a correction's preview report a change to any field of any record, unless
    the class says otherwise here. So a new field or record is never left out by oversight.
    """

    prefix: ClassVar[str]
    table: ClassVar[str]  # in `tracker.models`
    noun: ClassVar[str] = ""  # what users call one, where that is not the prefix
    listed_by: ClassVar[str] = ""  # the command that lists them, where that is not `NOUN list`
    belongs_to: ClassVar[str] = (
        ""  # without a `when`: the field that names the record it is part of
    )
    compared: ClassVar[bool] = True  # False when other records sum up what it holds
    position: ClassVar[int] = 1000  # in a list of changes, lowest first
    arrival_is_news: ClassVar[bool] = True  # one that enters or leaves the books is reported
    moves_with_days: ClassVar[bool] = False  # its `facts` change as days pass, though it does not
    not_compared: ClassVar[tuple[str, ...]] = ()  # fields that are bookkeeping, or told as `facts`
    styles: ClassVar[Mapping[str, Style]] = {}  # by fact
    only_history: ClassVar[tuple[str, ...]] = ()  # fields that no `decide` or `evolve` reads
    money: ClassVar[tuple[str, ...]] = ()  # fields that no `moneyless` event's entry reads
    all_money: ClassVar[bool] = False  # such an entry does not even ask whether one is there

    def __init_subclass__(cls) -> None:
        if "prefix" in vars(cls):
            RECORDS[cls.prefix] = cls

    @classmethod
    def id_for(cls, key: object) -> Id[Self]:
        return f"{cls.prefix}:{key}"  # type: ignore[return-value]  # `Id()` would double its cost

    @classmethod
    def called(cls) -> str:
        return cls.noun or cls.prefix

    @classmethod
    def list_command(cls) -> str:
        return cls.listed_by or f"{cls.called()} list"

    @classmethod
    def described(cls, id: str) -> str:
        """For a record that is gone, so that only its id is left."""
        return f"The {cls.called()} from entry {public(id.partition('/')[0])}"

    def history_fields(self, state: State) -> tuple[str, ...]:
        """Those that no `decide` or `evolve` reads, from this state on.

        A correction that changes no others need not decide the rest of the log again.
        """
        return self.only_history

    def money_fields(self) -> tuple[str, ...]:
        return self.money

    def makes_news(self) -> bool:
        """Whether this one is reported for entering or leaving the books."""
        return self.arrival_is_news

    def facts(self, narrator: "Narrator") -> Facts:
        """What the table would care to know, by name. By default, its fields as they are."""
        return self.with_other_fields({})

    def lesser_facts(self, narrator: "Narrator") -> Facts:
        """For a record with no `facts`, whose coming and going another tells: what may change."""
        return {}

    def with_other_fields(self, told: Facts) -> Facts:
        for name in self.__struct_fields__:
            if name not in told and name not in ("id", "when") and name not in self.not_compared:
                told[name] = getattr(self, name)
        return told


def kind_of(id: str) -> type[Record]:
    return RECORDS[id.partition(":")[0]]


def compared_kinds() -> list[type[Record]]:
    """In the order in which changes are listed."""
    kinds = (kind for kind in RECORDS.values() if kind.compared)
    return sorted(kinds, key=lambda kind: (kind.position, kind.prefix))


class Header(Record, frozen=True):
    """The campaign's name and money, and where its calendar stands."""

    prefix = table = "campaign"
    compared = False  # it is compared apart, together with the rules
    not_compared = (
        *("name", "currency", "turn", "day", "redated"),
        *("session", "last_session", "highest_session"),
    )

    name: str
    currency: str
    date: str | None
    turn: int = 1
    session: int | None = None  # the open one
    last_session: int | None = None
    highest_session: int = 0
    day: int = 0  # how many have passed, with or without a date
    # Each day on which the date was first given or put back, with the date until then.
    redated: tuple[tuple[int, str | None], ...] = ()


HEADER: Id[Header] = Id("campaign")
RULES: Id[Rulebook] = Id("rules")


class When(Struct, frozen=True, array_like=True, gc=False):
    """The entry that made a record, with the game session and the game date at that moment."""

    entry: str
    session: int | None
    date: str | None


def now(state: State) -> When:
    header, place = state[HEADER], state.place
    key = key_of(place) if len(place) > 1 else f"{place[0]}"  # a replay makes very many
    return When(key, header.session, header.date)


def without(items: tuple[T, ...], gone: T | None) -> tuple[T, ...]:
    if gone is None or gone not in items:
        return items
    if len(items) == 1:
        return ()
    index = items.index(gone)
    return items[:index] + items[index + 1 :]


class StateReader:
    """Gives anything that holds a state quick access to its header, rules and currency."""

    __slots__ = ()
    state: State

    @property
    def header(self) -> Header:
        return self.state[HEADER]

    @property
    def rules(self) -> Rulebook:
        return self.state[RULES]

    @property
    def currency(self) -> Currency:
        return CURRENCIES[self.header.currency]
