"""Reading an .ods workbook, as LibreOffice saves it, as it looks on the screen.

The format writes a run of equal rows or cells once, with a count. An empty run may reach the edge
of the sheet, so runs are walked here and never expanded by the library.
"""

import io
from collections.abc import Iterator
from typing import Any

from odfdo import Document

from tracker.errors import FileProblem
from tracker.formats.sheets import (
    MAX_BYTES,
    MAX_COLUMNS,
    Merge,
    Room,
    Row,
    Sheet,
    letter,
    over_the_limit,
    too_much_text,
)
from tracker.formats.workbook_cells import (
    LAST_ROW,
    MAX_SHEETS,
    UNCALCULATED,
    cell_text,
    with_merges,
)
from tracker.support.files import PathLike

_LONGEST_CELL = 131_072  # as in a CSV file
# As they are written in the file, where a run is one. Empty ones take as long to read as full ones.
_MOST = (
    ("table", MAX_SHEETS, "sheets"),
    ("table-row", 110_000, "rows"),
    ("table-cell", 300_000, "cells"),
    ("table-column", 110_000, "columns"),
)


def _count(element: Any, what: str) -> int:
    return max(1, int(element.get_attribute_string(f"table:number-{what}") or 1))


def _is_hidden(element: Any) -> bool:
    return element.get_attribute_string("table:visibility") in ("collapse", "filter")


def _runs(table: Any, kind: str) -> Iterator[Any]:
    """Its rows or its columns, out of any groups that they are in."""
    for child in table.children:
        if child.tag == f"table:table-{kind}":
            yield child
        elif child.tag.startswith("table:table-") and kind in child.tag:
            yield from _runs(child, kind)


def _text(cell: Any) -> str:
    shown = "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
    kind = cell.get_attribute_string("office:value-type")
    if not kind and not shown and cell.get_attribute_string("table:formula"):
        return "" if cell.get_elements("text:p") else UNCALCULATED
    if not kind or shown.startswith(("#", "Err:")):
        return cell_text(shown)
    if kind == "string":
        return cell_text(shown or cell.value)
    # What is shown around the digits stands in for the number format.
    unit = shown.strip("0123456789.,-()/ \u00a0\u202f")
    return cell_text(cell.value, "0%" if kind == "percentage" else unit and f'0 "{unit}"')


class _Table:
    def __init__(self, table: Any) -> None:
        self.table = table
        self.merges: list[Merge] = []
        self.comments: list[str] = []

    def _cells(self, row: Any, number: int) -> list[str]:
        cells: list[str] = []
        column = 0
        for cell in row.children:
            repeats = _count(cell, "columns-repeated")
            if text := _text(cell) if cell.tag == "table:table-cell" else "":
                # One cell past the limit is enough to be refused.
                cells += [""] * (min(column, MAX_COLUMNS) - len(cells))
                cells += [text] * min(repeats, MAX_COLUMNS + 1 - len(cells))
                down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if down * across > 1:
                    self.merges.append(
                        Merge(number, column, number + down - 1, column + across - 1)
                    )
            if cell.get_elements("office:annotation"):
                self.comments.append(f"{letter(column)}{number}")
            column += repeats
        return cells

    def rows(self) -> Iterator[Row]:
        first = 1
        for row in _runs(self.table, "row"):
            after = first + _count(row, "rows-repeated")
            if cells := self._cells(row, first):
                for number in range(first, min(after, LAST_ROW + 1)):
                    yield Row(number, list(cells), hidden=_is_hidden(row))
            first = after

    def hidden_columns(self) -> Iterator[int]:
        first = 0
        for column in _runs(self.table, "column"):
            after = first + _count(column, "columns-repeated")
            if _is_hidden(column):
                yield from range(first, min(after, MAX_COLUMNS))
            first = after


def _check_size(body: Any, path: PathLike) -> None:
    for tag, most, what in _MOST:
        if body.xpath(f"self::*[count(descendant::table:{tag}) > {most}]"):
            raise over_the_limit(path, f"{most:,} {what} for an .ods file, empty ones included")


def _check_text(body: Any, path: PathLike) -> None:
    """Before any is read. A run of spaces is written once too, and the library does expand that."""
    spaces = "sum(.//text:s/@text:c[. > 0])"
    if body.xpath(f"self::*[{spaces} > {MAX_BYTES}]"):
        raise too_much_text(path)
    size = f"string-length(.) + {spaces} + count(.//*)"
    if body.xpath(f".//table:table-cell[{size} > {_LONGEST_CELL}]"):
        raise FileProblem(f"{path} has a cell of over {_LONGEST_CELL:,} characters.", "Shorten it.")


def read_open_document(data: bytes, room: Room) -> list[Sheet]:
    document: Any = Document(io.BytesIO(data))
    _check_size(document.body, room.path)
    _check_text(document.body, room.path)
    displayed: dict[str, bool] = {}  # by style, since each look-up searches the whole file
    sheets: list[Sheet] = []
    for element in document.body.get_elements("table:table"):
        table = _Table(element)
        rows = Room(room.path).filled(table.rows())  # which also finds the merges
        if element.style not in displayed:
            displayed[element.style] = document.get_table_displayed(element)
        sheets.append(
            Sheet(
                element.name or f"Sheet{len(sheets) + 1}",
                room.filled(with_merges(rows, table.merges)),
                hidden=not displayed[element.style],
                hidden_columns=frozenset(table.hidden_columns()),
                comments=tuple(table.comments),
            )
        )
    return sheets
