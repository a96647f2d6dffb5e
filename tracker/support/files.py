"""Reading users' files within limits, and writing files whole or not at all."""

import errno
import os
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tracker.errors import FileProblem
from tracker.support import temp_files

PathLike = str | os.PathLike[str]
SQLITE_MAGIC = b"SQLite format 3\0"
LOG_LINE = re.compile(r'\{"entry":[0-9]+,"kind":"[a-z]+","recorded_at":')
_LOG_START = re.compile(rb"^[\x80-\xff]*" + LOG_LINE.pattern.encode(), re.MULTILINE)
_HASH = re.compile(rb'"hash":"([0-9a-f]{64})"')
_SAFETY_COPY = re.compile(r".+\.safety(-[0-9]+)?\.jsonl", re.IGNORECASE)
FULL_DISK = "Free some space, then type the command again."


def safety_copy_of(campaign: Path) -> Path:
    return Path(f"{campaign}.safety.jsonl")


@contextmanager
def explained(doing: str, path: PathLike) -> Iterator[None]:
    """Turn the operating system's errors into ours."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause, hint = (
            (error.strerror or str(error)).lower(),
            "Check the path, and that you may use it.",
        )
        if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            cause, hint = "the disk is full", FULL_DISK
        elif error.errno in (errno.EACCES, errno.EBUSY) and _is_ours_to_write(Path(path)):
            hint = "If it is open in Excel or another program, close it there and try again."
        raise FileProblem(f"Cannot {doing} {path}: {cause}.", hint) from None


def _is_ours_to_write(path: Path) -> bool:
    """If such a file is denied all the same, it is locked, as Windows locks one that is open."""
    return (
        all(os.access(each, os.R_OK | os.W_OK) for each in (path, path.absolute().parent))
        and path.is_file()
    )


def read_bytes(path: PathLike, limit: int, what: str) -> bytes:
    with explained("read", path), Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise FileProblem(f"{path} is over the limit of {limit // 10**6} MB for {what}.")
    return data


@contextmanager
def temp_beside(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, which is removed unless it has been renamed."""
    with explained("write", path):
        temp = path.absolute().parent / temp_files.temp_name()
        temp_files.clear_away(temp.parent)
        try:
            temp.touch(exist_ok=False)
            yield temp
        finally:
            for leftover in (temp, Path(f"{temp}-journal")):
                leftover.unlink(missing_ok=True)


def sync(descriptor: int) -> None:
    """Wait until it is on the disk. On macOS, `fsync` only gets it as far as the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network drive may not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        sync(file.fileno())


@contextmanager
def new_file(target: PathLike) -> Iterator[Path]:
    """Yield a file to fill. It gets its name once it is whole, and never overwrites."""
    path = Path(target)
    taken = FileProblem(f"{path} already exists, and is never overwritten.", "Choose another name.")
    if os.path.lexists(path):
        raise taken
    if os.path.lexists(f"{path}-journal"):
        raise FileProblem(
            f"{path}-journal is left from an earlier file, and would damage a new one.",
            "Choose another name, or move that file away.",
        )
    with temp_beside(path) as temp:
        yield temp
        _flush(temp)
        try:
            os.link(temp, path)
        except FileExistsError:
            raise taken from None
        except OSError:  # a file system with no hard links
            path.touch(exist_ok=False)
            temp.replace(path)
        sync_folder(temp.parent)


def _never_overwritten(path: Path, what: str) -> FileProblem:
    return FileProblem(f"{path} is {what}, and is never overwritten.", "Choose another name.")


def _entry_hashes(path: Path) -> Generator[bytes, None, None]:
    """Those in a file, if it starts as an exported log does.

    They are ASCII, so without its zero bytes the file shows them in any encoding.
    """
    with path.open("rb") as file:
        if _LOG_START.search(file.read(2**16).replace(b"\0", b"")):
            file.seek(0)
            for line in file:
                yield from _HASH.findall(line.replace(b"\0", b""))


def _would_lose_entries(path: Path, temp: Path) -> bool:
    """A later export of the same log may replace an export, since it holds every entry of it."""
    with closing(_entry_hashes(path)) as old, closing(_entry_hashes(temp)) as new:
        return any(found != next(new, None) for found in old)


@contextmanager
def report_file(target: PathLike) -> Iterator[Path]:
    """Yield a file to fill. It replaces an earlier report, but never a copy of a campaign."""
    path = Path(target)
    if _SAFETY_COPY.fullmatch(path.name):
        raise _never_overwritten(path, "the name of a safety copy")
    with explained("write", path):
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            yield path
            return
        if path.exists():
            with path.open("rb") as file:
                if file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC:
                    raise _never_overwritten(path, "a database")
    with temp_beside(path) as temp:
        yield temp
        if path.exists() and _would_lose_entries(path, temp):
            raise _never_overwritten(path, "an exported log")
        _flush(temp)
        temp.replace(path)
        sync_folder(temp.parent)
