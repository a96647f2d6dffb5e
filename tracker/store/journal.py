"""The `-journal` that a killed write leaves, and whether it belongs to the file beside it.

SQLite rolls a journal into whatever file has the right name. If a backup or a synced copy has been
put over the campaign since the crash, that ruins it. Nothing in a journal proves whose it is, so
only a file that needs mending is rolled back, and a copy of it is kept first.
The layout is described at https://www.sqlite.org/fileformat.html#the_rollback_journal
"""

import shutil
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from hashlib import file_digest
from itertools import count
from pathlib import Path

from tracker.errors import TrackerError
from tracker.store.database import first_fault, uri
from tracker.store.locking import ATTEMPT, COMMITTING, code_of
from tracker.store.log import Log
from tracker.store.projections import Projections
from tracker.support.files import SQLITE_MAGIC, temp_beside

_MAGIC = bytes.fromhex("d9d505f920a163d7")
_HEADER = struct.Struct(">8s5I")  # magic, records, nonce, the file's pages, sector size, page size
_FILE_HEADER = 100


def _pages(journal: bytes) -> Iterator[tuple[int, bytes]]:
    """The pages as they were before the write, by number."""
    at = 0
    while journal.startswith(_MAGIC, at) and at + _HEADER.size <= len(journal):
        _, records, nonce, _, sector, size = _HEADER.unpack_from(journal, at)
        if not sector or not size:
            return
        at += sector
        for _ in range(records):
            page, checksum = journal[at + 4 : at + 4 + size], journal[at + 4 + size : at + 8 + size]
            expected = (nonce + sum(page[size - 200 : 0 : -200])) % 2**32
            if checksum != expected.to_bytes(4):
                return
            yield int.from_bytes(journal[at : at + 4]), page
            at += size + 8
        at += -at % sector


def _is_foreign(journal: bytes, header: bytes, length: int) -> bool:
    """Each commit adds one to a counter in the file's header, and journals the old header.

    That can show only that the journal is another file's: a copy may have the same count.
    """
    if not header.startswith(SQLITE_MAGIC) or header[24:28] != header[92:96]:
        return False  # a torn header, which is just what the journal would mend
    old = next((page[:_FILE_HEADER] for number, page in _pages(journal) if number == 1), None)
    if old is None:  # killed before it reached the header, so the file can only have grown
        *_, pages, _, size = _HEADER.unpack_from(journal)
        return bool(int.from_bytes(header[28:32]) != pages or length < pages * size)
    return header != old and int.from_bytes(header[24:28]) != int.from_bytes(old[24:28]) + 1


def journal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


def _hot(journal: Path) -> bytes:
    """Its content, if SQLite would roll it back."""
    with suppress(OSError), journal.open("rb") as file:
        start = file.read(_HEADER.size)
        if start.startswith(_MAGIC) and len(start) == _HEADER.size:
            return start + file.read()
    return b""


def _is_abandoned(path: Path) -> bool:
    """Whether the journal's writer is dead. A read-only connection says so, and touches nothing."""
    try:
        with closing(sqlite3.connect(uri(path.absolute(), "ro"), timeout=ATTEMPT, uri=True)) as db:
            db.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return code_of(error) != sqlite3.SQLITE_BUSY
    return False


def _header(path: Path) -> tuple[bytes, int]:
    with path.open("rb") as file:
        return file.read(_FILE_HEADER), path.stat().st_size


def _changes_nothing(journal: bytes, path: Path) -> bool:
    """As when the writer died before it reached the file."""
    *_, pages, _, size = _HEADER.unpack_from(journal)
    with path.open("rb") as file:
        for number, page in _pages(journal):
            file.seek(max(0, number - 1) * size)
            if file.read(size) != page:
                return False
    return bool(path.stat().st_size == pages * size)


def _is_whole(path: Path) -> bool:
    """Whether the file passes `verify` as it stands. Half of a write does not."""
    from tracker.store.verify import verify  # only a crash needs it

    address = uri(path.absolute(), "ro") + "&immutable=1"  # which ignores the journal
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as db:
            return not first_fault(db) and verify(Projections(db, Log(db, lambda *_: None)))["ok"]
    except (sqlite3.Error, TrackerError, ValueError):
        return False


def _stands_alone(path: Path, journal: bytes) -> bool:
    """Whether the file is to be used without the journal."""
    return _is_foreign(journal, *_header(path)) or _is_whole(path)


def _set_aside(journal: Path) -> None:
    names = (Path(f"{journal}.stale-{n}") for n in count(1))
    with suppress(FileNotFoundError):
        journal.rename(next(name for name in names if not name.exists()))


def _keep_copy(path: Path) -> None:
    """Named by its content, so that a rollback which keeps failing leaves only one."""
    with path.open("rb") as file:
        copy = Path(f"{path}.before-rollback-{file_digest(file, 'sha256').hexdigest()[:8]}")
    if not copy.exists():
        with temp_beside(copy) as temp:
            shutil.copyfile(path, temp)
            temp.replace(copy)


def make_harmless(path: Path) -> None:
    """Call it before SQLite reads the file, since SQLite rolls back any journal that it finds."""
    journal = journal_of(path)
    if not (journal.exists() and path.is_file() and path.stat().st_size):
        return
    with COMMITTING:
        content = _hot(journal)
        if not content or not _is_abandoned(path) or _changes_nothing(content, path):
            return
        stands_alone = _stands_alone(path, content)
        if _hot(journal) != content:  # another program has dealt with it meanwhile
            return
        if stands_alone:
            _set_aside(journal)
        else:
            _keep_copy(path)


def committed_bytes(path: Path) -> bytes:
    """A file's content without any half-done write, leaving the file and its journal alone."""
    with COMMITTING:
        data, journal = path.read_bytes(), _hot(journal_of(path))
        if not journal or _stands_alone(path, journal):
            return data
    *_, pages, _, size = _HEADER.unpack_from(journal)
    restored = bytearray(data[: pages * size])
    for number, page in _pages(journal):
        if 0 < number * size <= len(restored):
            restored[(number - 1) * size : number * size] = page
    return bytes(restored)
