"""Input that no shell has read: a path in `play`, and the lines of a script."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from tracker.support.decoding import Decoder


def at_home(path: str) -> str:
    """With `~/` as the home folder. Neither `play` nor cmd has a shell that would see to it."""
    if path[:2] in ("~/", "~\\"):
        return os.path.expanduser("~") + os.sep + path[2:]  # noqa: PTH111 (it never raises)
    return path


def script_lines(stream: BinaryIO, decoder: "Decoder") -> Iterator[str]:
    """A UTF-8 line runs as it arrives, since the program that sent it may wait for the answer.

    One line is too little to tell any other encoding by, so the rest is then read with it.
    """
    for line in stream:
        complete = decoder.encoding_of(line) in ("ascii", "utf-8", "utf-8-sig")
        yield from decoder.decode(line if complete else line + stream.read(), "The script").split(
            "\n"
        )
