"""Finding the tables in a sheet: their headings, and which rows under them are data."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.formats.books import history_in
from tracker.formats.figures import tidy
from tracker.formats.roster.choices import Choices
from tracker.formats.roster.findings import Findings, where
from tracker.formats.roster.headings import NAMING, bare, field_of
from tracker.formats.sheets import Row, Sheet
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
    if not cell.lstrip("-+(")[:1].isdigit():
        return False
    return bool(re.fullmatch(r"[-+(]?[0-9][0-9.,/ ]*\)?", tidy(cell)))


def _is_heading(row: Row, choices: Choices, first: bool, apart: bool) -> bool:
    fields = [field for cell in row.cells if cell and (field := choices.meaning(cell))]
    known = set(fields)
    if known.isdisjoint((*NAMING, "goods", "debtor", "account")):
        return False
    if first:
        return len(fields) > max(1, sum(map(is_number, row.cells)))
    if any(cell[:1].isdigit() for cell in row.cells):
        return False
    return len(known) > 1 or (apart and "name" in known and sum(map(bool, row.cells)) > 1)


def _may_be_data(row: Row, below: list[Row], choices: Choices) -> bool:
    """Letters are for a file with no headings, unless this row is words over figures."""
    over_figures = any(
        is_number(each.cell(column)) for each in below for column, c in enumerate(row.cells) if c
    )
    known = any(map(choices.meaning, row.cells))
    return choices.by_letter_alone and not (over_figures or known)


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
            return None if _may_be_data(row, rows[index + 1 : 20], choices) else index
    return None


def _starts(sheet: Sheet, choices: Choices) -> list[int]:
    if sheet.rows and history_in(sheet.rows[0].cells) is not None:
        # Under an export's headings only another export's count, whatever things are called.
        return [index for index, row in enumerate(sheet.rows) if history_in(row.cells) is not None]
    starts: list[int] = []
    kinds: list[int] = []  # columns
    for index, row in enumerate(sheet.rows):
        apart = row.number > sheet.rows[index - 1].number + 1
        # `Character, Ada, Gold` is data, in a table with a column that gives each row's kind.
        data = not apart and any(choices.meaning(row.cell(column)) in NAMING for column in kinds)
        headed = not data and _is_heading(row, choices, not starts, apart)
        if headed or choices.points_at(sheet, row):
            starts.append(index)
            kinds = [c for c, cell in enumerate(row.cells) if choices.meaning(cell) == "kind"]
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
    def mention(row: Row, why: str = "Left out, as titles, totals or remarks: {}.") -> None:
        findings.note(why, f"{where(sheet, row.number)} ({shown(_first(row))})")

    def data(heading: Row, rows: list[Row], last: bool) -> Iterator[Row]:
        foot, width = _foot(heading, rows, last), sum(map(bool, heading.cells))
        exported = history_in(heading.cells) is not None
        for index, row in enumerate(rows):
            if row.hidden:
                mention(row, "Left out, being hidden: {}.")
            elif not exported and (index >= foot or _is_remark(row, width)):
                mention(row)
            else:
                apart = index > 0 and row.number > rows[index - 1].number + 1
                if apart and width > 1 and sum(map(bool, row.cells)) == 1:
                    mention(row, "Taken for a name, though it could be a title: {}.")
                yield row

    starts = _starts(sheet, choices)
    if not starts and sheet.rows:
        if choices.by_letter_alone:
            why = "Read as data: {}. For a row of headings, give its cell, like --column A1=name."
            mention(sheet.rows[0], why)
        yield Block(sheet, NO_HEADINGS, list(data(NO_HEADINGS, sheet.rows, last=True)))
    for row in sheet.rows[: starts[0]] if starts else ():
        mention(row)
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        heading, *rows = sheet.rows[start:end]
        if choices.by_letter_alone and not any(map(choices.meaning, heading.cells)):
            mention(heading, "Taken for headings: {}.")
        yield Block(sheet, heading, list(data(heading, rows, last=end is None)))
