"""Parting a sheet into tables, and saying which rows are left out of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.formats.books import history_in
from tracker.formats.roster.choices import Choices, reference
from tracker.formats.roster.findings import Doubt, Findings, first_cell, reading
from tracker.formats.roster.heading_rows import (
    MOST_TITLES,
    HeadingRows,
    filled,
    is_apart,
    too_many_for_titles,
)
from tracker.formats.roster.headings import bare, field_of
from tracker.formats.sheets import Row, Sheet
from tracker.presentation.messages import message
from tracker.support.text import shown, words

_TOTAL = re.compile(r"(grand |sub ?|party |crew |fleet )?totals?|sum|totaux|average")
_SECTIONS = frozenset(
    ("officers", "crew", "marines", "sailors", "passengers", "prisoners", "players", "pcs", "npcs",
     "characters", "ships", "prizes", "dead", "deceased", "retired", "notes")
)  # fmt: skip
_LEFT_OUT = "Left out, as titles, totals or remarks: {}."
_MENTIONS = {
    "likely": "Taken for headings: {}.",
    "unlikely": "Read as data: {}. To start another table there, put an empty row above it.",
}
NO_HEADINGS = Row(0, [])


class Block(NamedTuple):
    """A row of headings, and the rows under it."""

    sheet: Sheet
    heading: Row
    rows: list[Row]
    doubt: Doubt | None = None  # of where it starts or ends
    optional: bool = False  # if it is not understood, the sheet's other tables come in without it


def _is_remark(row: Row, width: int) -> bool:
    """A total, or a title that parts a table into sections."""
    text = first_cell(row)
    if len(text) < 20 and _TOTAL.fullmatch(" ".join(words(text))):
        return True
    if filled(row) > 1 or width < 2:
        return text.startswith("```")
    banner = any(2 * (merge.right - merge.left + 1) > max(width, 2) for merge in row.merges)
    marked = text.endswith(":") or text.startswith(("# ", "//", "```"))
    return banner or marked or bare(text) in _SECTIONS


def _foot(heading: Row, rows: list[Row], last: bool) -> int:
    """Where the notes under a table start, or the title of the table that follows."""
    end = len(rows)
    while end and filled(rows[end - 1]) == 1:
        end -= 1
    for index in range(end, len(rows)):
        text = first_cell(rows[index])
        apart = is_apart(rows[index], rows[index - 1] if index else heading)
        title = not last and index >= len(rows) - 2 and (apart or field_of(text))
        prose = apart and (len(text.split()) > 4 or re.search("[:#0-9]", text))
        if title or prose:
            return index
    return len(rows)


def _headings_or_data(sheet: Sheet, row: Row) -> Doubt:
    cell = reference(sheet, row.number, row.cells.index(first_cell(row)))
    return Doubt(
        f"the row that starts with {shown(first_cell(row))} could be headings, or data",
        message(
            "If it is data, delete the empty row above it. If it is headings, say what one holds, "
            "like {}.",
            reading(cell, "character"),
        ),
        stops=True,
    )


def _block(sheet: Sheet, heading: Row, rows: list[Row], last: bool, findings: Findings) -> Block:
    exported = history_in(heading.cells) is not None
    foot, width = len(rows) if exported else _foot(heading, rows, last), filled(heading)
    data = []
    for index, row in enumerate(rows):
        if row.hidden:
            findings.mention("Left out, being hidden: {}.", sheet, row)
        elif index >= foot or (not exported and _is_remark(row, width)):
            findings.mention(_LEFT_OUT, sheet, row)
        else:
            if index and is_apart(row, rows[index - 1]) and width > 1 and filled(row) == 1:
                findings.mention("Taken for a name, though it could be a title: {}.", sheet, row)
            data.append(row)
    if not too_many_for_titles(rows[foot:]):
        return Block(sheet, heading, data)
    doubt = Doubt(
        f"rows {rows[foot].number} to {rows[-1].number} could be names, or notes",
        "If they are names, delete the empty rows among and above them. If not, move them.",
        stops=True,
    )
    return Block(sheet, heading, data + rows[foot:], doubt)


def find_blocks(sheet: Sheet, choices: Choices, findings: Findings) -> Iterator[Block]:
    """Each row is a block's heading, or one of its rows, or else is mentioned in `findings`."""
    rows = [row for row in sheet.rows if row.marked != "prose"]
    verdicts = HeadingRows(sheet, rows, choices).verdicts()
    starts = sorted(index for index, verdict in verdicts.items() if verdict != "unlikely")
    for index, verdict in verdicts.items():
        if verdict in _MENTIONS:
            findings.mention(_MENTIONS[verdict], sheet, rows[index])
    above = rows[: starts[0]] if starts else rows
    headless = bool(above) and (not starts or too_many_for_titles(above))
    titles = [row for row in sheet.rows if row.marked == "prose"] + ([] if headless else above)
    for row in titles:
        findings.mention(_LEFT_OUT, sheet, row)
    if headless:
        if choices.by_letter_alone:
            why = (
                "Read as data: {}. For a row of headings, give its cell, like "
                + reading("A1", "name")
                + "."
            )
            findings.mention(why, sheet, above[0])
        yield _block(sheet, NO_HEADINGS, above, not starts, findings)
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        heading, *under = rows[start:end]
        block = _block(sheet, heading, under, end is None, findings)
        if verdicts[start] == "open":
            block = block._replace(doubt=_headings_or_data(sheet, heading))
        # A few rows such as `Ship | Petrel` above the roster, or another table on a Markdown page.
        fields = set(map(choices.meaning, heading.cells)) - {None}
        preamble = start == starts[0] and len(under) < MOST_TITLES and "name" not in fields
        yield block._replace(optional=bool(heading.marked) or (preamble and len(fields) < 2))
