"""Writing a sound campaign from a damaged file and its copies, with an account of the result."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypedDict

from tracker.errors import FileProblem
from tracker.formats.log_lines import export_encoding, salvage_log
from tracker.presentation.messages import either, message
from tracker.presentation.suggestions import Blank, tip
from tracker.services import safety_copy
from tracker.store import copies, journal, salvage
from tracker.store.log import Progress
from tracker.store.recovery import Copy, Recovered, piece_together
from tracker.store.verify import chained
from tracker.support.decoding import encoding_named
from tracker.support.files import PathLike, explained
from tracker.support.text import listed

_WITH = tip("Name a backup or an exported log", "recover", "NEW.db", with_=Blank("FILE"))


class RecoveredJson(TypedDict):
    file: str
    entries: int
    fingerprint: str
    lost: list[int]
    whole: bool
    notes: list[str]


def _read(path: Path, encoding: str | None = None) -> Copy:
    """A database or an export. Its first bytes may be gone, so the content has to tell which."""
    with explained("read", path):
        if path.exists() and not path.is_file():
            raise FileProblem(f"{path} is not a file.", _WITH)
        data = journal.committed_bytes(path)
        copy = Copy(str(path), salvage.rows(data), salvage.heads(data))
        if copy.rows or copy.heads:
            return copy
        # Only its byte order mark is trusted, since a run of damage can look like UTF-16.
        return Copy(str(path), salvage_log(path, export_encoding(bytes(data[:4]), encoding)))


def spans(numbers: Sequence[int]) -> str:
    """`entry 3`, or `entries 3 to 7 and 9`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    words = listed(str(first) if first == last else f"{first} to {last}" for first, last in runs)
    return f"entry {words}" if len(numbers) == 1 else f"entries {words}"


def _account(found: Recovered, damaged: Path) -> Iterator[str]:
    last = len(found.entries)
    for name, numbers in found.taken.items():
        yield f"Took {spans(numbers)} from {name}."
    if found.confirmed < last:
        unconfirmed = spans(range(found.confirmed + 1, last + 1))
        yield f"Nothing in {damaged} confirms {unconfirmed}. Check the log: is it your game?"
    for name in found.strangers:
        yield f"{name} holds another history, or none that can be proved. That part was left out."
    if found.lost:
        yield message(
            "Lost: {}. No file has a sound entry {}, and nothing after it can be proved. "
            "If you find a copy that has it, recover again, {} that.",
            spans(found.lost),
            str(found.lost[0]),
            either("{with_}", "with"),
        )
    if not found.end_known:
        yield (
            f"{damaged} no longer says where its log ended, so anything recorded after entry "
            f"{max([last, *found.lost])} is lost without trace."
        )


def recover(
    damaged: Path,
    target: PathLike,
    others: Sequence[PathLike],
    progress: Progress,
    encoding: object = None,
) -> RecoveredJson:
    """`encoding` is that of the exports among the `others`."""
    named = encoding_named(encoding)
    with copies.create(target, progress) as projections:
        progress("Searching for entries", 0, 0)
        sources = [_read(damaged) if damaged.exists() else Copy(str(damaged), ())]
        sources += [_read(Path(path), named) for path in others]
        notes = []
        for path in safety_copy.found_beside(damaged):
            try:
                sources.append(_read(path))
            except FileProblem as problem:  # nobody asked for it, so it must not stop the rest
                notes.append(problem.worded)
        found = piece_together(sources)
        if not found.entries:
            names = listed((source.name for source in sources), "or")
            raise FileProblem(
                f"Nothing can be recovered: there is no sound entry 1 of this campaign in {names}, "
                "and every later entry rests on it.",
                _WITH,
            )
        projections.log.extend(entry for entry, _ in chained(found.entries))
    return {
        "file": str(target),
        "entries": projections.log.last,
        "fingerprint": projections.log.fingerprint,
        "lost": found.lost,
        "whole": found.end_known and not found.lost,
        "notes": [*notes, *_account(found, damaged)],
    }
