"""Sending an export to a file or down a pipe, as UTF-8 whatever the console's encoding."""

import sys
from collections.abc import Callable, Iterable

from tracker.cli.terminal import Terminal
from tracker.formats.code_pages import escaped
from tracker.support.files import LOG_LINE, report_file

WINDOWS = sys.platform == "win32"


def _for_a_pipe(piece: str) -> bytes:
    """PowerShell would misread a log's accents on their way to a file, and so break its hashes."""
    return (escaped(piece) if WINDOWS and LOG_LINE.match(piece) else piece).encode()


def deliver(
    terminal: Terminal,
    pieces: Iterable[str],
    output: str | None,
    as_json: Callable[[], object] = lambda: None,
) -> None:
    if output and output != "-":
        with report_file(output) as temp, temp.open("w", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
        terminal.show({"file": output}, lambda out, _: out.say(f"Wrote {output}."))
    elif terminal.json:
        terminal.out.json(as_json())
    elif sys.stdout.isatty():
        terminal.out.settle()
        sys.stdout.writelines(piece.removeprefix("\ufeff") for piece in pieces)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(map(_for_a_pipe, pieces))
