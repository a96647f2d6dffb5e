"""Which rows of a sheet are headings. A ship may be called Hero, and be of the type Cargo."""

from collections.abc import Iterable, Iterator
from typing import Literal

from tracker.formats.books import history_in
from tracker.formats.roster.choices import Choices
from tracker.formats.roster.headings import NAMING, bare, is_number
from tracker.formats.sheets import Row, Sheet

# A `likely` row is taken for headings and an `unlikely` one for data, and both are mentioned.
# An `open` one is a question.
Verdict = Literal["sure", "likely", "open", "unlikely"]
MOST_TITLES = 20  # rows in a run; more are a table that was not understood
_OF_NAMES = ("name", "character", "ship", "goods", "debtor", "account")
# Headings that nobody has for a name.
_PLAIN = frozenset(
    ("ship", "vessel", "navire", "nom", "character", "pc", "player", "item", "good", "holder",
     "owner", "debtor", "creditor", "account")
)  # fmt: skip


def filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def is_apart(row: Row, before: Row) -> bool:
    """Whether an empty row parts them. Markdown's rule under the headings is none."""
    return row.number > before.number + 1 + (before.marked == "headings")


def too_many_for_titles(rows: Iterable[Row]) -> bool:
    """Sentences do not count."""
    return sum(filled(row) > 1 or len(row.cells[-1].split()) < 5 for row in rows) > MOST_TITLES


class HeadingRows:
    def __init__(self, sheet: Sheet, rows: list[Row], choices: Choices) -> None:
        self.sheet, self.rows, self.choices = sheet, rows, choices

    def _known(self, row: Row) -> dict[int, str]:
        """The fields that its cells would name, by column."""
        fields = (self.choices.meaning(cell) if cell else None for cell in row.cells)
        return {column: field for column, field in enumerate(fields) if field}

    def _says_name(self, cell: str) -> bool:
        """It is such as `Ship name`, or the game master has called it a heading."""
        return bool(self.choices.meaning(cell)) and (
            "name" in bare(cell) or self.choices.names(cell)
        )

    def _is_plain(self, cell: str) -> bool:
        known = bool(self.choices.meaning(cell))
        return known and (bare(cell).removesuffix("s") in _PLAIN or self._says_name(cell))

    def _has_plain(self, row: Row) -> bool:
        return any(map(self._is_plain, row.cells))

    def _is_worded_so(self, row: Row, first: bool, apart: bool) -> bool:
        fields = list(self._known(row).values())
        if set(fields).isdisjoint(_OF_NAMES):
            return False
        if first:
            return len(fields) > max(1, sum(map(is_number, row.cells)) + (not self._has_plain(row)))
        if any(cell[:1].isdigit() for cell in row.cells):
            return False
        return len(set(fields)) > 1 or (apart and "name" in fields and filled(row) > 1)

    def _is_no_name(self, row: Row, heading: Row) -> bool:
        """Whether no ship or person of the table under `heading` could have this row."""
        known = self._known(heading)
        columns = (column for wanted in _OF_NAMES for column in known if known[column] == wanted)
        if (column := next(columns, None)) is None:
            return self._has_plain(row)
        named = any(self._says_name(cell) for cell in row.cells if cell not in heading.cells)
        named |= "name" in self._known(row).values()
        return named or row.cells == heading.cells or self._is_plain(row.cell(column))

    def _meets_figures(self, row: Row, others: list[Row]) -> bool:
        """Whether it has a known heading where one of the others has a figure."""
        return any(is_number(other.cell(column)) for other in others for column in self._known(row))

    def _is_set_apart(self, index: int) -> bool:
        """By an empty row above it, or above its title."""
        top = index - 1 if index > 1 and filled(self.rows[index - 1]) == 1 else index
        return any(is_apart(self.rows[at], self.rows[at - 1]) for at in (top, index) if at)

    def _may_be_data(self, row: Row, below: list[Row]) -> bool:
        """Letters are for a file with no headings, unless this row is words over figures."""
        columns = [column for column, cell in enumerate(row.cells) if cell]
        over_figures = any(is_number(each.cell(column)) for each in below for column in columns)
        return self.choices.by_letter_alone and not (over_figures or self._known(row))

    def _likeliest(self, end: int) -> int | None:
        """Among rows with at most one known heading: one with a name, or the first wide one."""
        rows = self.rows[: min(end, MOST_TITLES)]
        widest = max(map(filled, rows), default=0)
        for index, row in enumerate(rows):
            fields = set(self._known(row).values())
            if filled(row) == 1 < widest and "name" not in fields:
                continue  # a title
            if any(map(is_number, row.cells)):
                return None
            if fields & NAMING:
                return index
            if 2 * filled(row) > widest > 1:
                return None if self._may_be_data(row, rows[index + 1 :]) else index
        return None

    def _first_table(self, end: int) -> Iterator[tuple[int, Verdict]]:
        """Above the first row that is worded as headings, one that names a single column wins."""
        if (index := self._likeliest(end)) is None:
            return
        row, fields = self.rows[index], set(self._known(self.rows[index]).values())
        label = any(cell.endswith(":") for cell in row.cells)  # `Ship: | Petrel`
        named = "name" in fields or (fields & NAMING and filled(row) > 1 and not label)
        alone = end == len(self.rows)
        if alone or (named and index + 1 < end) or too_many_for_titles(self.rows[:end]):
            yield index, self._as_headings(index)

    def _as_headings(self, index: int) -> Verdict:
        row = self.rows[index]
        plain = [self._is_plain(cell) for cell in row.cells if cell]
        over_figures = self._meets_figures(row, self.rows[index + 1 : index + 2])
        sure = plain[0] or sum(plain) + over_figures > 1
        return "sure" if sure or any(map(self._says_name, row.cells)) else "likely"

    def _judge(self, index: int, heading: Row | None) -> Verdict | None:
        """`heading` is that of the table so far."""
        row = self.rows[index]
        if row.marked == "headings" or self.choices.points_at(self.sheet, row):
            return "sure"
        apart = index > 0 and is_apart(row, self.rows[index - 1])
        if not self._is_worded_so(row, first=heading is None, apart=apart):
            return None
        likeliest = None if heading else self._likeliest(index)
        above = heading or self.rows[max(0, index - 1) if likeliest is None else likeliest]
        wider = not all(map(above.cell, self._known(row)))
        near = self.rows[index - 1 : index + 2]
        if not index or wider or self._meets_figures(row, near) or self._is_no_name(row, above):
            return self._as_headings(index)
        if self._is_set_apart(index):
            return "open" if self._known(above) else "likely"
        return "unlikely"

    def verdicts(self) -> dict[int, Verdict]:
        """By index, for each row that could be headings."""
        if self.rows and history_in(self.rows[0].cells) is not None:
            # Under an export's headings only another export's count, whatever things are called.
            exports = (n for n, row in enumerate(self.rows) if history_in(row.cells) is not None)
            return dict.fromkeys(exports, "sure")
        found: dict[int, Verdict] = {}
        heading = None
        for index, row in enumerate(self.rows):
            if verdict := self._judge(index, heading):
                found[index] = verdict
                if verdict != "unlikely":
                    found |= {} if heading else dict(self._first_table(index))
                    heading = row
        return found if heading else found | dict(self._first_table(len(self.rows)))
