"""The undo stack. Both ends are found by reading the log backwards, no further than needed."""

from collections.abc import Iterable
from itertools import takewhile

from tracker.errors import Refusal
from tracker.history.entries import REDO, UNDO, Entry, Redone, Undone, controls_of
from tracker.presentation.suggestions import Blank, tip
from tracker.support.text import plural


def _targets(entry: Entry) -> list[int]:
    return [event.entry for event in controls_of(entry) if isinstance(event, Undone | Redone)]


def to_undo(newest_first: Iterable[Entry], count: int) -> list[int]:
    """The top `count` game entries and corrections, newest first."""
    last_word: dict[int, str] = {}
    found: list[int] = []
    for entry in newest_first:
        if entry.kind in (UNDO, REDO):
            for number in _targets(entry):
                last_word.setdefault(number, entry.kind)
        elif entry.number > 1 and last_word.get(entry.number) != UNDO:
            found.append(entry.number)
            if len(found) == count:
                return found
    if not found:
        raise Refusal("There is nothing to undo: the founding of a campaign stays.")
    raise Refusal(
        f"Only {plural(len(found), 'entry', 'entries')} can be undone, not {count:,}.",
        tip("To take back all of it", "undo", len(found)),
    )


def to_redo(newest_first: Iterable[Entry], count: int) -> list[int]:
    """The next `count` undone entries, oldest first. New work has ended any earlier chain."""
    chain: list[int] = []
    for entry in reversed(list(takewhile(lambda e: e.kind in (UNDO, REDO), newest_first))):
        targets = _targets(entry)
        if entry.kind == UNDO:
            chain += targets
        else:
            del chain[-len(targets) :]
    if not chain:
        raise Refusal(
            "There is nothing to redo: redo follows an undo, before any new entry.",
            [
                tip("To bring back an older entry, find it with", "log", all=True),
                tip("then", "restore", Blank("N"), reason="..."),
            ],
        )
    if count > len(chain):
        raise Refusal(
            f"Only {plural(len(chain), 'entry', 'entries')} can be redone, not {count:,}.",
            tip("To bring back all of it", "redo", len(chain)),
        )
    return chain[::-1][:count]
