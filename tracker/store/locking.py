"""Sharing one file: waiting so that Ctrl-C works, and reading so that nobody else waits."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import Any, TypeVar

T = TypeVar("T")

PATIENCE = 120  # seconds to wait for another writer; a correction to a huge campaign takes a while
ATTEMPT = 0.05  # seconds that SQLite itself waits, deaf to Ctrl-C, before Python tries again
LEASE = 0.2  # seconds that a query may keep the read lock at a stretch
_STEPS_UNTIMED = 100  # of SQLite's, between two looks at the clock
_COPY_STEP = 8_000  # pages copied under one read lock: 32 MB

# Held while this process commits. Whoever reads a campaign's bytes directly must take it too,
# because closing any handle on a file drops all of the process's POSIX locks on that file.
COMMITTING = threading.Lock()


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code, or 0 if the error is Python's own."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def patiently(attempt: Callable[[], T]) -> T:
    """Try again for as long as another program has the lock."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.001)


class PatientConnection(sqlite3.Connection):
    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        execute = super().execute
        try:
            return execute(sql, parameters)
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                raise
        return patiently(lambda: execute(sql, parameters))


@contextmanager
def for_at_most(seconds: float, db: sqlite3.Connection) -> Iterator[None]:
    """Leave the block at the first statement to run after that long. Roll back afterwards."""
    deadline = time.monotonic() + seconds
    db.set_progress_handler(lambda: time.monotonic() > deadline, _STEPS_UNTIMED)
    try:
        yield
    except sqlite3.OperationalError as error:
        if code_of(error) != sqlite3.SQLITE_INTERRUPT:
            raise
    finally:
        db.set_progress_handler(None, 0)


class _StartedOver(Exception):
    """A write came between two steps of a copy."""


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Copy one moment of a database, in steps short enough to let writers in between."""
    deadline, left = time.monotonic() + PATIENCE, None

    def watch(status: int, remaining: int, total: int) -> None:
        nonlocal deadline, left
        if status == sqlite3.SQLITE_OK:
            if left is not None and remaining >= left:
                raise _StartedOver
            deadline, left = time.monotonic() + PATIENCE, remaining
        elif status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) and time.monotonic() > deadline:
            locked = sqlite3.OperationalError("database is locked")
            locked.sqlite_errorcode = status
            raise locked

    pages = _COPY_STEP
    while True:
        try:
            return source.backup(target, pages=pages, progress=watch, sleep=0.005)
        except _StartedOver:  # longer steps, or a busy writer could keep it from ever finishing
            pages, left = pages * 2, None


class MomentPassed(Exception):
    """A query cannot finish on the file without mixing two moments or holding up a writer."""


class _Rows:
    """What is left of a cursor once it has been read to its end, and so holds no lock."""

    def __init__(self, rows: list[Any]) -> None:
        self._rows = iter(rows)

    def __iter__(self) -> Iterator[Any]:
        return self._rows

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchall(self) -> list[Any]:
        return list(self._rows)


class _Watcher:
    """One thread that ends the leases that run out. Starting one for each would slow a server."""

    def __init__(self) -> None:
        self.leases: set[Lease] = set()  # those that hold the read lock
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def watch(self, lease: "Lease") -> None:
        with self._starting:
            self.leases.add(lease)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while True:
            time.sleep(LEASE / 8)
            with self._starting:
                if not (leases := self.leases.copy()):
                    self._thread = None
                    return
            for lease in leases:
                with suppress(sqlite3.Error):  # its connection has just been closed
                    lease.end_if_overdue()


_WATCHER = _Watcher()


class Lease:
    """Stands in for a connection during a query, and gives up the read lock every `LEASE` seconds.

    The next statement takes the lock again, and raises `MomentPassed` if anyone wrote meanwhile.
    Another thread does the giving up, since a query may think for long between two statements.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._turn = threading.Lock()  # at the connection, between the query and the watcher
        self._ends = inf  # while it holds no lock
        self._version: int | None = None

    def execute(self, sql: str, parameters: Any = (), /) -> _Rows:
        with self._turn:
            try:
                if not self._db.in_transaction or time.monotonic() > self._ends:
                    self._renew()
                return _Rows(self._db.execute(sql, parameters).fetchall())
            except sqlite3.OperationalError as error:
                if code_of(error) == sqlite3.SQLITE_INTERRUPT:
                    raise MomentPassed from None
                raise

    def _renew(self) -> None:
        self._release()
        self._db.execute("BEGIN")
        (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if self._version not in (None, version):
            raise MomentPassed
        self._version, self._ends = version, time.monotonic() + LEASE
        _WATCHER.watch(self)

    def _release(self) -> None:
        self._ends = inf
        _WATCHER.leases.discard(self)
        self._db.rollback()

    def end_if_overdue(self) -> None:
        if self._turn.acquire(blocking=False):
            try:
                if time.monotonic() > self._ends:
                    self._release()
            finally:
                self._turn.release()
        elif time.monotonic() > self._ends + LEASE:  # one statement is taking too long
            self._db.interrupt()

    def is_on(self, db: sqlite3.Connection) -> bool:
        return self._db is db

    def close(self) -> None:
        """Give up the lock. Another query on the same moment may use it again."""
        with self._turn:
            self._release()
