"""Phrases that several views share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypedDict

from tracker.cli.output import Out
from tracker.presentation.suggestions import shell_line, suggest
from tracker.rules.rulebook import MARK

if TYPE_CHECKING:
    from tracker.queries.entries import CorrectionNote
    from tracker.queries.view import Dated


class _InTime(TypedDict):
    """Any result with a place in the game's calendar."""

    session: int | None
    date: str | None


def stand_in_note(out: Out) -> str:
    listing = shell_line(suggest("rules show"), out.prefix)
    return f"{MARK} A stand-in, not an official rule. To see them all: {listing}"


def marked(text: str, *, stand_in: bool) -> str:
    return text + MARK if stand_in else text


def balance(out: Out, amount: int) -> str:
    return f"{out.money(amount)} (a debt)" if amount < 0 else out.money(amount)


def when(row: _InTime) -> str:
    """The game date, or failing that the game session."""
    return str(row["date"] or (f"session {row['session']}" if row["session"] else ""))


def dated_rows(out: Out, title: str, rows: Sequence[tuple[Dated, str]], total: int = 0) -> None:
    """Each text after its row's number and date. `total` counts those left out too."""
    if not rows:
        return
    out.heading(f"{title} (the last {len(rows)} of {total:,})" if total > len(rows) else title)
    numbers = [f"#{row.get('id', row['entry'])}" for row, _ in rows]
    number_width, date_width = max(map(len, numbers)), max(len(when(row)) for row, _ in rows)
    for number, (row, text) in zip(numbers, rows, strict=True):
        lead = f"  {number:<{number_width}}  "
        if date_width:
            lead += f"{when(row):<{date_width}}  "
        out.say(text, lead=lead, lead_style="number")


def facts(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def change_note(change: CorrectionNote) -> str:
    why = f": {change['reason']}" if change["reason"] else ""
    return (
        f"{change['fate'].capitalize()} by #{change['entry']} on {change['recorded_at'][:10]}{why}"
    )
