"""The append-only, hash-chained log, and the story read from it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from hashlib import sha256
from itertools import chain
from operator import itemgetter

from tracker.errors import FileProblem
from tracker.history.entries import GAME, Entry, EntryRow, Request, request_of
from tracker.history.places import Place
from tracker.history.story import Amendments, Step
from tracker.store import revision_index
from tracker.store.database import RECOVER
from tracker.store.locking import code_of

# Told what is being done, how far it has got, and how far it has to go.
Progress = Callable[[str, int, int], None]

_CHUNK = 500  # entries read at once: few enough to stay in the processor's cache
_MOST_KEPT = 20_000  # entries, or about 20 MB
_LATELY = 256  # entries kept unasked: a query comes back to an entry for its time, place and dice
_STRETCH, _MOST_STRETCHES = 256, 16  # entries in one; after so many, all are read at once
_LARGE = 10_000  # characters
_COLUMNS = ", ".join(Entry._fields)
_PREVIOUS_HASH = "(SELECT hash FROM entries WHERE number = this.number - 1)"
_entry = partial(tuple.__new__, Entry)  # as `Entry._make`, without a Python call for each row
_hash_of = itemgetter(-1)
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


MISMATCH = "does not match its hash: it was changed or damaged"


class BrokenChain(FileProblem):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"Entry {number} {fault}.", RECOVER)
        self.number = number


def _seals(entries: Iterable[EntryRow], previous: str) -> list[str]:
    """The hash that each should have, if those before it are right. A replay checks them all."""
    found, night, during = [], None, ""
    for number, kind, recorded_at, session, command, events, _ in entries:
        if session != night:  # spelling a number is slow, and a night's entries come together
            night, during = session, "" if session is None else str(session)
        text = f"{previous}\n{number}\n{kind}\n{recorded_at}\n{during}\n{command}\n{events}"
        found.append(previous := sha256(text.encode()).hexdigest())
    return found


def seal(entry: Entry, previous: str) -> str:
    """The hash of an entry's stored text and of the hash before it."""
    return _seals([entry], previous)[0]


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    """A broken page, or text that is not UTF-8, as against a lock or a failing disk."""
    broken = code_of(error) == sqlite3.SQLITE_CORRUPT
    return broken or (isinstance(error, sqlite3.OperationalError) and not code_of(error))


class Log:
    """Entries 1 to `last`, for one transaction. It leaves no cursor open, so it holds no lock.

    Every entry is checked against its hash as it is read, and a bad one raises `BrokenChain`.
    """

    def __init__(self, db: sqlite3.Connection, progress: Progress, last: int | None = None) -> None:
        self.db = db
        self.progress = progress
        query = "SELECT number, hash FROM entries WHERE number <= ? ORDER BY number DESC LIMIT 1"
        try:
            head: tuple[int, str] = db.execute(query, (last or 2**62,)).fetchone() or (0, "")
        except sqlite3.DatabaseError as error:
            if _is_damage(error):
                raise FileProblem("The end of the log is damaged.", RECOVER) from None
            raise
        self.last, self.fingerprint = head
        self._amendments: tuple[int, Amendments] | None = None
        self.indexed = False  # whether `bearings` is known to be in step with it
        self._stretches: dict[tuple[int, int], Amendments] = {}
        self._requests: dict[int, Request] = {}
        self._checked: dict[int, Entry] = {}  # those that `get` would be slow to check again
        self._kept: dict[int, EntryRow] = {}
        self._most_kept = _LATELY

    def keep_entries(self) -> None:
        """For one who will read the same stretch many times: fetch and check each entry once."""
        self._most_kept = _MOST_KEPT

    def unchecked_with(self, text: str) -> Iterator[Entry]:
        """The entries whose commands hold this text, for one who has checked the whole chain."""
        query = f"SELECT {_COLUMNS} FROM entries WHERE number BETWEEN ? AND ? AND instr(command, ?)"
        for start in range(1, self.last + 1, _CHUNK):  # a `Lease` ends a statement that runs long
            found = self.db.execute(query, (start, min(start + _CHUNK - 1, self.last), text))
            yield from map(_entry, found.fetchall())

    def up_to(self, last: int) -> "Log":
        log = Log(self.db, self.progress, last)
        log.indexed, log._kept, log._most_kept = self.indexed, self._kept, self._most_kept
        return log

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
        self._stretches = {}
        self._kept.clear()

    def _hash(self, number: int) -> str:
        row = self.db.execute("SELECT hash FROM entries WHERE number = ?", (number,)).fetchone()
        if number and not row:
            raise BrokenChain(number, "is missing")
        return str(row[0]) if number else ""

    def _sound(self, first: int, last: int) -> list[EntryRow]:
        query = f"SELECT {_COLUMNS} FROM entries WHERE number BETWEEN ? AND ? ORDER BY 1"
        try:
            previous = self._hash(first - 1)
            entries = self.db.execute(query, (first, last)).fetchall()
        except sqlite3.DatabaseError as error:
            if not _is_damage(error):
                raise
            if first == last:
                raise BrokenChain(first, "cannot be read: it is damaged") from None
            return [entry for n in range(first, last + 1) for entry in self._sound(n, n)]
        seals = _seals(entries, previous)
        if len(entries) > last - first and seals == list(map(_hash_of, entries)):
            return entries
        for number, (entry, sealed) in enumerate(
            zip(map(_entry, entries), seals, strict=True), first
        ):
            if entry.number != number:
                raise BrokenChain(number, "is missing")
            if entry.hash != sealed:
                raise BrokenChain(number, MISMATCH)
        raise BrokenChain(first + len(entries), "is missing")

    def _between(self, first: int, last: int) -> list[EntryRow]:
        kept, numbers = self._kept, range(first, last + 1)
        if kept and all(map(kept.__contains__, numbers)):
            return [kept[number] for number in numbers]
        try:
            entries = self._sound(first, last)
        except BrokenChain as error:
            if error.number == first > 1:  # the fault may lie in the hash that it was sealed upon
                self._sound(first - 1, first - 1)
            raise
        if len(entries) <= self._most_kept:
            if len(kept) > self._most_kept:
                kept.clear()
            kept.update(zip(numbers, entries, strict=True))
        return entries

    def entries(
        self, doing: str = "Reading the log", first: int = 1, last: int | None = None
    ) -> Iterator[Entry]:
        return map(_entry, self._rows(doing, first, last))

    def _rows(self, doing: str, first: int, last: int | None) -> Iterator[EntryRow]:
        last = self.last if last is None else min(last, self.last)

        def chunk(start: int) -> list[EntryRow]:
            if last - first > _CHUNK:
                self.progress(doing, start - first, last - first)
            return self._between(start, min(start + _CHUNK - 1, last))

        return chain.from_iterable(map(chunk, range(max(first, 1), last + 1, _CHUNK)))

    def check(self, first: int, last: int) -> None:
        for _ in self._rows("Checking the hash chain", first, last):
            pass

    def get(self, number: int) -> Entry | None:
        if not 1 <= number <= self.last:
            return None
        entry = self._checked.get(number) or _entry(self._between(number, number)[0])
        if entry.kind != GAME or len(entry.events) > _LARGE:
            self._checked[number] = entry
        return entry

    def newest_first(self) -> Iterator[Entry]:
        return filter(None, map(self.get, range(self.last, 0, -1)))

    def recorded_at(self, number: int) -> str:
        entry = self.get(number)
        assert entry
        return entry.recorded_at

    def request(self, number: int) -> Request:
        """Of an undo, a redo or a correction."""
        if number not in self._requests:
            entry = self.get(number)
            assert entry
            self._requests[number] = request_of(entry)
        return self._requests[number]

    def controls(self, first: int, last: int) -> list[Entry]:
        """The undos, redos and corrections among these entries."""
        query = "SELECT number FROM entries WHERE number BETWEEN ? AND ? AND kind != 'game'"
        rows = self.db.execute(f"{query} ORDER BY 1", (first, min(last, self.last))).fetchall()
        numbers = [number for (number,) in rows]
        self.read_ahead(numbers)
        return list(filter(None, map(self.get, numbers)))

    def read_ahead(self, numbers: list[int]) -> None:
        """Check many scattered entries in few statements. `get` tells of any that is unsound."""
        unread = [number for number in numbers if number not in self._checked]
        for start in range(0, len(unread), _CHUNK):
            some = unread[start : start + _CHUNK]
            query = f"SELECT {_COLUMNS}, {_PREVIOUS_HASH} FROM entries this"
            query += f" WHERE number IN ({','.join('?' * len(some))})"
            try:
                rows = self.db.execute(query, some).fetchall()
            except sqlite3.DatabaseError as error:
                if _is_damage(error):
                    return
                raise
            for row in rows:
                if seal(entry := _entry(row[:-1]), row[-1]) == entry.hash:
                    self._checked[entry.number] = entry

    def amendments(self, first: int = 1, last: int | None = None) -> Amendments:
        """What has since become of the entries from `first` on.

        With `last`, it may know only of the story's entries up to that one.
        """
        if self._amendments and first >= self._amendments[0]:
            return self._amendments[1]
        if last and self.indexed and (found := self._stretch(first, last)):
            return found
        if self._amendments:  # twice as far back, since whoever works backwards will ask again
            first = min(first, 2 * self._amendments[0] - self.last)
        self._amendments = first, Amendments(self.controls(first, self.last))
        return self._amendments[1]

    def _stretch(self, first: int, last: int) -> Amendments | None:
        stretch = first - first % _STRETCH, last - last % _STRETCH + _STRETCH - 1
        if stretch not in self._stretches and len(self._stretches) < _MOST_STRETCHES:
            controls = map(self.get, revision_index.on(self.db, *stretch))
            self._stretches[stretch] = Amendments(filter(None, controls))
        return self._stretches.get(stretch)

    def amendments_at(self, place: Place) -> Amendments:
        """What has since become of one entry of the story."""
        return self.amendments(place[0], place[0])

    def story(
        self, first: int = 1, last: int | None = None, doing: str = "Reading the log"
    ) -> Iterator[Step]:
        return self.amendments(first, last).story(self._rows(doing, first, last))

    def in_force(self, first: int, last: int) -> Iterator[Step]:
        return (step for step in self.story(first, last) if not step.removed)

    def step(self, place: Place) -> Step:
        if len(place) > 1:
            return self.amendments_at(place).inserted(place)
        entry = self.get(place[0])
        assert entry
        return self.amendments_at(place).recorded(entry.number, entry.command, entry.events)

    def loose_triggers(self) -> list[str]:
        """The guards on the log that are missing or altered."""
        found = dict(self.db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
        return [name for name, sql in TRIGGERS.items() if found.get(name) != sql]

    def restore_triggers(self) -> None:
        for name in self.loose_triggers():
            self.db.execute(f"DROP TRIGGER IF EXISTS {name}")
            self.db.execute(TRIGGERS[name])
