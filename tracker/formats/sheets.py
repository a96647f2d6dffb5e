"""Rows of text from a CSV file or a workbook, however it was saved."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from tracker.errors import FileProblem
from tracker.files import PathLike, decode, read_bytes

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 20_000_000, 50_000, 200
_HEADINGS = 10  # rows allowed over the limit, for titles and column names
SAVE_AS = "Save it as CSV or .xlsx, and try again."


class Figure(str):
    """A cell that the workbook holds as a number, so its point is a decimal point."""


class Unusable(str):
    """Says why a cell has no value that can be trusted."""


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    name: str  # empty for a CSV file
    rows: list[Row]  # without the empty ones
    separator: str = ""


def filled(rows: Iterable[list[str]], path: PathLike, room: int = MAX_ROWS) -> list[Row]:
    def with_content() -> Iterator[Row]:
        for number, cells in enumerate(rows, 1):
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MAX_COLUMNS:
                raise FileProblem(f"Row {number:,} of {path} has over {MAX_COLUMNS} columns.")
            if cells:
                yield Row(number, cells)

    found = list(islice(with_content(), room + _HEADINGS + 1))
    if len(found) > room + _HEADINGS:
        raise too_many_rows(path)
    return found


def too_many_rows(path: PathLike) -> FileProblem:
    return FileProblem(f"{path} is over the limit of {MAX_ROWS:,} rows.", "Split it in parts.")


def _split(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    return ([cell.strip().strip("\ufeff") for cell in row] for row in reader)


def _csv(text: str, path: PathLike, is_heading: Callable[[str], object]) -> Sheet:
    def headings(separator: str) -> int:
        try:
            rows = islice(_split(text[:50_000], separator, strict=False), 200)
            return max(
                (sum(bool(is_heading(c)) for c in row[:MAX_COLUMNS]) for row in rows), default=0
            )
        except csv.Error:
            return 0

    if any(len(line) > 1_000_000 for line in io.StringIO(text)):
        raise FileProblem(f"{path} has a line too long for a spreadsheet's.", SAVE_AS)
    separator = max(",;\t|", key=headings)
    try:
        try:
            return Sheet("", filled(_split(text, separator, strict=True), path), separator)
        except csv.Error as error:
            if "expected after" not in str(error):  # which is only space or text after a quote
                raise
            return Sheet("", filled(_split(text, separator, strict=False), path), separator)
    except csv.Error as error:
        cause = "a quotation mark is never closed" if "end of data" in str(error) else error
        raise FileProblem(f"{path} cannot be read as CSV: {cause}.", SAVE_AS) from None


def read_sheets(path: PathLike, what: str, is_heading: Callable[[str], object]) -> list[Sheet]:
    """`is_heading` knows the names of columns, by which a CSV file's separator is found."""
    data = read_bytes(path, MAX_BYTES, what)
    if data.startswith(b"PK\x03\x04"):
        from tracker.formats.workbooks import read_workbook

        return read_workbook(data, path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileProblem(f"{path} is an old .xls workbook, or has a password.", SAVE_AS)
    return [_csv(decode(data, path), path, is_heading)]
