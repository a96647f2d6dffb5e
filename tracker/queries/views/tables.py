"""A listing's rows as the cells that people read, the same in the terminal and on a page."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.game.secrets.queries import KeptJson
from tracker.presentation.columns import MONEY_SORTS, Column, Listing, Page, Row, Sort
from tracker.presentation.suggestions import Suggestion
from tracker.queries.views.phrases import when
from tracker.rules.coins import mixed_number
from tracker.rules.terms import term
from tracker.support.text import listed

_SPELLERS: dict[Sort, Callable[[Any], str | int]] = {
    "term": term,
    "names": listed,
    "count": "{:,}".format,
    "shares": mixed_number,
    **dict.fromkeys(MONEY_SORTS, int),
}
FIGURES = ("number", "count", "shares", *MONEY_SORTS)  # the sorts that are set to the right


class Cell(NamedTuple):
    value: str | int  # a number is money, which each front end spells in its own way
    sort: Sort
    link: Page | Suggestion | None
    secret: bool


class Table(NamedTuple):
    columns: list[Column]
    cells: list[list[Cell]]  # row by row


def _value(column: Column, row: Row) -> str | int:
    if column.words and (words := column.words(row)) is not None:
        return str(words)
    value = column.of(row)
    if column.sort == "date":
        return when({"date": value, "session": row.get("session")})
    return "" if value is None else _SPELLERS.get(column.sort, str)(value)


def table_of(listing: Listing, rows: Sequence[Row], kept: KeptJson | None = None) -> Table:
    """With what is `kept` from the players, every secret name and entry is marked too."""
    names, entries = (set(kept["names"]), set(kept["entries"])) if kept else (set(), set())

    def cell(column: Column, row: Row) -> Cell:
        value = _value(column, row)
        secret_row = row.get("secret") or row.get("entry") in entries
        marked_here = column.secret and secret_row and row.get("name") not in names
        named = column.of(row) if column.sort == "names" else [str(column.of(row)), value]
        secret = bool(marked_here) or not names.isdisjoint(named)
        return Cell(value, column.sort, column.link(row) if column.link else None, secret)

    columns = [
        column
        for column in listing.columns
        if column.heading and (not column.optional or any(map(column.of, rows)))
    ]
    return Table(columns, [[cell(column, row) for column in columns] for row in rows])
