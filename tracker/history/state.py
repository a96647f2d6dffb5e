"""State: a keyed map of small frozen records. A key that is absent, or deleted, reads as None."""

from collections.abc import Iterable
from typing import Any, TypeVar

from tracker.history.places import Place

R = TypeVar("R")


class State(dict[str, Any]):
    __slots__ = ("place",)
    place: Place  # of the entry being applied

    def __missing__(self, key: str) -> Any:
        return None

    def select(self, kind: type[R], last: int = 0, **fields: object) -> list[R]:
        """The records of a kind with these values, oldest first; the `last` few if given."""
        return _having((r for r in self.values() if type(r) is kind), fields)[-last:]

    def search(self, kind: type[R], field: str, fragment: str) -> list[R]:
        return [record for record in self.select(kind) if fragment in getattr(record, field)]


def _having(records: Iterable[R], fields: dict[str, object]) -> list[R]:
    return [r for r in records if all(getattr(r, name) == v for name, v in fields.items())]


class Snapshot(State):
    """A state that will not change again, so each way of selecting is worked out only once."""

    __slots__ = ("_groups",)

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._groups: dict[tuple[Any, ...], dict[tuple[Any, ...], list[Any]]] = {}

    def select(self, kind: type[R], last: int = 0, **fields: object) -> list[R]:
        groups = self._groups.get((kind, *fields))
        if groups is None:
            groups = self._groups[kind, *fields] = {}
            for record in self.select(kind) if fields else super().select(kind):
                groups.setdefault(tuple(getattr(record, f) for f in fields), []).append(record)
        return groups.get(tuple(fields.values()), [])[-last:]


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
        records = {**{record.id: record for record in older}, **self}
        return _having((r for r in records.values() if type(r) is kind), fields)[-last:]


class Watched(State):
    """Passes reads on to another state, and notes their keys."""

    __slots__ = ("below", "read")

    def __init__(self, below: State) -> None:
        self.below = below
        self.read: dict[str, None] = {}

    def __missing__(self, key: str) -> Any:
        self.read[key] = None
        return self.below[key]
