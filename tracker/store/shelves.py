"""Which table holds each kind of record, and the state that reads them as it needs them."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import msgspec

from tracker.domain import records as r
from tracker.errors import FileProblem
from tracker.history.state import State
from tracker.rules.rulebook import Rulebook

R = TypeVar("R")
Row = tuple[Any, ...]
encode = msgspec.json.Encoder().encode


class Shelf(NamedTuple):
    table: str
    kind: type
    columns: tuple[str, ...] = ()  # copies of the record's attributes

    @property
    def names(self) -> str:
        return ", ".join(("id", "record", *self.columns))

    @property
    def insert(self) -> str:
        marks = ", ?" * len(self.columns)
        return f"INSERT INTO {self.table} ({self.names}) VALUES (?, CAST(? AS TEXT){marks})"

    def rows(self, ids: Iterable[str], records: list[Any]) -> Iterator[Row]:
        copies = (map(attrgetter(column), records) for column in self.columns)
        return zip(ids, map(encode, records), *copies, strict=True)


# By what comes before the colon in an id.
SHELVES = {
    r.BOOK: Shelf("campaign", r.Book),
    r.RULES: Shelf("campaign", Rulebook),
    r.SICKBAY: Shelf("campaign", r.Sickbay),
    "session": Shelf("sessions", r.Session),
    "name": Shelf("names", r.Name, ("bare",)),
    "ship": Shelf("ships", r.Ship, ("name", "masts", "in_debt")),
    "person": Shelf("careers", r.Person, ("name", "piece", "in_debt")),
    "milestone": Shelf("milestones", r.Milestone, ("person", "fight")),
    "boarding": Shelf("boardings", r.Boarding, ("attacker", "defender")),
    "action": Shelf("actions", r.Action, ("ship",)),
    "part": Shelf("parts", r.Part, ("person",)),
    "wound": Shelf("wounds", r.Wound, ("person",)),
    "deed": Shelf("deeds", r.Deed, ("person", "award")),
    "award": Shelf("awards", r.Award, ("person",)),
    "captivity": Shelf("captivities", r.Captivity, ("person", "taken_by", "ended")),
    "division": Shelf("divisions", r.Division, ("ship",)),
    "line": Shelf("ledger", r.Line, ("holder",)),
}
_BY_KIND = {shelf.kind: shelf for shelf in SHELVES.values()}


def shelf_of(id: str) -> Shelf:
    return SHELVES[id.partition(":")[0]]


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def decode(kind: Any, text: str | bytes | msgspec.Raw) -> Any:
    try:
        return _decoder(kind).decode(text)
    except (msgspec.DecodeError, TypeError):
        raise FileProblem(
            "The projections are damaged. They are only a copy of what the log says.",
            "To write them afresh: tracker rebuild",
        ) from None


class Packed(State):
    """A whole state on its way into the tables.

    Most records are history that is never read again, and a row takes a third of the memory.
    """

    __slots__ = ("rows",)

    def __init__(self) -> None:
        self.rows: dict[Shelf, dict[str, Row]] = {shelf: {} for shelf in SHELVES.values()}

    def __missing__(self, key: str) -> Any:
        shelf = shelf_of(key)
        row = self.rows[shelf].get(key)
        return row and self.setdefault(key, decode(shelf.kind, row[1]))

    def pack(self) -> None:
        ids: dict[type, list[str]] = {kind: [] for kind in (*_BY_KIND, type(None))}
        for id, record in self.items():
            ids[type(record)].append(id)
        for kind, shelf in _BY_KIND.items():
            rows = shelf.rows(ids[kind], list(map(self.get, ids[kind])))
            self.rows[shelf].update(zip(ids[kind], rows, strict=True))
        for id in ids[type(None)]:
            self.rows[shelf_of(id)].pop(id, None)
        self.clear()


@cache
def _upsert(shelf: Shelf) -> str:
    changes = ", ".join(f"{name} = excluded.{name}" for name in ("record", *shelf.columns))
    return f"{shelf.insert} ON CONFLICT (id) DO UPDATE SET {changes}"


class Stored(State):
    """The projections as state. It is good for one transaction."""

    __slots__ = ("db",)

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def __missing__(self, key: str) -> Any:
        shelf = SHELVES.get(key.partition(":")[0])
        found = self._read(shelf, "id = ?", [key]) if shelf else []
        record = self[key] = found[0] if found else None
        return record

    def _read(self, shelf: Shelf, where: str, values: list[Any], last: int = 0) -> list[Any]:
        query = f"SELECT record FROM {shelf.table} WHERE {where} ORDER BY seq DESC LIMIT ?"
        rows = self.db.execute(query, (*values, last or -1)).fetchall()
        return [decode(shelf.kind, text) for (text,) in reversed(rows)]

    def select(self, kind: type[R], last: int = 0, **fields: object) -> list[R]:
        where = " AND ".join(f"{name} IS ?" for name in fields) or "true"
        return self._read(_BY_KIND[kind], where, list(fields.values()), last)

    def search(self, kind: type[R], field: str, fragment: str) -> list[R]:
        return self._read(_BY_KIND[kind], f"instr({field}, ?)", [fragment])

    def save(self, records: Mapping[str, Any]) -> None:
        for id, record in records.items():
            shelf = shelf_of(id)
            if record is None:
                self.db.execute(f"DELETE FROM {shelf.table} WHERE id = ?", (id,))
            else:
                self.db.execute(_upsert(shelf), next(shelf.rows([id], [record])))
        self.update(records)
