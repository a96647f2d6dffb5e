"""Text that is piped in, where a command was given `-` for a file."""

import sys

from tracker.cli.terminal import Terminal
from tracker.errors import FileProblem
from tracker.files import decode

MAX_PIPED = 1_000_000


def read_piped(terminal: Terminal, what: str) -> str:
    terminal.out.settle()
    data = sys.stdin.buffer.read(MAX_PIPED + 1)
    if len(data) > MAX_PIPED:
        raise FileProblem(f"The input is over the limit of 1 MB for {what}.")
    return decode(data, "The input")
