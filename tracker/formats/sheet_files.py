"""Reading sheets from a CSV file or a workbook, however it was saved."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice

from tracker.errors import FileProblem
from tracker.files import PathLike, decode, read_bytes
from tracker.formats.sheets import MAX_BYTES, MAX_COLUMNS, SAVE_AS, Sheet, filled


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
