"""What .xlsx and .ods workbooks have in common: typed cells, and merged ones."""

import datetime
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from tracker.formats.sheets import MAX_COLUMNS, Day, Figure, Merge, Row, Unusable

LAST_ROW, MAX_SHEETS = 1_048_576, 1_000
UNCALCULATED = Unusable("the formula has no value; open and save the file")


def cell_text(value: object, style: str = "") -> str:
    """A cell's value as text. `style` is its number format."""
    if value is None:
        return ""
    if isinstance(value, str | bool):
        text = str(value).strip()
        failed = re.fullmatch(r"#(N/A|[A-Z/0]+[!?])|Err:[0-9]{3}", text)
        return Unusable(f"the formula gives {text}") if failed else text
    if isinstance(value, int | float | Decimal):
        figure = Figure(f"{Decimal(f'{float(value):.15g}'):f}")
        if style not in ("", "General"):
            figure.style = style
        return figure
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return Day(value.date())
    return Day(value)


def with_merges(rows: Iterable[Row], merges: Iterable[Merge]) -> Iterator[Row]:
    """The rows, with each merged cell's value in every row that it covers."""
    waiting = sorted((merge for merge in merges if merge.left < MAX_COLUMNS), reverse=True)
    values: dict[Merge, str] = {}
    for row in rows:
        values = {merge: value for merge, value in values.items() if merge.bottom >= row.number}
        while waiting and waiting[-1].top <= row.number:
            merge = waiting.pop()
            if merge.bottom >= row.number and len(values) < MAX_COLUMNS:
                values[merge] = row.cell(merge.left) if merge.top == row.number else ""
        for merge in values:  # a covered cell may still hold what it did before the merge
            first = merge.left + (merge.top == row.number)
            covered = range(first, min(merge.right + 1, len(row.cells)))
            row.cells[first : merge.right + 1] = [""] * len(covered)
        if any(row.cells):
            for merge, value in values.items():
                row.cells.extend([""] * (merge.left + 1 - len(row.cells)))
                row.cells[merge.left] = value
            yield row._replace(merges=tuple(values))
