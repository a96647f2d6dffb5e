"""Reading an .xlsx workbook as it looks on the screen."""

import io
import posixpath
import re
import warnings
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from tracker.formats.sheets import MAX_COLUMNS, Merge, Room, Row, Sheet
from tracker.formats.workbook_cells import LAST_ROW, UNCALCULATED, cell_text, with_merges


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size, 1)) == 0


class _Markup:
    """What openpyxl leaves out when it streams a sheet, which it must do to fit in memory."""

    def __init__(self, source: bytes) -> None:
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.merges: list[Merge] = []
        self.uncalculated: dict[int, list[int]] = {}  # columns, by row
        row = 0
        for _, element in iterparse(io.BytesIO(source)):
            tag = element.tag.rpartition("}")[2]
            if tag == "row":
                row = int(element.get("r", row + 1))
                self._row(element, row)
                element.clear()
            elif tag == "col" and _is_hidden(element, "width"):
                last = min(int(element.get("max")), MAX_COLUMNS)
                self.hidden_columns.update(range(max(int(element.get("min")) - 1, 0), last))
            elif tag == "mergeCell":
                left, top, right, bottom = (n or 1 for n in range_boundaries(element.get("ref")))
                self.merges.append(Merge(top, left - 1, bottom, right - 1))

    def _row(self, row: Element, number: int) -> None:
        if _is_hidden(row, "ht"):
            self.hidden_rows.add(number)
        for index, cell in enumerate(row):
            formula = len(cell) > 0 and cell[0].tag.endswith("}f")
            if formula and not cell.findtext("{*}v") and cell.get("t") not in ("str", "inlineStr"):
                place = cell.get("r")
                column = coordinate_to_tuple(place)[1] - 1 if place else index
                self.uncalculated.setdefault(number, []).append(column)


def _text(cell: Any) -> str:
    if cell.data_type == "s" and cell.value and cell.style_array.quotePrefix:
        return str(cell.value).strip()  # typed as text, even if it looks like an error
    is_number = isinstance(cell.value, int | float)
    return cell_text(cell.value, cell.number_format if is_number else "")


def _rows(sheet: Any, markup: _Markup) -> Iterator[Row]:
    sheet.reset_dimensions()  # the stated ones are often wrong
    for number, found in zip(range(1, LAST_ROW + 1), sheet.iter_rows(), strict=False):
        cells = [_text(cell) for cell in found]
        for column in markup.uncalculated.get(number, ()):
            cells[column] = UNCALCULATED
        if any(cells):
            yield Row(number, cells, hidden=number in markup.hidden_rows)


def _comments(archive: ZipFile, sheet_path: str) -> tuple[str, ...]:
    folder, name = posixpath.split(sheet_path)
    try:
        links = archive.read(f"{folder}/_rels/{name}.rels").decode()
        target = re.findall(r'Target="([^"]*comments?[0-9]*\.xml)"', links)[0]
        source = archive.read(posixpath.normpath(posixpath.join(folder, target)).lstrip("/"))
    except LookupError:
        return ()
    return tuple(re.findall(r'comment [^>]*?ref="([A-Z]+[0-9]+)"', source.decode()))


def read_workbook(data: bytes, room: Room) -> list[Sheet]:
    archive, sheets = ZipFile(io.BytesIO(data)), []
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            markup = _Markup(archive.read(sheet._worksheet_path))
            sheets.append(
                Sheet(
                    sheet.title,
                    room.filled(with_merges(_rows(sheet, markup), markup.merges)),
                    hidden=sheet.sheet_state != "visible",
                    hidden_columns=frozenset(markup.hidden_columns),
                    comments=_comments(archive, sheet._worksheet_path),
                )
            )
    return sheets
