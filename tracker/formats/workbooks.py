"""Reading an .xlsx workbook as it looks on the screen."""

import io
import re
import warnings
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from tracker.errors import FileProblem
from tracker.files import PathLike
from tracker.formats.sheets import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    SAVE_AS,
    Figure,
    Sheet,
    Unusable,
    filled,
)

_MERGED_DOWN = re.compile(rb'<mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):\1([0-9]{1,7})"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_LAST_ROW = 1_048_576


def _text(value: object) -> str:
    if value is None or isinstance(value, str | bool):
        text = "" if value is None else str(value).strip()
        failed = re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", text)
        return Unusable(f"the formula gives {text}") if failed else text
    if isinstance(value, int | float):
        return Figure(f"{Decimal(f'{value:.15g}'):f}")
    return Unusable(
        "the spreadsheet has made a date of it; format the cell as text and type it again"
    )


def _rows(sheet: Any, source: bytes) -> Iterator[list[str]]:
    def index(column: bytes) -> int:
        return column_index_from_string(column.decode()) - 1

    blanks: dict[int, list[int]] = {}
    for column, row in _UNCALCULATED.findall(source):
        blanks.setdefault(int(row), []).append(index(column))
    merges: dict[int, list[tuple[int, int]]] = {}
    for column, first, last in _MERGED_DOWN.findall(source):
        merges.setdefault(int(first), []).append((index(column), int(last)))
    carried: dict[int, tuple[str, int]] = {}
    sheet.reset_dimensions()  # the stated ones are often wrong
    for number, values in zip(range(1, _LAST_ROW + 1), sheet.values, strict=False):
        cells = [_text(value) for value in values[:MAX_COLUMNS]]
        if not any(cells) and number not in blanks:
            yield []
            continue
        cells += [""] * (MAX_COLUMNS - len(cells))
        for column in blanks.get(number, ()):
            cells[column % MAX_COLUMNS] = Unusable(
                "the formula has no value; open and save the file"
            )
        for column, last in merges.get(number, ()):
            if column < MAX_COLUMNS:
                carried[column] = cells[column], last
        for column, (text, last) in carried.items():
            cells[column] = text if number <= last else cells[column]
        yield cells


def read_workbook(data: bytes, path: PathLike) -> list[Sheet]:
    try:
        archive = ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise FileProblem(f"{path} is over the limit of {MAX_BYTES // 10**6} MB unpacked.")
        sheets, room = [], MAX_ROWS
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                rows = filled(_rows(sheet, archive.read(sheet._worksheet_path)), path, room)
                sheets.append(Sheet(sheet.title, rows))
                room -= len(rows) - 1
        return sheets
    except FileProblem:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise FileProblem(f"{path} is not an .xlsx workbook, or is damaged.", SAVE_AS) from None
