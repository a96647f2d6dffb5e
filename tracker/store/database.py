"""Opening a campaign's SQLite file, and saying plainly what is wrong with one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from tracker.errors import FileProblem, TrackerError
from tracker.files import FULL_DISK, PathLike, explained, new_file

APPLICATION_ID = int.from_bytes(b"BTRK")
FORMAT = "0001"  # the newest migration
PATIENCE = 120  # seconds to wait for another writer; a correction to a huge campaign takes a while

GO_BACK = "Go back to a backup, or to an export with: tracker import log FILE"
_ANOTHER = "Name a campaign with --campaign FILE, or start one: tracker init NAME --campaign FILE"


def read_only(path: Path) -> FileProblem:
    return FileProblem(
        f"{path} or its folder is read-only, so nothing can be recorded.",
        "Allow writing to both, or work on a copy: tracker backup COPY.db",
    )


def _problem(error: sqlite3.Error, path: Path) -> FileProblem:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return FileProblem(
                f"Another program has kept {path} to itself for {PATIENCE} seconds.",
                "Close it or let it finish, then type the command again.",
            )
        case sqlite3.SQLITE_READONLY:
            return read_only(path)
        case sqlite3.SQLITE_FULL:
            return FileProblem(f"The disk is full, so {path} was not changed.", FULL_DISK)
        case sqlite3.SQLITE_IOERR:
            return FileProblem(
                f"The disk is full or failing, so {path} was not changed.", FULL_DISK
            )
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return FileProblem(f"{path} cannot be opened.", "Check that you may use its folder.")
        case sqlite3.SQLITE_NOTADB:
            return FileProblem(f"{path} is not a campaign file, or is damaged.", _ANOTHER)
        case sqlite3.SQLITE_CORRUPT:
            return FileProblem(f"{path} is damaged or cut short.", GO_BACK)
    return FileProblem(f"{path} is damaged ({str(error)[:200]}).", "To see where: tracker verify")


@contextmanager
def translated(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise _problem(error, path) from None


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Never creates the file, and opens no transaction by itself."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    db = sqlite3.connect(uri, uri=True, timeout=PATIENCE, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = EXTRA")
    except sqlite3.Error:
        db.close()
        raise
    return db


def _format(db: sqlite3.Connection, path: Path) -> str:
    db.execute("BEGIN")  # so that no writer changes the size while it is measured
    try:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise FileProblem(f"{path} is not a campaign: another program made it.", _ANOTHER)
        if path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
            raise FileProblem(f"{path} is damaged or cut short.", GO_BACK)
        return str(db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
    finally:
        db.rollback()


def copy(db: sqlite3.Connection, draft: Path) -> None:
    """A whole, consistent copy, even while another process writes."""
    db.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(draft),))


def in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    """A copy to work on, in place of a connection that cannot write."""
    with closing(db):
        db.backup(copied := sqlite3.connect(":memory:", isolation_level=None))
    return copied


def _migrate(db: sqlite3.Connection, path: Path, found: str, writable: bool) -> sqlite3.Connection:
    from tracker.store import migrate

    if found not in migrate.known_formats():
        raise FileProblem(
            f"{path} was written by a newer release (format {found}; this one reads {FORMAT}).",
            "Upgrade boarding-tracker to open it.",
        )
    if writable:
        names = (Path(f"{path}.format-{found}{f'-{n}' if n > 1 else ''}.bak") for n in count(1))
        with new_file(next(name for name in names if not name.exists())) as draft:
            copy(db, draft)
    else:
        db = in_memory(db)
    try:
        migrate.upgrade(db)
    except Exception as error:
        raise FileProblem(
            f"{path} could not be brought to format {FORMAT}, and is as it was "
            f"({str(error).splitlines()[0][:200]}).",
            "The release that wrote it still opens it.",
        ) from None
    return db


def open_campaign(source: PathLike) -> tuple[sqlite3.Connection, bool]:
    """A connection in the current format, and whether the file can be written."""
    path = Path(source)
    with explained("open", path), translated(path):
        if not path.exists():
            raise FileProblem(
                f"There is no campaign at {path}.",
                "To start one: tracker init NAME\nTo try a sample: tracker demo\n"
                "To use another file: --campaign FILE",
            )
        if not path.is_file():
            raise FileProblem(f"{path} is not a campaign file, nor any file.", _ANOTHER)
        if not path.stat().st_size:
            raise FileProblem(f"{path} is empty, so it holds no campaign.", GO_BACK)
        # The mode bits count too, since they do not stop an administrator.
        places = path, path.resolve().parent
        writable = all(os.access(p, os.W_OK) and p.stat().st_mode & 0o222 for p in places)
        db = connect(path, "rw" if writable else "ro")
        try:
            found = _format(db, path)
            return db if found == FORMAT else _migrate(db, path, found, writable), writable
        except (TrackerError, sqlite3.Error):
            db.close()
            raise
