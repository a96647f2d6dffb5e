"""The log as JSON Lines. Commands and events keep their stored bytes, so the hashes still hold."""

from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, TextIO

import msgspec
from msgspec import Meta, Raw, Struct

from tracker.errors import FileProblem
from tracker.files import PathLike, explained, marked_encoding
from tracker.history.entries import Entry, to_json
from tracker.store.log import Log, Progress
from tracker.store.verify import BrokenChain, chained

FORMAT = 1
MAX_LINE = 200_000_000  # characters; one correction can restate a whole campaign
_Count = Annotated[int, Meta(ge=0, le=2**62)]
_AGAIN = "Export it again with: tracker export log --output FILE"


class _Line(Struct, forbid_unknown_fields=True):
    entry: _Count
    kind: str
    recorded_at: str
    session: _Count | None
    command: Raw
    events: Raw
    hash: str


class _End(Struct):
    entries: int
    fingerprint: str
    format: int


def log_lines(log: Log) -> Iterator[str]:
    """A damaged log is refused now, not on the day that the export is needed."""
    for e, _ in chained(log.entries("Exporting the log")):
        stored = Raw(e.command.encode()), Raw(e.events.encode())
        yield to_json(_Line(e.number, e.kind, e.recorded_at, e.session, *stored, e.hash))
    yield to_json(_End(log.last, log.fingerprint, FORMAT))


def _entries(file: TextIO, path: PathLike) -> Iterator[Entry]:
    last, end, row = None, None, 0
    while start := file.read(1):
        row += start == "\n"
        if start.isspace():
            continue
        row += 1
        text = start + (file.readline(MAX_LINE) if start == "{" else "")
        try:
            if end:
                raise msgspec.DecodeError("something follows the closing line")
            if "fingerprint" in msgspec.json.decode(text, type=dict[str, Raw]):
                end = msgspec.json.decode(text, type=_End)
                continue
            line = msgspec.json.decode(text, type=_Line)
        except (msgspec.DecodeError, RecursionError) as error:
            raise FileProblem(
                f"Line {row:,} of {path} is cut, edited, or no part of an exported log ({error}).",
                _AGAIN,
            ) from None
        stored = str(line.command, "utf-8"), str(line.events, "utf-8")
        yield (
            last := Entry(line.entry, line.kind, line.recorded_at, line.session, *stored, line.hash)
        )
    if not end or not last:
        raise FileProblem(
            f"{path} is cut short: it lacks its closing count and fingerprint.", _AGAIN
        )
    if end.format != FORMAT:
        raise FileProblem(f"{path} comes from a newer release.", "Upgrade boarding-tracker.")
    if (end.entries, end.fingerprint) != (last.number, last.hash):
        raise FileProblem(
            f"{path} is cut or edited: its entries, which end at {last.number:,}, do not match "
            "its closing count and fingerprint.",
            _AGAIN,
        )


def read_log(path: PathLike, progress: Progress) -> Iterator[Entry]:
    progress("Reading the export", 0, 0)
    with explained("read", path), Path(path).open("rb") as raw:
        file = TextIOWrapper(raw, marked_encoding(raw.peek(4)) or "utf-8")
        try:
            yield from (entry for entry, _ in chained(_entries(file, path)))
        except BrokenChain as error:
            raise FileProblem(f"{path} is cut or edited. {error.message}", _AGAIN) from None
        except UnicodeError:
            raise FileProblem(f"{path} is not an exported log in UTF-8.", _AGAIN) from None
