"""Keeping writes off a damaged log, at a cost that does not grow with the campaign."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.store.log import BrokenChain, Log

PATROL = 100  # each write checks this many of the newest entries, and as many older ones


def _marker(campaign: Path) -> Path:
    """Beside the campaign, since a damaged file is never written to."""
    return Path(f"{campaign}.damaged")


def remember(campaign: Path, number: int) -> None:
    with suppress(OSError):  # a folder that takes no marker takes no entry either
        _marker(campaign).write_text(f"{number}\n", encoding="ascii")


@contextmanager
def remembered(campaign: Path) -> Iterator[None]:
    try:
        yield
    except BrokenChain as error:
        remember(campaign, error.number)
        raise


def check_before_writing(campaign: Path, log: Log) -> None:
    """Raise `BrokenChain` for damage found earlier that is still there, or for any found now."""
    with suppress(OSError, ValueError):
        marker = _marker(campaign)
        log.get(int(marker.read_text(encoding="ascii")))
        marker.unlink()  # a sound file has taken the damaged one's place
    newest = max(1, log.last - PATROL + 1)
    log.check(newest, log.last)
    if newest > 1:
        # The fingerprint picks a different stretch each time, with no record of past patrols.
        stretches = range(1, newest, PATROL)
        first = stretches[int(log.fingerprint[:8], 16) % len(stretches)]
        log.check(first, min(first + PATROL, newest) - 1)
