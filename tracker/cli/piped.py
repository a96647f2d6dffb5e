"""Text that a command reads from, or writes to, a file or a pipe."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

from tracker.cli.terminal import Terminal
from tracker.errors import FileProblem
from tracker.formats.code_pages import escaped
from tracker.support.decoding import Decoder
from tracker.support.files import LOG_LINE, report_file

WINDOWS = sys.platform == "win32"
_MAX_BYTES = 1_000_000


def read_input(terminal: Terminal, file: str, encoding: str | None, what: str) -> str:
    decoder = Decoder(encoding)
    if file != "-":
        text = decoder.read(file, _MAX_BYTES, what)
    else:
        terminal.out.settle()
        data = sys.stdin.buffer.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise FileProblem(f"The input is over the limit of 1 MB for {what}.")
        text = decoder.decode(data, "The input")
    for note in decoder.notes:
        terminal.out.remark(note, aside=terminal.json)
    return text


def script_lines(stream: BinaryIO, decoder: Decoder) -> Iterator[str]:
    """A UTF-8 line runs as it arrives, since the program that sent it may wait for the answer.

    One line is too little to tell any other encoding by, so the rest is then read with it.
    """
    for line in stream:
        complete = decoder.encoding_of(line) in ("ascii", "utf-8", "utf-8-sig")
        yield from decoder.decode(line if complete else line + stream.read(), "The script").split(
            "\n"
        )


def _for_a_pipe(piece: str) -> bytes:
    """PowerShell would misread a log's accents on their way to a file, and so break its hashes."""
    return (escaped(piece) if WINDOWS and LOG_LINE.match(piece) else piece).encode()


def deliver(
    terminal: Terminal,
    pieces: Iterable[str],
    output: str | None,
    as_json: Callable[[], object] = lambda: None,
) -> None:
    """Send an export to a file or down a pipe, as UTF-8 whatever the console's encoding."""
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
