"""Input that no shell has read: a path in `play`, and the lines of a script."""

import os
from collections.abc import Iterator
from typing import BinaryIO

from tracker.files import decode


def at_home(path: str) -> str:
    """With `~/` as the home folder. Neither `play` nor cmd has a shell that would see to it."""
    if path[:2] in ("~/", "~\\"):
        return os.path.expanduser("~") + os.sep + path[2:]  # noqa: PTH111 (it never raises)
    return path


def _is_utf8(line: bytes) -> bool:
    return b"\0" not in line and line.decode(errors="ignore").encode() == line


def script_lines(stream: BinaryIO) -> Iterator[str]:
    """UTF-8 is read as it arrives. Any other encoding is told from all that is left."""
    for line in stream:
        if _is_utf8(line):
            yield from decode(line, "The script").split("\n")
        else:
            yield from decode(line + stream.read(), "The script").split("\n")
