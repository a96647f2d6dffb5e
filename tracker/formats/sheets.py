"""A sheet as rows of text, and the limits on one."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from tracker.errors import FileProblem
from tracker.files import PathLike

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
