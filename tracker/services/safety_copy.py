"""The export that is kept beside a campaign, and grows by a night at each session's end."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import BinaryIO

from tracker.formats.log_lines import closing_line, entry_line, read_closing_line, salvage_log
from tracker.store.log import Log
from tracker.support.files import explained, safety_copy_of, sync, sync_folder, temp_beside

_TAIL = 300  # bytes, more than a closing line takes


def _names_to_set_aside(campaign: Path) -> Iterator[Path]:
    return (Path(f"{campaign}.safety-{n}.jsonl") for n in count(1))


def found_beside(campaign: Path) -> list[Path]:
    """The safety copy, then those that were set aside, newest first."""
    name = re.compile(rf"{re.escape(campaign.name)}\.safety-([0-9]+)\.jsonl")
    older = {
        int(match[1]): path
        for path in campaign.parent.glob("*.safety-*.jsonl")
        if (match := name.fullmatch(path.name))
    }
    paths = safety_copy_of(campaign), *(older[n] for n in sorted(older, reverse=True))
    return [path for path in paths if path.is_file()]


def _write_from(first: int, log: Log, file: BinaryIO) -> None:
    """The closing line goes to disk last, so a copy that has one is not torn."""
    entries = log.entries("Writing the safety copy", first)
    file.writelines(f"{entry_line(entry)}\n".encode() for entry in entries)
    file.flush()
    sync(file.fileno())
    file.write(f"{closing_line(log)}\n".encode())
    file.flush()
    sync(file.fileno())


def _extend(path: Path, log: Log) -> bool:
    """Add what is new, if the copy is whole and an earlier state of this very log."""
    with path.open("rb+") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _TAIL))
        line = b"".join(file.read().splitlines(keepends=True)[-1:])
        last, fingerprint = read_closing_line(line) or (0, "")
        entry = log.get(last)
        if not entry or entry.hash != fingerprint:
            return False
        file.seek(size - len(line))
        file.truncate()
        _write_from(last + 1, log, file)
        return True


def _holds_nothing_else(path: Path, log: Log) -> bool:
    kept = list(salvage_log(path))
    return bool(kept) and all(log.get(entry.number) == entry for entry in kept)


def keep(campaign: Path, log: Log) -> list[str]:
    """Bring the safety copy up to date, under the write lock. Returns what the user should know."""
    path, notes = safety_copy_of(campaign), []
    with explained("write", path):
        if path.is_file() and _extend(path, log):
            return []
        with temp_beside(path) as temp:
            with temp.open("wb") as file:
                _write_from(1, log, file)
            if path.is_file() and not _holds_nothing_else(path, log):
                aside = next(name for name in _names_to_set_aside(campaign) if not name.exists())
                path.rename(aside)
                notes.append(
                    f"The old safety copy holds entries that this campaign does not, so it is "
                    f"kept as {aside.name} and a new one is begun."
                )
            temp.replace(path)
        sync_folder(path.parent)
    return notes
