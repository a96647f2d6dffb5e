"""Uploads that must outlast their request, from a preview or a refusal to the next attempt."""

import re
import secrets
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from threading import Lock

_MOST_KEPT = 12
_kept: dict[str, Path] = {}  # by token, oldest first. A request names a token, never a path.
_lock = Lock()


@cache
def _folder() -> TemporaryDirectory[str]:
    """It is removed when the program ends."""
    return TemporaryDirectory(prefix="tracker-uploads-", ignore_cleanup_errors=True)


def new_folder() -> tuple[str, Path]:
    token = secrets.token_hex(16)
    with _lock:
        folder = Path(_folder().name, token)
        folder.mkdir(parents=True)
        _kept[token] = folder
        while len(_kept) > _MOST_KEPT:
            shutil.rmtree(_kept.pop(next(iter(_kept))), ignore_errors=True)
    return token, folder


def keep(upload: Path) -> str:
    token, folder = new_folder()
    shutil.copyfile(upload, folder / upload.name)
    return token


def kept(token: str) -> Path | None:
    """None once it has made room for newer ones, or the server has restarted."""
    with _lock:
        folder = _kept.get(token)
        return next(folder.iterdir(), None) if folder and folder.is_dir() else None


def without_folders(text: str) -> str:
    """A message about an upload should name it as its owner knows it."""
    return re.sub(re.escape(gettempdir()) + r"[/\\]tracker-[\w-]+[/\\]([0-9a-f]+[/\\])?", "", text)
