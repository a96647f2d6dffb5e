"""Positions in a log, which tie what the server hands out or remembers to one campaign's history.

The file at the server's path can become another campaign, or an older copy, at any moment. An
entry's hash covers all before it, so a file that still holds an entry has the history up to there.
Keys belong to entry 1, a form to the entry at which it was drawn, and a kept reply to the entry
at which it was given.
"""

import re
import secrets

from tracker.backend import HASH_DIGITS, Position

_TOKEN = re.compile(rf"[0-9a-f]+_([0-9]{{1,18}})_([0-9a-f]{{{HASH_DIGITS}}})")
NO_CAMPAIGN = Position(0, "0" * HASH_DIGITS)


def new_form_token(drawn_at: Position | None) -> str:
    unique = secrets.token_hex(12)
    return f"{unique}_{drawn_at.entry}_{drawn_at.hash}" if drawn_at else unique


def drawn_at(form_token: str) -> Position | None:
    """None for a token that a script made up, or a page drawn while the file was unreadable."""
    found = _TOKEN.fullmatch(form_token)
    return Position(int(found[1]), found[2]) if found else None
