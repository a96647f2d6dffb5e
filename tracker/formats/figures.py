"""Numbers as spreadsheets write them in different countries."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from tracker.errors import Refusal
from tracker.formats.sheets import Figure
from tracker.rules.coins import plain_digits
from tracker.support.text import shown

T = TypeVar("T")
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


def tidy(cell: str) -> str:
    """`1½` as `1 1/2`; `1 200` and `1.2E+03` as `1200`."""
    if isinstance(cell, Figure):
        return cell
    text = plain_digits(cell)
    if re.fullmatch("-?[0-9]([.,][0-9]{1,20})?[eE][-+]?[0-9]{1,2}", text):
        return Figure(f"{Decimal(text.replace(',', '.')):f}")
    return text


def _decimal_mark(text: str) -> str | None:
    """The decimal mark that this number alone shows the file to use."""
    marks = re.findall("[.,]", text)
    if not marks or _EITHER.fullmatch(text) or not re.fullmatch("[0-9.,]+", text):
        return None
    return marks[-1] if marks.count(marks[-1]) == 1 else ",."[marks[-1] == ","]


def recurring(decimal: str) -> Fraction | None:
    """The simple fraction that a long decimal was cut from: `0.333333333` is 1/3."""
    if not (digits := re.fullmatch(r"[0-9]{0,15}\.([0-9]{6,30})", decimal)):
        return None
    simple = Fraction(decimal).limit_denominator(1_000 if len(digits[1]) > 7 else 100)
    return simple if abs(simple - Fraction(decimal)) * 10 ** len(digits[1]) < 1 else None


def could_be_thousands(cell: str) -> bool:
    return not isinstance(cell, Figure) and bool(_EITHER.fullmatch(cell))


class Figures:
    """Reads a sheet's numbers. Whether `1,200` has a decimal comma is judged from the others."""

    def __init__(self, cells: Iterable[str], separator: str) -> None:
        typed = (cell[:60] for cell in cells if not isinstance(cell, Figure))
        texts = (text for cell in typed for text in re.findall("[0-9][0-9.,/]*[0-9]", cell))
        marks = set(map(_decimal_mark, texts)) - {None}
        self.mark = marks.pop() if len(marks) == 1 else None
        self.commas_group = separator != ";" and not marks

    def read(self, cell: str, parse: Callable[[str], T]) -> T:
        def with_mark(mark: str) -> T:
            grouping = ",."[mark == ","]
            whole, point, part = text.partition(mark)
            if re.fullmatch(rf"[0-9]{{1,3}}(\{grouping}[0-9]{{3}})+(/.*)?", whole):
                whole = whole.replace(grouping, "")
            return parse(f"{whole}.{part}" if point and part.strip("0") else whole)

        text = tidy(cell)
        if isinstance(text, Figure):
            return with_mark(".")
        if "/" in text:
            return with_mark("," if "." in text else ".")
        either = _EITHER.fullmatch(text)
        if not either:
            return with_mark(_decimal_mark(text) or ".")
        if self.mark or (either[1] == "," and self.commas_group):
            return with_mark(self.mark or ".")
        readings = []
        for mark in ".,":
            try:
                readings.append(with_mark(mark))
            except Refusal:
                continue
        if len(readings) > 1:
            thousands, decimal = re.sub("[.,]", "", text), text.replace(",", ".")
            clear = decimal.rstrip("0").rstrip(".") if decimal.endswith("0") else f"{decimal}0"
            raise Refusal(f"{shown(cell)} is ambiguous. Write {thousands} or {clear}.")
        return readings[0] if readings else with_mark(".")
