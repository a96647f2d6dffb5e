"""How a file's columns were read, for a front end that lets the game master change it."""

from collections import Counter
from itertools import islice
from typing import TypedDict

from tracker.formats.roster.choices import reference
from tracker.formats.roster.columns import Column, Table
from tracker.formats.roster.headings import FIELDS, FREE, SKIP, USES
from tracker.formats.sheets import Sheet, letter
from tracker.support.text import name_key, printable

_SAMPLES, _SAMPLE_LENGTH, _MOST_TABLES = 3, 80, 200


class ColumnJson(TypedDict):
    key: str  # names this column and no other, in `columns` or `--column`
    letter: str
    heading: str
    field: str  # one of its table's `fields`
    chosen: bool  # by the game master
    why: str  # it is left out
    samples: list[str]


class TableJson(TypedDict):
    sheet: str  # empty for a CSV file
    hidden: bool
    row: int | None  # of its headings
    rows: int
    holds: str | None  # None when it is left out, or not understood
    why: str  # in that case
    columns: list[ColumnJson]
    fields: list[str]  # to choose from, those that it can use first


def _column_json(table: Table, column: Column, headings: Counter[str]) -> ColumnJson:
    heading = printable(" ".join(column.heading.split()))
    # A heading such as `AC` or `D6` could be taken for another column's letter or cell.
    own = 3 < len(heading) < 60 and headings[name_key(heading)] == 1
    samples = islice(table.cells(column), _SAMPLES)
    return {
        "key": heading if own else reference(table.sheet, table.heading.number, column.index),
        "letter": letter(column.index),
        "heading": heading,
        "field": column.field,
        "chosen": column.chosen,
        "why": column.why,
        "samples": [printable(cell[:_SAMPLE_LENGTH]) for cell in samples],
    }


def tables_json(sheets: list[Sheet], tables: list[Table]) -> list[TableJson]:
    """Each table in the file's order. A sheet that was not read is one with no columns."""
    headings = Counter(name_key(column.heading) for table in tables for column in table.columns)
    found: list[TableJson] = []
    for sheet in sheets:
        its_tables = [table for table in tables[:_MOST_TABLES] if table.sheet is sheet]
        for table in its_tables:
            fields = dict.fromkeys((FREE, SKIP, *USES.get(table.subject, ()), *FIELDS))
            found.append(
                {
                    "sheet": sheet.name,
                    "hidden": sheet.hidden,
                    "row": table.heading.number or None,
                    "rows": len(table.rows),
                    "holds": table.subject or None,
                    "why": table.doubt.cause if table.doubt else "",
                    "columns": [_column_json(table, each, headings) for each in table.columns],
                    "fields": list(fields),
                }
            )
        if sheet.rows and not its_tables:
            found.append(
                {
                    "sheet": sheet.name,
                    "hidden": sheet.hidden,
                    "row": None,
                    "rows": len(sheet.rows),
                    "holds": None,
                    "why": "it is hidden" if sheet.hidden else "it was not chosen",
                    "columns": [],
                    "fields": [],
                }
            )
    return found
