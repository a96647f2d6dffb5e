"""A sheet as rows of text, and the limits on one."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tracker.errors import FileProblem
from tracker.support.files import PathLike

MAX_BYTES, MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 20_000_000, 50_000, 200, 1_000_000
MAX_LINES = 1_100_000  # with the empty ones: a spreadsheet may save all of its 1,048,576 rows
_HEADINGS = 10  # rows allowed over the limit, for titles and column names
SAVE_AS = "Save it as CSV, .xlsx or .ods, and try again."


class Figure(str):
    """A cell that the workbook holds as a number, so its point is a decimal point."""

    style = ""  # its number format, which may name a unit or make it a percentage


class Day(str):
    """A cell that the workbook holds as a date or a time, in ISO form."""


class Unusable(str):
    """Says why a cell has no value that can be trusted."""


class Merge(NamedTuple):
    """Cells merged into one. Rows count from 1 and columns from 0, and both ends are inside."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        return f"{letter(self.left)}{self.top}:{letter(self.right)}{self.bottom}"


class Row(NamedTuple):
    number: int
    cells: list[str]
    hidden: bool = False
    merges: tuple[Merge, ...] = ()  # each one's value is in its left column, in all of its rows
    marked: Literal["headings", "prose"] | None = None  # where the format says so, as Markdown does

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str  # empty for a CSV file
    rows: list[Row]  # without the empty ones
    separator: str = ""
    hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()
    comments: tuple[str, ...] = ()  # the cells that have one


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column > 25 else "") + chr(65 + column % 26)


class Room:
    """What the limits leave for the rest of a file's sheets."""

    def __init__(self, path: PathLike) -> None:
        self.path = path
        self.rows = MAX_ROWS + _HEADINGS
        self.cells = MAX_CELLS
        self.characters = MAX_BYTES  # a workbook can repeat one long text at no cost in size

    def filled(self, rows: Iterable[Row]) -> list[Row]:
        """One sheet's rows, without the empty ones and the empty cells that end the others."""
        found = []
        for line, row in enumerate(rows):
            if line > MAX_LINES:
                raise too_many_lines(self.path)
            while row.cells and not row.cells[-1]:
                row.cells.pop()
            if row.cells:
                self._take(row)
                found.append(row)
        self.rows += bool(found)  # its headings
        return found

    def _take(self, row: Row) -> None:
        if len(row.cells) > MAX_COLUMNS:
            raise FileProblem(f"Row {row.number:,} of {self.path} has over {MAX_COLUMNS} columns.")
        self.rows -= 1
        self.cells -= len(row.cells)
        self.characters -= sum(map(len, row.cells))
        if self.rows < 0:
            raise too_many_rows(self.path)
        if self.cells < 0:
            raise over_the_limit(self.path, f"{MAX_CELLS:,} cells")
        if self.characters < 0:
            raise too_much_text(self.path)


def over_the_limit(path: PathLike, limit: str) -> FileProblem:
    return FileProblem(f"{path} is over the limit of {limit}.", "Split it in parts.")


def too_many_rows(path: PathLike) -> FileProblem:
    return over_the_limit(path, f"{MAX_ROWS:,} rows")


def too_many_lines(path: PathLike) -> FileProblem:
    limit = f"{MAX_ROWS:,} rows, or {MAX_LINES:,} lines counting the empty ones"
    hint = "Delete any empty lines, or split it into several files."
    return FileProblem(f"{path} is over the limit of {limit}.", hint)


def too_much_text(path: PathLike) -> FileProblem:
    return over_the_limit(path, f"{MAX_BYTES // 10**6} MB unpacked")
