"""The append-only, hash-chained log, and the story read from it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from itertools import chain
from typing import Any

from tracker.history.entries import Entry
from tracker.history.places import Place
from tracker.history.story import Amendments, Step

# Told what is being done, how far it has got, and how far it has to go.
Progress = Callable[[str, int, int], None]

_CHUNK = 2_000
_COLUMNS = ", ".join(Entry._fields)
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
TRIGGERS = {
    name: f"CREATE TRIGGER {name} BEFORE {when} {_REFUSE}"
    for name, when in {
        "entries_no_update": "UPDATE ON entries",
        "entries_no_delete": "DELETE ON entries",
        "entries_in_order": "INSERT ON entries "
        "WHEN NEW.number != (SELECT coalesce(max(number), 0) + 1 FROM entries)",
    }.items()
}


def seal(entry: Entry, previous: str) -> str:
    """The hash of an entry's stored text and of the hash before it."""
    session = "" if entry.session is None else entry.session
    fields = (entry.number, entry.kind, entry.recorded_at, session, entry.command, entry.events)
    return sha256("\n".join(map(str, (previous, *fields))).encode()).hexdigest()


class Log:
    """Entries 1 to `last`, for one transaction. It leaves no cursor open, so it holds no lock."""

    def __init__(self, db: sqlite3.Connection, progress: Progress, last: int | None = None) -> None:
        self.db = db
        self.progress = progress
        query = "SELECT number, hash FROM entries WHERE number <= ? ORDER BY number DESC LIMIT 1"
        head: tuple[int, str] = db.execute(query, (last or 2**62,)).fetchone() or (0, "")
        self.last, self.fingerprint = head
        self._amendments: tuple[int, Amendments] | None = None

    def up_to(self, last: int) -> "Log":
        return Log(self.db, self.progress, last)

    def append(
        self, kind: str, recorded_at: str, session: int | None, command: str, events: str
    ) -> Entry:
        entry = Entry(self.last + 1, kind, recorded_at, session, command, events, "")
        entry = entry._replace(hash=seal(entry, self.fingerprint))
        self.extend([entry])
        return entry

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.db.execute(f"INSERT INTO entries ({_COLUMNS}) VALUES (?,?,?,?,?,?,?)", entry)
            self.last, self.fingerprint = entry.number, entry.hash
        self._amendments = None

    def _between(self, columns: str, first: int, last: int, only: str = "true") -> list[Any]:
        query = f"SELECT {columns} FROM entries WHERE number BETWEEN ? AND ? AND {only} ORDER BY 1"
        return self.db.execute(query, (first, min(last, self.last))).fetchall()

    def _chunks(self, first: int, last: int, doing: str) -> Iterator[tuple[int, int]]:
        for start in range(first, last + 1, _CHUNK):
            if last - first > _CHUNK:
                self.progress(doing, start - first, last - first)
            yield start, min(start + _CHUNK - 1, last)

    def get(self, number: int) -> Entry | None:
        return next(map(Entry._make, self._between(_COLUMNS, number, number)), None)

    def entries(self, doing: str = "Reading the log") -> Iterator[Entry]:
        for span in self._chunks(1, self.last, doing):
            yield from map(Entry._make, self._between(_COLUMNS, *span))

    def newest_first(self) -> Iterator[Entry]:
        return filter(None, map(self.get, range(self.last, 0, -1)))

    def recorded_at(self, number: int) -> str:
        return str(self._between("recorded_at", number, number)[0][0])

    def controls(self, first: int, last: int) -> list[Entry]:
        """The undos, redos and corrections among these entries."""
        return list(map(Entry._make, self._between(_COLUMNS, first, last, "kind != 'game'")))

    def amendments(self, first: int = 1) -> Amendments:
        """What has since become of the entries from `first` on."""
        if not self._amendments or first < self._amendments[0]:
            self._amendments = first, Amendments(self.controls(first, self.last))
        return self._amendments[1]

    def story(
        self, first: int = 1, last: int | None = None, doing: str = "Reading the log"
    ) -> Iterator[Step]:
        spans = self._chunks(first, self.last if last is None else last, doing)
        rows = (self._between("number, command, events", *span, "kind = 'game'") for span in spans)
        return self.amendments(first).story(chain.from_iterable(rows))

    def step(self, place: Place) -> Step:
        return next(step for step in self.story(place[0], place[0]) if step.place == place)

    def loose_triggers(self) -> list[str]:
        """The guards on the log that are missing or altered."""
        found = dict(self.db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
        return [name for name, sql in TRIGGERS.items() if found.get(name) != sql]

    def restore_triggers(self) -> None:
        for name in self.loose_triggers():
            self.db.execute(f"DROP TRIGGER IF EXISTS {name}")
            self.db.execute(TRIGGERS[name])
