"""The order in which people read a list of ships or characters."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.support.text import name_key

Row = Mapping[str, Any]
_GONE = ("dead", "sunk", "sold")
_MOST_GONE = 10


def _rank(row: Row) -> tuple[bool, str]:
    """Ships by fleet, and players' characters before the game master's."""
    group = row.get("fleet") or row.get("player")
    return not group, name_key(row.get("fleet") or "")


def in_play_first(rows: Sequence[Row], *, everyone: bool) -> list[Row]:
    gone = [row for row in rows if row["status"] in _GONE]
    in_play = sorted((row for row in rows if row["status"] not in _GONE), key=_rank)
    return in_play + (gone if everyone else gone[-_MOST_GONE:])
