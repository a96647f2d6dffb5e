"""The connection to whichever file now has the campaign's name. Sync programs replace files."""

import os
import sqlite3
from pathlib import Path

from tracker.errors import FileProblem
from tracker.store import database, journal
from tracker.support.files import explained

Stamp = tuple[int, ...]


def stamp_of(path: Path) -> Stamp:
    """Which file it is, and then what shows a change to its content."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _open(path: Path) -> tuple[sqlite3.Connection, bool]:
    with explained("open", path):
        journal.make_harmless(path)
    return database.open_campaign(path)


class Handle:
    def __init__(self, path: Path) -> None:
        self.path = path  # as it was typed, for messages
        self.location = path.absolute()
        self._closed = False
        self._seen = stamp_of(self.location)
        self.db, self.writable = _open(path)
        self._journal = journal.journal_of(path)  # where this connection would look for one

    @property
    def stamp(self) -> Stamp:
        """The file's, when this connection last looked."""
        return self._seen

    def open_again(self) -> tuple[sqlite3.Connection, bool]:
        return _open(self.path if self.path.absolute() == self.location else self.location)

    def check_usable(self) -> None:
        if self._closed:
            raise FileProblem(f"{self.path} has been closed.", "Open it again: Campaign.open")

    def refresh(self) -> sqlite3.Connection:
        """Call it between transactions."""
        if (stamp := stamp_of(self.location)) != self._seen:
            stale = self.db
            self.db, self.writable = self.open_again()
            self._seen, self._journal = stamp, journal.journal_of(self.location)
            stale.close()
        else:
            if os.path.lexists(self._journal):
                with explained("open", self.path):
                    journal.make_harmless(self.location)
            # SQLite trusts its cache by a counter, which a copy written over the file may share.
            self.db.execute("PRAGMA shrink_memory")
        return self.db

    def lock(self) -> sqlite3.Connection:
        """Begin a write, on the file that has the name once the wait for the lock is over."""
        while True:
            db = self.refresh()
            if not self.writable:
                raise database.read_only(self.path)
            db.execute("BEGIN IMMEDIATE")
            if (stamp := stamp_of(self.location))[:2] == self._seen[:2]:
                self._seen = stamp
                return db
            db.rollback()

    def check_not_replaced(self) -> None:
        """Nothing of ours reaches the file before the commit, so any change is someone else's."""
        if stamp_of(self.location) != self._seen:
            raise database.replaced(self.path)

    def note_own_write(self) -> None:
        if (stamp := stamp_of(self.location))[:2] == self._seen[:2]:
            self._seen = stamp

    def close(self) -> None:
        self._closed = True
        self.db.close()
