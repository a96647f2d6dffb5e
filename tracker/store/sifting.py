"""Finding the few entries of a long log that are worth reading."""

import re
from collections.abc import Sequence
from itertools import chain

from tracker.store.log import Log

Patterns = tuple[str, ...]  # for GLOB
_AT_ONCE = 10_000  # a `Lease` ends a statement that runs long


def _test_for(patterns: Patterns) -> tuple[str, list[str]]:
    """SQL and its values. It begins with a quicker test, which most entries fail."""
    matches = " OR ".join(["command GLOB ?"] * len(patterns))
    if len(patterns) == 1 and patterns[0].startswith('*"'):
        # SQLite tries a match wherever its first character stands, and JSON is full of quotes.
        return f"(command GLOB ? AND {matches})", [f"*{patterns[0][2:]}", *patterns]
    starts = [re.split(r"[*?\[]", each)[0] for each in patterns]
    length = min(map(len, starts))
    starts = sorted({each[:length] for each in starts})
    glance = f"substr(command, 1, {length}) IN ({', '.join('?' * len(starts))})"
    return f"({glance} AND ({matches}))", [*starts, *patterns]


def sift(log: Log, searches: Sequence[Patterns], first: int, last: int) -> list[list[int]]:
    """For each search, the entries whose commands, as first recorded, match any of its patterns.

    One pass serves them all, since stepping through the log is most of the cost.
    """
    tests, values = zip(*map(_test_for, searches), strict=True)
    query = f"SELECT number, {', '.join(tests)} FROM entries WHERE ({' OR '.join(tests)})"
    query += " AND number BETWEEN ? AND ?"
    last, rows = min(last, log.last), []
    for start in range(max(first, 1), last + 1, _AT_ONCE):
        span = start, min(start + _AT_ONCE - 1, last)
        rows += log.db.execute(query, (*chain(*values, *values), *span)).fetchall()
    return [[row[0] for row in rows if row[column]] for column in range(1, len(tests) + 1)]


def unrevised_command(log: Log, number: int) -> str | None:
    """A game entry's stored command, unchecked. None if any undo or correction may bear on it."""
    query = "SELECT command FROM entries WHERE number = :n AND kind = 'game'"
    query += " AND NOT EXISTS (SELECT 1 FROM bearings WHERE anchor = :n)"
    row = log.db.execute(query, {"n": number}).fetchone() if log.indexed else None
    return row[0] if row else None
