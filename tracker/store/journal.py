"""The `-journal` that a killed write leaves, and whether it belongs to the file beside it.

SQLite rolls a journal into whatever file has the right name. If a backup has been copied over
the campaign since the crash, that ruins the backup.
The layout is described at https://www.sqlite.org/fileformat.html#the_rollback_journal
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from tracker.files import SQLITE_MAGIC
from tracker.store.locking import COMMITTING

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
    """Each commit adds one to a counter in the file's header, and journals the old header."""
    if not header.startswith(SQLITE_MAGIC) or header[24:28] != header[92:96]:
        return False  # a torn header, which is just what the journal would mend
    old = next((page[:_FILE_HEADER] for number, page in _pages(journal) if number == 1), None)
    if old is None:  # killed before it reached the header, so the file can only have grown
        *_, pages, _, size = _HEADER.unpack_from(journal)
        return bool(int.from_bytes(header[28:32]) != pages or length < pages * size)
    return header != old and int.from_bytes(header[24:28]) != int.from_bytes(old[24:28]) + 1


def _journal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


def _hot(journal: Path) -> bytes:
    """Its content, if SQLite would roll it back."""
    with suppress(OSError), journal.open("rb") as file:
        start = file.read(_HEADER.size)
        if start.startswith(_MAGIC) and len(start) == _HEADER.size:
            return start + file.read()
    return b""


def _header(path: Path) -> tuple[bytes, int]:
    with path.open("rb") as file:
        return file.read(_FILE_HEADER), path.stat().st_size


def set_aside_if_foreign(path: Path) -> None:
    journal = _journal_of(path)
    if not journal.exists():
        return
    with COMMITTING:
        if not (content := _hot(journal)):
            return
        header = _header(path)
        # Both are read twice: if either moves, a live writer owns them.
        if _is_foreign(content, *header) and (_hot(journal), _header(path)) == (content, header):
            names = (Path(f"{journal}.stale-{n}") for n in count(1))
            with suppress(FileNotFoundError):
                journal.rename(next(name for name in names if not name.exists()))


def committed_bytes(path: Path) -> bytes:
    """A file's content without any half-done write, leaving the file and its journal alone."""
    with COMMITTING:
        data, journal = path.read_bytes(), _hot(_journal_of(path))
    if not journal or _is_foreign(journal, data[:_FILE_HEADER], len(data)):
        return data
    *_, pages, _, size = _HEADER.unpack_from(journal)
    restored = bytearray(data[: pages * size])
    for number, page in _pages(journal):
        if 0 < number * size <= len(restored):
            restored[(number - 1) * size : number * size] = page
    return bytes(restored)
