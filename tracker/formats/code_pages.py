"""Windows PowerShell 5.1 reads a program's output in the console's code page, and saves that.

So `tracker export log > FILE` turns `é` into `├⌐`. An entry's hash tells which reading is right.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

_OEM = 437, 850, 852, 866, 737, 775, 855, 857, 858, 860, 861, 862, 863, 865, 869, 720, 874
_ANSI = range(1250, 1259)
_ESCAPES = re.compile(r"\\\\|(?:\\u(?!00[0-7])[0-9a-f]{4})+")


def escaped(line: str) -> str:
    """A line of JSON in ASCII, which survives every code page, the lossy East Asian ones too."""
    return re.sub(r"[^\x00-\x7f]+", lambda match: json.dumps(match[0])[1:-1], line)


def _unescaped(match: re.Match[str]) -> str:
    return match[0] if match[0] == "\\\\" else str(json.loads(f'"{match[0]}"'))


@cache
def _bytes_of(page: int) -> dict[int, int]:
    """Windows reads a byte that the page leaves undefined as the character of that number."""
    readings = {byte: bytes([byte]).decode(f"cp{page}", "ignore") for byte in range(128, 256)}
    return {ord(char): byte for byte, char in readings.items() if char}


def originals(text: str) -> Iterator[str]:
    """What the text may have been before it went down a pipe."""
    with suppress(UnicodeError):
        yield _ESCAPES.sub(_unescaped, text).encode().decode()
    if not text.isascii():
        for page in (*_OEM, *_ANSI):
            with suppress(UnicodeError):
                yield text.translate(_bytes_of(page)).encode("latin-1").decode()
