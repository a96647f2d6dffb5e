"""Taking back and correcting."""

import sys
from functools import partial
from typing import Annotated, Any

from tracker.cli.frame import CONSENT, runs
from tracker.cli.options import Entry, Reason, argument
from tracker.cli.terminal import Terminal

MAX_FILE = 1_000_000
Count = Annotated[int, argument("COUNT", "Default: 1.")]
Entries = Annotated[list[str], argument("N...", "Entries' numbers.")]
Command = Annotated[list[str], argument("-- COMMAND...", "Without the word tracker.")]


def _step(terminal: Terminal, direction: str, count: int) -> None:
    from tracker.cli.render import corrections, entries

    result = getattr(terminal.campaign, direction)(count)
    terminal.show(result, corrections.stepped)
    if not (terminal.json or terminal.guided):
        entries.upcoming(terminal.out, result["next"])


@runs("undo", "undo 3")
def undo(terminal: Terminal, count: Count = 1) -> None:
    """Take back the last entries or corrections. The log keeps them."""
    _step(terminal, "undo", count)


@runs("redo")
def redo(terminal: Terminal, count: Count = 1) -> None:
    """Bring back what was just undone, with the same dice."""
    _step(terminal, "redo", count)


def _correct(terminal: Terminal, edits: list[Any], reason: str, consent: dict[str, bool]) -> None:
    from tracker.cli.correcting import submit

    submit(terminal, partial(terminal.campaign.correct, edits, reason), **consent)


@runs(
    'void 17 --reason "never happened"',
    'void 21 22 --reason "wrong ship" --recompute',
    flags=CONSENT,
)
def void(terminal: Terminal, entries: Entries, reason: Reason, **consent: bool) -> None:
    """Strike entries out of the story, and work out what followed again."""
    _correct(terminal, [("void", n) for n in entries], reason, consent)


@runs('restore 17 --reason "it did happen"', flags=CONSENT)
def restore(terminal: Terminal, entries: Entries, reason: Reason, **consent: bool) -> None:
    """Bring back voided, dropped or undone entries, with their dice."""
    _correct(terminal, [("restore", n) for n in entries], reason, consent)


@runs('amend 17 --reason "misread a die" -- action injury Anne --dice 6,4', flags=CONSENT)
def amend(
    terminal: Terminal, entry: Entry, command: Command, reason: Reason, **consent: bool
) -> None:
    """Replace an entry's command. It keeps its number, and any dice not restated."""
    from tracker.cli.correcting import inner_command

    _correct(terminal, [("amend", entry, *inner_command(terminal, command))], reason, consent)


@runs('insert 17 --reason "forgot it" -- character wound Anne 2', flags=CONSENT)
def insert(
    terminal: Terminal, entry: Entry, command: Command, reason: Reason, **consent: bool
) -> None:
    """Put a forgotten entry into the story, just before entry N."""
    from tracker.cli.correcting import inner_command

    _correct(terminal, [("insert", entry, *inner_command(terminal, command))], reason, consent)


@runs('correct edits.txt --reason "it was Anne who took the flag" --recompute', flags=CONSENT)
def correct(
    terminal: Terminal,
    file: Annotated[str, argument("FILE", "One edit a line; - reads standard input.")],
    reason: Reason,
    **consent: bool,
) -> None:
    """Make several edits, judged together.

    \b
    Each line is one of:
      void N...
      restore N...
      amend N -- COMMAND
      insert N -- COMMAND
    """
    from tracker.cli.correcting import read_edits
    from tracker.errors import FileProblem
    from tracker.files import decode, read_text

    if file == "-":
        terminal.out.settle()
        data = sys.stdin.buffer.read(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            raise FileProblem("The input is over the limit of 1 MB for a list of edits.")
        text = decode(data, "The input")
    else:
        text = read_text(file, MAX_FILE, "a list of edits")
    _correct(terminal, read_edits(terminal, text), reason, consent)
