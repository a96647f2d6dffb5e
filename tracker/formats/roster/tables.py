"""Finding the tables in a sheet: their headings, and which rows under them are data."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.formats.books import history_in
from tracker.formats.roster.choices import Choices
from tracker.formats.roster.findings import Findings, where
from tracker.formats.roster.headings import NAMING, bare, field_of
from tracker.formats.sheets import Figure, Row, Sheet
from tracker.text import shown, words

_TOTAL = re.compile(r"(grand |sub ?|party |crew |fleet )?totals?|sum|totaux|average")
_SECTIONS = frozenset(
    ("officers", "crew", "marines", "sailors", "passengers", "prisoners", "players", "pcs", "npcs",
     "characters", "ships", "prizes", "dead", "deceased", "retired", "notes")
)  # fmt: skip
NO_HEADINGS = Row(0, [])


class Block(NamedTuple):
    """A row of headings, and the rows under it."""

    sheet: Sheet
    heading: Row
    rows: list[Row]


def is_number(cell: str) -> bool:
    return isinstance(cell, Figure) or bool(re.fullmatch(r"[-+(]?[0-9][0-9.,/ ]*\)?", cell))


def _is_heading(row: Row, choices: Choices, first: bool, apart: bool) -> bool:
    fields = [field for cell in row.cells if cell and (field := choices.meaning(cell))]
    known = set(fields)
    if known.isdisjoint((*NAMING, "goods", "debtor", "account")):
        return False
    if first:
        return len(fields) > max(1, sum(map(is_number, row.cells)))
    if any(cell[:1].isdigit() for cell in row.cells):
        return False
    # `Hero, Ship` may be a row of data, in a table that says what kind each row is.
    return len(known) > 1 or (apart and "name" in known and sum(map(bool, row.cells)) > 1)


def _likeliest_heading(rows: list[Row], choices: Choices) -> int | None:
    """Among rows with at most one known heading: one with a name, or else the first wide one."""
    widest = max((sum(map(bool, row.cells)) for row in rows[:20]), default=0)
    for index, row in enumerate(rows[:20]):
        if sum(map(bool, row.cells)) == 1 < widest and choices.meaning(row.cells[-1]) != "name":
            continue  # a title
        if any(map(is_number, row.cells)):
            return None
        if any(choices.meaning(cell) in NAMING for cell in row.cells):
            return index
        if 2 * sum(map(bool, row.cells)) > widest > 1:
            return index
    return None


def _starts(sheet: Sheet, choices: Choices) -> list[int]:
    if sheet.rows and history_in(sheet.rows[0].cells) is not None:
        # Under an export's headings only another export's count, whatever things are called.
        return [index for index, row in enumerate(sheet.rows) if history_in(row.cells) is not None]
    starts: list[int] = []
    for index, row in enumerate(sheet.rows):
        apart = row.number > sheet.rows[index - 1].number + 1
        if choices.points_at(sheet, row) or _is_heading(row, choices, not starts, apart):
            starts.append(index)
    above = sheet.rows[: starts[0]] if starts else sheet.rows
    likeliest = _likeliest_heading(above, choices)
    if likeliest is None:
        return starts
    named = any(choices.meaning(cell) == "name" for cell in above[likeliest].cells)
    has_rows = likeliest + 1 < len(above)
    return [likeliest, *starts] if not starts or (named and has_rows) else starts


def _first(row: Row) -> str:
    return next(filter(None, row.cells))


def _is_remark(row: Row, width: int) -> bool:
    """A total, or a title that parts a table into sections."""
    text = _first(row)
    if len(text) < 20 and _TOTAL.fullmatch(" ".join(words(text))):
        return True
    if sum(map(bool, row.cells)) > 1 or width < 2:
        return False
    banner = any(2 * (merge.right - merge.left + 1) > max(width, 2) for merge in row.merges)
    marked = text.endswith(":") or text.startswith(("# ", "//"))
    return banner or marked or bare(text) in _SECTIONS


def _foot(heading: Row, rows: list[Row], last: bool) -> int:
    """Where the notes under a table start, or the title of the table that follows."""
    end = len(rows)
    while end and sum(map(bool, rows[end - 1].cells)) == 1:
        end -= 1
    for index in range(end, len(rows)):
        text = _first(rows[index])
        apart = rows[index].number > (rows[index - 1] if index else heading).number + 1
        title = not last and index >= len(rows) - 2 and (apart or field_of(text))
        prose = apart and (len(text.split()) > 4 or re.search("[:#0-9]", text))
        if title or prose:
            return index
    return len(rows)


def find_blocks(sheet: Sheet, choices: Choices, findings: Findings) -> Iterator[Block]:
    def leave_out(row: Row, why: str = "Left out, as titles, totals or remarks: {}.") -> None:
        findings.note(why, f"{where(sheet, row.number)} ({shown(_first(row))})")

    def data(heading: Row, rows: list[Row], last: bool) -> Iterator[Row]:
        foot, width = _foot(heading, rows, last), sum(map(bool, heading.cells))
        exported = history_in(heading.cells) is not None
        for index, row in enumerate(rows):
            if row.hidden:
                leave_out(row, "Left out, being hidden: {}.")
            elif not exported and (index >= foot or _is_remark(row, width)):
                leave_out(row)
            else:
                yield row

    starts = _starts(sheet, choices)
    if not starts and sheet.rows:
        yield Block(sheet, NO_HEADINGS, list(data(NO_HEADINGS, sheet.rows, last=True)))
    for row in sheet.rows[: starts[0]] if starts else ():
        leave_out(row)
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        heading, *rows = sheet.rows[start:end]
        yield Block(sheet, heading, list(data(heading, rows, last=end is None)))
