"""Phrases that several views share."""

from tracker.cli.output import Json, Out
from tracker.rules.rulebook import MARK

STAND_IN = f"{MARK} A stand-in, not an official rule. To see them all: tracker rules show"


def when(row: Json) -> str:
    """The game date, or failing that the game session."""
    return str(row["date"] or (f"session {row['session']}" if row["session"] else ""))


def dated_rows(out: Out, title: str, rows: list[tuple[Json, str]], total: int = 0) -> None:
    if rows:
        out.heading(title + (f" (the last {len(rows)} of {total:,})" if total > len(rows) else ""))
        numbers = [f"#{row.get('id', row['entry'])}" for row, _ in rows]
        width, span = max(map(len, numbers)), max(len(when(row)) for row, _ in rows)
        for number, (row, text) in zip((n.ljust(width) for n in numbers), rows, strict=True):
            out.say(
                text,
                lead=f"  {number}  " + f"{when(row):<{span}}  " * bool(span),
                lead_style="number",
            )


def facts(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def change_note(change: Json) -> str:
    why = f": {change['reason']}" if change["reason"] else ""
    return (
        f"{change['fate'].capitalize()} by #{change['entry']} on {change['recorded_at'][:10]}{why}"
    )
