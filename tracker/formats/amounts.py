"""Money as spreadsheets format it and people type it: `£1,200.50`, `(40)`, `12 L 10 s`."""

import re
from fractions import Fraction
from math import prod
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.formats.figures import Figures, could_be_thousands, recurring, tidy
from tracker.formats.sheets import Figure
from tracker.presentation.messages import Mention, message
from tracker.rules.coins import CURRENCIES, MAX_AMOUNT, Currency
from tracker.support.text import normalised, shown

# A spreadsheet's currency format has the sign of its owner's country, whatever the game's coin.
_ANY_SIGN = re.compile(r"[£$€₶¥₹]|\b(?:usd|eur|gbp|chf|cad|aud|kr)\b")
_NUMBER = r"[0-9][0-9.,/]*(?: [0-9]+/[0-9]+)?|[.,][0-9]+"
_PART = re.compile(rf"({_NUMBER}) ?((?:po?8|[^0-9])*)")


class Amount(NamedTuple):
    coins: int  # of the smallest
    rounded: bool = False


def _default_coin(cell: str, heading_unit: str, currency: Currency) -> int:
    """The coin of a bare number, which its format or its column's heading may name."""
    in_format = re.findall(r'"([^"]*)"', cell.style) if isinstance(cell, Figure) else []
    for word in in_format:
        if (place := currency.place_of(word)) is not None:
            return place
        for name, other in CURRENCIES.items():
            if normalised(word).strip() == other.coins[0]:
                cause = _foreign(f"{cell} {word.strip()}", currency).worded
                raise Refusal(
                    message(
                        "{} It needs a campaign started with {}.", cause, Mention("currency", name)
                    )
                )
    return currency.place_of(heading_unit) or 0


def _foreign(cell: str, currency: Currency) -> Refusal:
    coins = ", ".join(currency.coins)
    return Refusal(f"{shown(cell)} is not an amount in this campaign's coins ({coins}).")


def _worth(number: str, place: int, currency: Currency, figures: Figures) -> Amount:
    each = prod(currency.steps[place:])

    def exactly(text: str) -> Fraction:
        if mixed := re.fullmatch("([0-9]{1,15}) ([0-9]{1,3})/([1-9][0-9]{0,2})", text):
            return (int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3]))) * each
        if re.fullmatch(r"[0-9]{1,30}|[0-9]{0,30}\.[0-9]{1,30}", text):
            return (recurring(text) or Fraction(text)) * each
        if place:
            raise Refusal(f"{shown(text)} is not a number of {currency.coins[place]}.")
        return Fraction(currency.parse(text))

    def in_coins(text: str) -> Amount:
        worth = exactly(text)
        # A workbook keeps 15 digits, so a figure that is off by less than that is exact.
        if abs(worth - round(worth)) * 10**14 <= worth:
            return Amount(round(worth))
        # Decimals seldom come to whole deniers. But half of the only coin is a slip, unless a
        # formula made it; and 1.200 is no decimal when it cannot be one.
        computed = len(text.partition(".")[2]) > 3
        if could_be_thousands(number) or not (each > 1 or computed):
            raise Refusal(f"{shown(text)} is finer than the smallest coin ({currency.coins[-1]}).")
        return Amount(int(worth + Fraction(1, 2)), rounded=True)

    return figures.read(number, in_coins)


def _parts(text: str, cell: str, default: int, currency: Currency) -> list[tuple[str, int]]:
    """Each number, with the place of its coin."""
    prefix = re.match("[^0-9]*?(?=[.,]?[0-9])", text.replace(". ", "  "))
    start = prefix.end() if prefix else 0
    found = _PART.findall(text[start:])
    if not prefix or not found:
        raise Refusal(f"{shown(cell)} is not an amount.", "Write it like 120 or 1,200.")
    parts: list[tuple[str, int]] = []
    for number, word in found:
        word = word.strip(" ,") or ("" if parts else text[:start].strip())
        place = currency.place_of(word) if word else None if parts else default
        if place is None or (parts and place <= parts[-1][1]):
            raise _foreign(cell, currency)
        parts.append((number.rstrip(".,"), place))
    if text[:start].strip() and currency.place_of(text[:start]) != parts[0][1]:
        raise _foreign(cell, currency)
    return parts


def read_amount(cell: str, currency: Currency, figures: Figures, heading_unit: str = "") -> Amount:
    """Negative for `-40`, `40-` and `(40)`."""
    default, figure = _default_coin(cell, heading_unit, currency), tidy(cell)
    text = normalised(figure)
    if _ANY_SIGN.search(text):
        text, default = _ANY_SIGN.sub(" ", text).strip(), 0
    if re.fullmatch("[-\u2013\u2014]+", text):  # an accounting format's zero
        return Amount(0)
    text = re.sub("(?<=/)-|(?<=[0-9][.,])-+$", "0", text)  # 12/10/- and 12.-
    owed = re.fullmatch(r"[-\u2013] ?(.+)|\((.+)\)([^0-9]*)|(.+)-", text)
    text = " ".join(filter(None, owed.groups())) if owed else text.removeprefix("+")
    if isinstance(figure, Figure):
        parts: list[tuple[str, int]] = [(Figure(text), default)]
    else:
        parts = _parts(text.strip(), cell, default, currency)
    worths = [_worth(number, place, currency, figures) for number, place in parts]
    coins = sum(worth.coins for worth in worths)
    if coins > MAX_AMOUNT * currency.unit:
        raise Refusal(f"{shown(cell)} is over the limit of {MAX_AMOUNT:,} {currency.coins[0]}.")
    return Amount(-coins if owed else coins, any(worth.rounded for worth in worths))
