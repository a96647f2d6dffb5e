"""Opening a campaign's SQLite file, and saying plainly what is wrong with one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote

from tracker.errors import FileProblem
from tracker.presentation.messages import either
from tracker.presentation.suggestions import Blank, Tip, suggest, tip
from tracker.store import locking
from tracker.store.locking import PatientConnection, code_of, copy_pages
from tracker.support import temp_files
from tracker.support.files import FULL_DISK, PathLike, explained, new_file, safety_copy_of

APPLICATION_ID = int.from_bytes(b"BTRK")
FORMAT = "0001"  # the newest migration
WINDOWS = os.name == "nt"

_RECOVERY = suggest("recover", "recovered.db")
RECOVER: list[str | Tip] = [
    Tip("To save all that is sound", _RECOVERY),
    either(
        "If you have a backup or an exported log, add {with_ FILE} to fill the gaps.",
        "If you have a backup or an exported log, choose it there to fill the gaps.",
    ),
]
_ANOTHER = tip(
    either("Name a campaign with {campaign FILE}, or start one", "Start a campaign"),
    "init",
    Blank("NAME"),
    campaign=Blank("FILE"),
)
_EITHER: list[str | Tip] = [_ANOTHER, Tip("If it was a campaign", _RECOVERY)]


def read_only(path: Path) -> FileProblem:
    return FileProblem(
        f"{path} or its folder is read-only, so nothing can be recorded.",
        tip("Allow writing to both, or work on a copy", "backup", "COPY.db"),
    )


def replaced(path: Path) -> FileProblem:
    return FileProblem(
        f"Another program replaced {path} during this command, so nothing was written.",
        "Let any sync program finish, check the log, then type the command again.",
    )


def damaged(path: Path) -> FileProblem:
    return FileProblem(
        f"{path} is damaged.", [tip("If its log is whole, this mends it", "rebuild"), *RECOVER]
    )


def problem(error: sqlite3.Error, path: Path) -> FileProblem:
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED:
        return replaced(path)
    match code_of(error):
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return FileProblem(
                f"Another program has kept {path} to itself for {locking.PATIENCE} seconds.",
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
            return FileProblem(f"{path} is not a campaign file, or is damaged.", _EITHER)
        case sqlite3.SQLITE_CORRUPT:
            return damaged(path)
    return FileProblem(f"{path} is damaged ({str(error)[:200]}).", tip("To see where", "verify"))


@contextmanager
def translated(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise problem(error, path) from None


def uri(path: PurePath, mode: str) -> str:
    """With no host part, which SQLite refuses: a Windows share is `file:////server/share`."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file:///{text.removeprefix('/')}?mode={mode}"


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Never creates the file, and opens no transaction by itself."""
    db = sqlite3.connect(
        uri(path.absolute(), mode),
        uri=True,
        timeout=locking.ATTEMPT,
        isolation_level=None,
        check_same_thread=False,  # a `Lease` is ended from another thread
        factory=PatientConnection,
    )
    try:
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the drive's cache
        db.execute("PRAGMA cache_spill = OFF")  # the file is untouched, and readable, until COMMIT
        db.execute("PRAGMA secure_delete = OFF")  # some builds rewrite each page that is freed
    except BaseException:
        db.close()
        raise
    return db


def scratch() -> sqlite3.Connection:
    """A private database, in a temporary file that vanishes even if the process is killed."""
    return sqlite3.connect("", isolation_level=None, check_same_thread=False)


def first_fault(db: sqlite3.Connection) -> str | None:
    """What SQLite's own check of every page finds."""
    try:
        (fault,) = db.execute("PRAGMA integrity_check(1)").fetchall()[0]
    except sqlite3.DatabaseError as error:
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise
        return str(error)
    return None if fault == "ok" else str(fault).splitlines()[-1]


def _format(db: sqlite3.Connection, path: Path) -> str:
    db.execute("BEGIN")  # so that no writer changes the size while it is measured
    try:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise FileProblem(f"{path} is not a campaign: another program made it.", _EITHER)
        if path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
            raise FileProblem(f"{path} is damaged or cut short.", RECOVER)
        return str(db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
    finally:
        db.rollback()


def in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    """A copy to work on, in place of a connection that cannot write."""
    with closing(db):
        copy_pages(db, copied := scratch())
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
        backup = next(name for name in names if not name.exists())
        with new_file(backup) as temp, closing(connect(temp)) as copied:
            copy_pages(db, copied)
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


def _is_writable(path: Path) -> bool:
    # Windows ignores a folder's read-only attribute, and sets it on folders such as Documents.
    places = [path] if WINDOWS else [path, path.resolve().parent]
    # The mode bits count too, since they do not stop an administrator.
    return all(os.access(place, os.W_OK) and place.stat().st_mode & 0o222 for place in places)


def open_campaign(source: PathLike) -> tuple[sqlite3.Connection, bool]:
    """A connection in the current format, and whether the file can be written."""
    path = Path(source)
    with explained("open", path), translated(path):
        if not path.exists():
            rescue = [Tip("Its safety copy is here. To bring it back", _RECOVERY)]
            raise FileProblem(
                f"There is no campaign at {path}.",
                [
                    *(rescue if safety_copy_of(path).is_file() else []),
                    tip("To start one", "init", Blank("NAME")),
                    tip("To try a sample", "demo"),
                    either("To use another file: {campaign FILE}"),
                ],
            )
        if not path.is_file():
            raise FileProblem(f"{path} is not a campaign file, nor any file.", _ANOTHER)
        if not path.stat().st_size:
            raise FileProblem(f"{path} is empty, so it holds no campaign.", RECOVER)
        if writable := _is_writable(path):
            temp_files.clear_away(path.parent)
        try:
            db = connect(path, "rw" if writable else "ro")
            try:
                found = _format(db, path)
                return db if found == FORMAT else _migrate(db, path, found, writable), writable
            except BaseException:
                db.close()
                raise
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            # SQLite's complaint about a damaged schema quotes it, and so may not be text.
            unreadable = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)
            if isinstance(error, sqlite3.Error) and code_of(error) not in unreadable:
                raise
            raise FileProblem(f"{path} is damaged or cut short.", RECOVER) from None
