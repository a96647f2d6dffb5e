"""States that keep few records in memory: the tables, and a replay packed into bytes."""

import sqlite3
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from tracker.history.state import State
from tracker.store.tables import (
    KINDS,
    Row,
    Table,
    decode,
    decoder,
    encode,
    fitted,
    kind_for,
    table_for,
)

R = TypeVar("R")
_ROWS_AT_ONCE = 2_000


class StoredState(State):
    """Reads each record from its table when it is first wanted. Good for one transaction."""

    __slots__ = ("db",)

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def __missing__(self, id: str) -> object:
        kind = KINDS.get(id.partition(":")[0])
        found = self._read(kind, "id = ?", [id]) if kind else []
        record = self[id] = found[0] if found else None
        return record

    def _read(self, kind: Any, where: str, values: list[Any], last: int = 0) -> list[Any]:
        table = table_for(self.db, kind)
        columns = ", ".join(table.quoted)
        query = f"SELECT {columns} FROM {table.name} WHERE {where} ORDER BY seq DESC LIMIT ?"
        rows = self.db.execute(query, (*values, last or -1)).fetchall()
        return [table.record(row) for row in reversed(rows)]

    def select(self, kind: type[R], last: int = 0, **fields: object) -> list[R]:
        where = " AND ".join(f"{name} IS ?" for name in fields) or "true"
        return self._read(kind, where, list(fields.values()), last)

    def search(self, kind: type[R], field: str, fragment: str) -> list[R]:
        return self._read(kind, f"instr({field}, ?)", [fragment])

    def save(self, records: Mapping[str, object]) -> None:
        """None removes a record."""
        for id, record in records.items():
            table = table_for(self.db, kind_for(id))
            if record is None:
                self.db.execute(f"DELETE FROM {table.name} WHERE id = ?", (id,))
            else:
                self.db.execute(table.upsert, fitted(next(table.rows([id], [record]))))
        self.update(records)


class PackedState(State):
    """A whole state on its way into the tables.

    Most records are history that is never read again, and as bytes they take a third of the memory.
    """

    __slots__ = ("packed",)

    def __init__(self) -> None:
        self.packed: dict[type, dict[str, bytes]] = {kind: {} for kind in KINDS.values()}

    def __missing__(self, id: str) -> object:
        kind = kind_for(id)
        packed = self.packed[kind].get(id)
        return packed and self.setdefault(id, decode(kind, packed))

    def pack(self) -> None:
        for id, record in self.items():
            if record is None:
                self.packed[kind_for(id)].pop(id, None)
            else:
                self.packed[type(record)][id] = encode(record)
        self.clear()

    def write(self, db: sqlite3.Connection, table: Table) -> None:
        """Fill an empty table."""
        try:
            db.executemany(table.insert, self.rows(table))
        except OverflowError:  # so rare that no row is checked until one fails
            db.execute(f"DELETE FROM {table.name}")
            db.executemany(table.insert, map(fitted, self.rows(table)))

    def holds_any(self, kind: type[Struct]) -> bool:
        return bool(self.packed[kind])

    def rows(self, table: Table) -> Iterator[Row]:
        """The rows of every packed record of a kind, oldest first."""
        packed, unpack = self.packed[table.kind], decoder(table.kind).decode
        ids, records = iter(packed), map(unpack, packed.values())
        while some := list(islice(records, _ROWS_AT_ONCE)):
            yield from table.rows(list(islice(ids, len(some))), some)
