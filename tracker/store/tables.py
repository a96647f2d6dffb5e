"""Turning records into rows of the tables that `tracker.models` declares, and back.

Importing SQLModel costs more than a whole command, so the columns are read from the file itself.
A column takes the record's field or property of the same name. `entry`, `session` and `date` come
from its `when`, and `X_exact` from its `X`. Fields with no column go into `details`, as JSON.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import nan
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from tracker.engine.names import Name
from tracker.engine.records import RECORDS, RULES, When
from tracker.errors import FileProblem
from tracker.game import catalogue  # noqa: F401 (loading the game is what fills RECORDS)
from tracker.presentation.suggestions import tip
from tracker.rules.rulebook import Rulebook

Row = tuple[Any, ...]
KINDS: dict[str, type[Struct]] = {**RECORDS, RULES: Rulebook}  # by the prefix of their ids
TABLE_NAMES: dict[type[Struct], str] = {kind: kind.table for kind in RECORDS.values()}
TABLE_NAMES[Rulebook] = "rules"
REMOVABLE = (Name,)  # the story never takes a record of any other kind out of the state
_ENCODER = msgspec.json.Encoder()
encode = _ENCODER.encode
_ROWS_A_STATEMENT = 20
# Python's sqlite3 searches for an adapter for each of these. SQLite stores a NaN as NULL.
_QUICK_TO_BIND = {None: nan, True: 1, False: 0}


def kind_for(id: str) -> type[Struct]:
    return KINDS[id.partition(":")[0]]


def damaged() -> FileProblem:
    return FileProblem(
        "The projections are damaged. They are only a copy of what the log says.",
        tip("To write them afresh", "rebuild"),
    )


@cache
def decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def decode(kind: Any, text: str | bytes | msgspec.Raw) -> Any:
    try:
        return decoder(kind).decode(text)
    except (msgspec.DecodeError, TypeError):
        raise damaged() from None


def fitted(row: Row) -> Row:
    """SQLite's integers stop at 64 bits and a purse need not, so a larger one is kept as digits."""
    return tuple(
        str(value).encode() if isinstance(value, int) and value.bit_length() > 63 else value
        for value in row
    )


def unfitted(row: Row) -> Row:
    return tuple(int(value) if isinstance(value, bytes) else value for value in row)


def _as_json(values: Iterable[object]) -> list[str]:
    return _ENCODER.encode_lines(values).decode().split("\n")[:-1]


class _Reading(NamedTuple):
    """Where in a row a record's fields are."""

    json: list[int]
    flags: list[int]
    when: Callable[[list[Any]], Row]
    fields: list[int]


class Table:
    """The table for one kind of record. `types` is each stored column's declared type."""

    def __init__(self, kind: type[Struct], types: dict[str, str]) -> None:
        self.kind = kind
        self.name = TABLE_NAMES[kind]
        self._types = types
        fields = kind.__struct_fields__
        self._sources = {
            column: self._source(column)
            for column in types
            if column not in ("seq", "id", "details")
        }
        stored = {"id", *(source.partition(".")[0] for source in self._sources.values())}
        self._details = [field for field in fields if field not in stored]
        self._details_type = msgspec.defstruct("Details", self._details, gc=False)
        self.columns = ("id", "details", *self._sources)
        self.quoted = [f'"{column}"' for column in self.columns]
        values = (
            "nullif(?, 'null')" if types[column] == "JSON" else "?" for column in self.columns
        )
        into = f"INTO {self.name} ({', '.join(self.quoted)}) VALUES"
        row = f"({', '.join(values)})"
        self.insert = f"INSERT {into} {row}"
        # OR FAIL spares SQLite a journal for taking back half a statement.
        self._insert_several = f"INSERT OR FAIL {into} {', '.join([row] * _ROWS_A_STATEMENT)}"
        changes = ", ".join(f"{column} = excluded.{column}" for column in self.quoted[1:])
        self.upsert = f"{self.insert} ON CONFLICT (id) DO UPDATE SET {changes}"

    def _source(self, column: str) -> str:
        if "when" in self.kind.__struct_fields__ and column in When.__struct_fields__:
            return f"when.{column}"
        return column.removesuffix("_exact")

    def _cells(self, ids: Iterable[str], records: Sequence[object]) -> list[list[Any]]:
        """Column by column, which keeps the loops in C."""
        details = ["null"] * len(records)
        if self._details:
            fields = (map(attrgetter(field), records) for field in self._details)
            details = _as_json(map(self._details_type, *fields))
        columns = [list(ids), details]
        for column, source in self._sources.items():
            values = map(attrgetter(source), records)
            columns.append(_as_json(values) if self._types[column] == "JSON" else list(values))
        return columns

    def rows(self, ids: Iterable[str], records: Sequence[object]) -> Iterator[Row]:
        """The values for `insert`."""
        return zip(*self._cells(ids, records), strict=True)

    def append(self, db: sqlite3.Connection, records: Mapping[str, object]) -> None:
        """Insert many new records, in half the time that `insert` would take."""
        width, count = len(self.columns), len(records)
        cells: list[Any] = [None] * (width * count)
        for index, values in enumerate(self._cells(records, list(records.values()))):
            declared = self._types[self.columns[index]]
            slow = declared == "BOOLEAN" or (declared != "JSON" and None in values)
            cells[index::width] = map(_QUICK_TO_BIND.get, values, values) if slow else values
        start = 0
        for statement, size in (
            (self._insert_several, width * _ROWS_A_STATEMENT),
            (self.insert, width),
        ):
            while len(values := cells[start : start + size]) == size:
                try:
                    db.execute(statement, values)
                except OverflowError:  # so rare that no row is checked until one fails
                    db.execute(statement, fitted(tuple(values)))
                start += size

    def column_for(self, field: str) -> str:
        return next(f'"{column}"' for column, source in self._sources.items() if source == field)

    def as_written(self) -> str:
        """SQL that selects each row exactly as `rows` gives it."""
        return ", ".join(
            f"CAST(coalesce({quoted}, 'null') AS TEXT)" if self._types[column] == "JSON" else quoted
            for column, quoted in zip(self.columns, self.quoted, strict=True)
        )

    @cached_property
    def _reading(self) -> _Reading:
        """Worked out once, since a page may read thousands of rows."""
        places = {"id": 0} | {source: n for n, source in enumerate(self._sources.values(), 2)}
        when = [places.get(f"when.{field}", 0) for field in When.__struct_fields__]
        fields = self.kind.__struct_fields__
        stored = [places[field] for field in fields if field in places]
        # These follow the row's own cells.
        places |= {field: n for n, field in enumerate(("when", *self._details), len(self.columns))}
        types = [self._types[column] for column in self.columns]
        return _Reading(
            json=[n for n in stored if types[n] == "JSON"],
            flags=[n for n in stored if types[n] == "BOOLEAN"],
            when=itemgetter(*when),
            fields=[places[field] for field in fields],
        )

    def record(self, row: Row) -> Any:
        json, flags, when, fields = self._reading
        try:
            cells = list(unfitted(row) if bytes in map(type, row) else row)
            for n in json:
                if cells[n] is not None:
                    cells[n] = msgspec.json.decode(cells[n])
            for n in flags:
                cells[n] = bool(cells[n])
            cells.append(when(cells))
            if self._details:
                cells += map(msgspec.json.decode(row[1]).__getitem__, self._details)
            return msgspec.convert(list(map(cells.__getitem__, fields)), self.kind)
        except (msgspec.DecodeError, AttributeError, LookupError, TypeError, ValueError):
            raise damaged() from None


_tables: dict[type[Struct], Table] = {}


def table_for(db: sqlite3.Connection, kind: type[Struct]) -> Table:
    """Only for a file whose tables are laid out as this code has them, so all give the same."""
    if kind not in _tables:
        columns = db.execute(f"PRAGMA table_info({TABLE_NAMES[kind]})")
        _tables[kind] = Table(kind, {name: declared for _, name, declared, *_ in columns})
    return _tables[kind]
