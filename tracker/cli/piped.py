"""Text that the terminal reads for a command, from a file or, given `-`, from a pipe."""

import sys

from tracker.cli.terminal import Terminal
from tracker.errors import FileProblem
from tracker.support.decoding import Decoder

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
