"""What every page shares: what was asked for, the book's title page, and a view to read with."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple, Self, TypedDict, TypeVar

from tracker.engine.events import Event
from tracker.engine.names import Named
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.errors import blaming
from tracker.history.state import State
from tracker.queries.games import cards_alone
from tracker.queries.reading.coins import coins
from tracker.queries.reading.renamed import in_todays_names
from tracker.queries.view import View
from tracker.support.text import whole

N = TypeVar("N", bound=Named)
T = TypeVar("T")
ROWS = 20  # of a history, on one page


class Asked(NamedTuple):
    key: str | None = None
    older: int = 0  # pages back from the newest
    start: int | None = None
    who: str | None = None
    deep: bool = False  # it may take as long as the campaign is old
    rows: int = ROWS

    @classmethod
    def read(cls, key: object, older: object, start: object, who: object, deep: bool) -> Self:
        with blaming("older"):
            back = 0 if older is None else whole(older, "the page", 0, 10**6)
        with blaming("start"):
            first = None if start is None else whole(start, "the first entry", 1, 10**15)
        return cls(
            key=None if key is None else str(key),
            older=back,
            start=first,
            who=None if who is None else str(who),
            deep=deep,
        )

    @property
    def reach(self) -> int:
        """How many of the newest rows to fetch: one more than are needed, to know of older ones."""
        return (self.older + 1) * self.rows + 1

    def window(self, oldest_first: Sequence[T]) -> list[T]:
        """This page's rows, newest first."""
        return list(reversed(oldest_first))[self.older * self.rows :][: self.rows]

    def has_older(self, *histories: Sequence[object]) -> bool:
        return any(len(history) >= self.reach for history in histories)


class BookJson(TypedDict):
    name: str
    currency: str
    date: str | None
    last_session: int | None
    entries: int
    fingerprint: str
    cards_alone: bool  # it has fleets and no characters


class _ForPages(Narrator):
    def tell(
        self, entry: str, events: Iterable[Event], before: State | None = None, seeded: bool = False
    ) -> list[str]:
        return super().tell(entry, in_todays_names(self, events), before, seeded)

    def money(self, amount: int) -> str:
        return coins(amount, self.header.currency)


def for_reading(view: View, recent: int | None = ROWS) -> View:
    """The same view, naming its coins, and knowing people by the names that they then had."""
    reader = copy(view)
    reader.recent = recent
    reader.narrator = _ForPages(view.state, view.former_name)
    reader.resolver = Resolver(view.state)
    return reader


def last_entry(view: View) -> int:
    """Nothing recorded after this entry may be shown."""
    if not view.until:
        return view.log.last
    place = view.until.place
    stops_short = len(place) > 1 or not view.until.inclusive
    return place[0] - 1 if stops_short else place[0]


def book(view: View) -> BookJson:
    header, log = view.header, view.log.up_to(last_entry(view))
    return {
        "name": header.name,
        "currency": header.currency,
        "date": header.date,
        "last_session": header.last_session,
        "entries": log.last,
        "fingerprint": log.fingerprint,
        "cards_alone": cards_alone(view),
    }


def by_key(view: View, kind: type[N], key: str | None) -> N:
    """By number, which outlasts a change of name, or else by name."""
    return view.state.find(kind.id_for(key)) or view.resolver.named(key or "", kind)
