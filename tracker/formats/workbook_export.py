"""The books as one formatted .xlsx workbook, with a sheet for each table."""

import datetime
import io
import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from lxml.etree import LxmlError  # type: ignore[import-untyped]
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill

from tracker.errors import FileProblem
from tracker.formats.books import Row
from tracker.formats.lists import guarded
from tracker.formats.sheets import letter
from tracker.formats.spreadsheets import Grid, Plain
from tracker.presentation.columns import MONEY_SORTS, Column
from tracker.rules.coins import CURRENCIES, Currency
from tracker.support.files import FULL_DISK

_NARROWEST, _WIDEST, _ROWS_MEASURED = 8, 50, 200
_HEADING_FONT, _HEADING_FILL = Font(bold=True, color="FFFFFF"), PatternFill("solid", "1F3A5F")
_FIRST_DATE = "1900-03-01"  # Excel has no earlier dates, so those stay text


def _text(sheet: Any, text: str) -> Any:
    # A reader would take `_x0041_` for an escaped A, unless its own first mark is escaped.
    cell: Any = WriteOnlyCell(sheet, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))
    cell.data_type = "s"  # or `=1+1` would be written as a formula
    if guarded(text) != text:
        cell.quotePrefix = True  # so that it stays text when the cell is edited
    return cell


def _styled(sheet: Any, value: Any, style: str) -> Any:
    cell = WriteOnlyCell(sheet, value)
    cell.number_format = style
    return cell


def _money(sheet: Any, amount: int, currency: Currency) -> Any:
    """In the largest coin. An amount with more digits than a spreadsheet keeps is spelt out."""
    if abs(amount) >= 10**13:
        return _text(sheet, currency.spell(amount))
    digits = "#,##0.00#" if currency.steps else "#,##0"
    value = amount / currency.unit if amount % currency.unit else amount // currency.unit
    return _styled(sheet, value, f'{digits} "{currency.coins[0]}"')


def _shares(sheet: Any, text: str) -> Any:
    shares = Fraction(text)
    if shares.denominator == 1:
        return shares.numerator
    if shares.denominator >= 1_000:
        return _text(sheet, text)
    places = "?" * len(str(shares.denominator))
    return _styled(sheet, float(shares), f"# {places}/{places}")


def _cell(sheet: Any, column: Column, value: Plain, currency: Currency) -> Any:
    if not isinstance(value, str):
        is_money = column.sort in MONEY_SORTS and value is not None
        return _money(sheet, value or 0, currency) if is_money else value
    if column.sort == "shares":
        return _shares(sheet, value)
    if column.sort == "date" and value >= _FIRST_DATE:
        return _styled(sheet, datetime.date.fromisoformat(value), "yyyy-mm-dd")
    return _text(sheet, value) if value else None


def _field(sheet: Any, value: str | None) -> Any:
    """A number only where that gives the same text again."""
    if value and re.fullmatch("0|[1-9][0-9]{0,10}", value):
        return int(value)
    return value and _text(sheet, value)


def _lay_out(sheet: Any, grid: Grid, headings: list[str]) -> None:
    widths = [len(heading) + 3 for heading in headings]  # with room for the filter's button
    for _, (own, fields) in zip(range(_ROWS_MEASURED), grid.rows(), strict=False):
        for index, value in enumerate([*own, *fields]):
            unit = 20 if index < len(own) and grid.columns[index].sort in MONEY_SORTS else 1
            widths[index] = max(widths[index], len(str(value or "")) + unit)
    for index, width in enumerate(widths):
        sheet.column_dimensions[letter(index)].width = min(max(width, _NARROWEST), _WIDEST)
    sheet.freeze_panes = "B2"


def _write(sheet: Any, table: str, rows: list[Row], currency: Currency) -> None:
    grid = Grid(table, rows)
    headings = [*grid.keys, *grid.field_headings]
    _lay_out(sheet, grid, headings)
    sheet.auto_filter.ref = f"A1:{letter(len(headings) - 1)}{len(rows) + 1}"
    cells = [_text(sheet, heading) for heading in headings]
    for cell in cells:
        cell.font, cell.fill = _HEADING_FONT, _HEADING_FILL
    sheet.append(cells)
    for own, fields in grid.rows():
        pairs = zip(grid.columns, own, strict=True)
        cells = [_cell(sheet, column, value, currency) for column, value in pairs]
        sheet.append([*cells, *(_field(sheet, value) for value in fields)])


def as_workbook(tables: Mapping[str, list[Row]], currency_name: str) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    try:
        for table, rows in tables.items():
            _write(book.create_sheet(table.capitalize()), table, rows, CURRENCIES[currency_name])
        book.save(file)
    except (OSError, LxmlError):  # openpyxl drafts each sheet in a temporary file, through lxml
        for sheet in book.worksheets:  # or each would fail again, aloud, as the program ends
            with suppress(Exception):
                sheet.close()
        message = "Cannot make the workbook: the disk that holds temporary files is full."
        raise FileProblem(message, FULL_DISK) from None
    return file.getvalue()
