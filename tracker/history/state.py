"""State: a map from ids, such as `ship:2`, to small frozen records."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tracker.history.places import Place

R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)

if TYPE_CHECKING:

    class Id(str, Generic[R_co]):
        """The id of a record. Its parameter tells mypy what `state[id]` is."""

else:

    class _PlainText(type):
        __call__ = staticmethod(str)  # a replay makes very many, and this stays in C

    class Id(metaclass=_PlainText):
        """At run time an id is a plain string, so typing it costs nothing and stores nothing."""

        def __class_getitem__(cls, _record):
            return str


class State(dict[Any, object]):
    """An id that is absent, or whose record was removed, reads as None.

    Use `state[id]` for a record that must be there, and `state.find(id)` for one that may not be.
    """

    __slots__ = ("place",)
    place: Place  # of the entry being applied

    if TYPE_CHECKING:

        def __getitem__(self, id: Id[R]) -> R: ...

    def __missing__(self, id: str) -> object:
        return None

    def find(self, id: Id[R] | None) -> R | None:
        return self[id] if id else None

    def lookup(self, id: str) -> object:
        """For machinery that handles records without knowing their kind."""
        return self[id]  # type: ignore[index]

    def read_ahead(self, ids: Iterable[str]) -> None:
        """These are about to be wanted. Tables give many at once quicker than one by one."""

    def each(self, ids: Iterable[Id[R]]) -> list[R]:
        return list(map(self.__getitem__, ids))

    def select(self, kind: type[R], last: int = 0, **fields: object) -> list[R]:
        """The records of a kind with these values, oldest first; the `last` few if given.

        A `range` stands for any of its numbers.
        """
        return _matching(self.values(), kind, fields)[-last:]

    def skim(self, kind: type, *names: str, **fields: object) -> list[tuple[Any, ...]]:
        """As `select`, but of each record only its id and these fields, such as `when.session`.

        The tables give that without making records, so a whole career can be counted or added up.
        Each field must be a number or text, with a column of its own.
        """
        read = [attrgetter(name) for name in ("id", *names)]
        found: list[object] = self.select(kind, 0, **fields)
        return [tuple(field(record) for field in read) for record in found]

    def search(self, kind: type[R], field: str, fragment: str) -> list[R]:
        return [record for record in self.select(kind) if fragment in getattr(record, field)]


def _fits(found: object, wanted: object) -> bool:
    if isinstance(wanted, range):
        return isinstance(found, int) and found in wanted
    return found == wanted


def _matching(records: Iterable[object], kind: type[R], fields: dict[str, object]) -> list[R]:
    return [
        record
        for record in records
        if type(record) is kind
        and all(_fits(getattr(record, name), value) for name, value in fields.items())
    ]


class Snapshot(State):
    """A state that will not change again, so each way of selecting is indexed only once."""

    __slots__ = ("_indexes",)

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._indexes: dict[tuple[object, ...], dict[tuple[object, ...], list[Any]]] = {}

    def select(self, kind: type[R], last: int = 0, **fields: object) -> list[R]:
        if range in map(type, fields.values()):
            return _matching(self.select(kind), kind, fields)[-last:]
        index = self._indexes.get((kind, *fields))
        if index is None:
            index = self._indexes[kind, *fields] = {}
            for record in self.select(kind) if fields else super().select(kind):
                values = tuple(getattr(record, name) for name in fields)
                index.setdefault(values, []).append(record)
        return index.get(tuple(fields.values()), [])[-last:]


class Overlay(State):
    """Holds what is written, and reads the rest from the state below, which it leaves alone."""

    __slots__ = ("__missing__", "below")

    def __init__(self, below: State, place: Place = ()) -> None:
        self.below = below
        self.place = place
        # Most reads fall through, and a method here would add a Python call to each.
        self.__missing__ = below.__getitem__  # type: ignore[method-assign,assignment]

    def select(self, kind: type[R], last: int = 0, **fields: object) -> list[R]:
        older: list[Any] = self.below.select(kind, 0, **fields)
        records = {record.id: record for record in older} | self
        return _matching(records.values(), kind, fields)[-last:]
