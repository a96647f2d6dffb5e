"""Laying a table out in lines of text. Rich's would take longer than the rest of a command."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tracker.presentation.columns import Listing, Row
from tracker.queries.views.phrases import facts
from tracker.queries.views.tables import FIGURES, Cell, table_of
from tracker.rules.coins import Currency
from tracker.support.text import printable

_GAP = "  "


def _text(cell: Cell, currency: Currency) -> str:
    text = cell.value
    if isinstance(text, int):
        sign = "+" if cell.sort == "change" and text > 0 else ""
        text = sign + (currency.brief if cell.sort == "money" else currency.figures)(text)
    return printable(facts(text, cell.secret and "secret"))


def _width(text: str) -> int:
    """On the screen, where some characters take two places and some none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _wrapped(text: str, width: int) -> list[str]:
    letters = min(width, len(text))
    lines = text.split("\n") if _width(text) <= width else []
    while not lines or (letters and max(map(_width, lines)) > width):
        lines, letters = textwrap.wrap(text, letters, break_on_hyphens=False) or [""], letters - 1
    return lines


def table_lines(
    listing: Listing, rows: Sequence[Row], currency: Currency, room: int
) -> Iterator[str]:
    """The headings, and then the rows. If they lack room, the widest columns are wrapped."""
    table = table_of(listing, rows)
    texts = [[printable(column.heading) for column in table.columns]]
    texts += [[_text(cell, currency) for cell in cells] for cells in table.cells]
    widths = [min(room, max(map(_width, column))) for column in zip(*texts, strict=True)]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - room):
        _, widest = max((width, index) for index, width in enumerate(widths))
        widths[widest] = max(1, widths[widest] - 1)
    for row in texts:
        for line in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
            cells = []
            for text, width, column in zip(line, widths, table.columns, strict=True):
                spaces = " " * (width - _width(text))
                cells.append(spaces + text if column.sort in FIGURES else text + spaces)
            yield _GAP.join(cells).rstrip()
