"""Temporary files: naming them, and clearing away those of killed commands."""

import os
import re
import secrets
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path

_NAME = re.compile(r"\.tracker-(?:([0-9a-f]{8})-([0-9]{1,9})-)?[0-9a-f]{12}\.tmp(?:-journal)?")
_ABANDONED_AFTER = 3600  # seconds untouched, where nobody can be asked whether its writer lives


def _machine() -> str:
    """Folders are shared and synced, and a process id means nothing on another machine."""
    name = "" if sys.platform == "win32" else os.uname().nodename
    return f"{zlib.crc32(os.fsencode(name)):08x}"


def temp_name() -> str:
    return f".tracker-{_machine()}-{os.getpid()}-{secrets.token_hex(6)}.tmp"


def _has_ended(process: int) -> bool:
    if sys.platform != "win32":  # there, signal 0 is Ctrl-C
        try:
            os.kill(process, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
    return False


def clear_away(folder: Path) -> None:
    with suppress(OSError):
        for match in filter(None, map(_NAME.fullmatch, os.listdir(folder))):  # noqa: PTH208
            with suppress(OSError):
                temp = folder / match[0]
                orphaned = match[1] == _machine() and _has_ended(int(match[2]))
                if orphaned or time.time() - temp.stat().st_mtime > _ABANDONED_AFTER:
                    temp.unlink()
