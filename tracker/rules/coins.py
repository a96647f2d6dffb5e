"""Money as a whole count of the smallest coin, and shares as fractions. No floats."""

import re
from fractions import Fraction
from math import prod
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.text import shown

MAX_AMOUNT = 10**12  # of the largest coin
MAX_SHARES = 1_000

_WHOLE = r"(?:[0-9]{1,30}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9})"


class Currency(NamedTuple):
    coins: tuple[str, ...]  # largest first
    steps: tuple[int, ...]  # how many of each lesser coin make the one before it
    one: str

    @property
    def unit(self) -> int:
        """The largest coin, in the smallest."""
        return prod(self.steps)

    def parse(self, value: object) -> int:
        """`120`, `1,200`, `120/5/6` or `120.5`, in the smallest coin."""
        exact = isinstance(value, str) or (type(value) is int and abs(value) < 10**30)
        text = str(value).strip() if exact else ""
        if re.fullmatch(rf"{_WHOLE}(/[0-9]{{1,6}})+", text):
            amount = self._from_coins(text)
        elif re.fullmatch(rf"{_WHOLE}|{_WHOLE}?\.[0-9]{{1,30}}", text):
            smallest = Fraction(text.replace(",", "")) * self.unit
            if smallest.denominator != 1:
                raise self._too_fine(text)
            amount = int(smallest)
        else:
            cause = "cannot be negative" if text.startswith("-") else "is not an amount"
            raise Refusal(f"{shown(value)} {cause}.", self._forms())
        if amount > MAX_AMOUNT * self.unit:
            raise Refusal(f"{shown(text)} is over the limit of {MAX_AMOUNT:,} {self.coins[0]}.")
        return amount

    def _from_coins(self, text: str) -> int:
        amount, *lesser = (int(part) for part in text.replace(",", "").split("/"))
        if len(lesser) > len(self.steps):
            raise self._too_fine(text)
        lesser += [0] * (len(self.steps) - len(lesser))
        for count, step, coin in zip(lesser, self.steps, self.coins[1:], strict=True):
            if count >= step:
                raise Refusal(
                    f"{shown(text)} has {count} {coin}, but {step} make the next coin up.",
                    self._forms(),
                )
            amount = amount * step + count
        return amount

    def _too_fine(self, text: str) -> Refusal:
        return Refusal(
            f"{shown(text)} is finer than the smallest coin ({self.coins[-1]}).", self._forms()
        )

    def _forms(self) -> str:
        if not self.steps:
            return "Type a whole number, such as 120 or 1,200."
        example = "/".join(["120", "5", "6", "2"][: len(self.coins)])
        return f"Type 120, 1,200 or {example} ({'/'.join(self.coins)})."

    def figures(self, amount: int) -> str:
        """`102/17/1`, as it would be typed. Farthings appear only when there are some."""
        rest, parts = abs(amount), []
        for step in reversed(self.steps):
            rest, count = divmod(rest, step)
            parts.append(count)
        parts.reverse()
        if parts[2:] == [0]:
            parts.pop()
        return "/".join([f"{'-' if amount < 0 else ''}{rest:,}", *map(str, parts)])

    def brief(self, amount: int) -> str:
        """The figures, without lesser coins when there are none."""
        return self.figures(amount) if amount % self.unit else f"{amount // self.unit:,}"

    def typed(self, amount: int) -> str:
        """As one word of a command."""
        return self.brief(amount).replace(",", "")

    def spell(self, amount: int) -> str:
        """`120 livres` or `102/17/1 livres`."""
        return f"{self.brief(amount)} {self.one if abs(amount) == self.unit else self.coins[0]}"


CURRENCIES = {
    "livres": Currency(("livres", "sous", "deniers"), (20, 12), "livre"),
    "pounds": Currency(("pounds", "shillings", "pence", "farthings"), (20, 12, 4), "pound"),
    "pieces-of-eight": Currency(("pieces of eight", "reales"), (8,), "piece of eight"),
    "gold": Currency(("gold",), (), "gold"),
}


def parse_fraction(value: object, what: str, most: int = MAX_SHARES) -> Fraction:
    """`1`, `1/2`, `1 1/2`, `1.5` or `10%`, from zero to `most`."""
    too_long = isinstance(value, int) and abs(value) > 10**30
    text = "" if too_long else str(value).strip()
    if mixed := re.fullmatch(r"(?:([0-9]{1,9}) +)?([0-9]{1,9})/(0*[1-9][0-9]{0,5})", text):
        fraction = int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
    elif decimal := re.fullmatch(r"([0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,6})(%?)", text):
        fraction = Fraction(decimal[1]) / (100 if decimal[2] else 1)
    else:
        raise Refusal(
            f"The {what} must be a number or fraction, not {shown(value)}.",
            "Type it like 1, 1/2 or 0.25.",
        )
    if fraction > most:
        limit = "the whole" if most == 1 else f"the limit of {most:,}"
        raise Refusal(f"The {what}, {text}, is more than {limit}.")
    return fraction


def mixed_number(shares: Fraction | str) -> str:
    """`17 1/2`."""
    fraction = Fraction(shares)
    units, part = divmod(fraction, 1)
    return f"{units} {part}" if units and part else str(fraction)
