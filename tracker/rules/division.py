"""Dividing a prize, in whole coins and exact fractions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.rules.coins import Currency, mixed_number


class Split(NamedTuple):
    cuts: list[int]
    pot: int  # what is left to split by shares
    shares: Fraction

    def pay(self, shares: Fraction) -> int:
        """What so many shares come to, rounded down to the smallest coin."""
        return self.pot * shares // self.shares


def split(
    gross: int,
    charges: int,
    cuts: Sequence[Fraction],
    wound_pay: int,
    shares: Fraction,
    currency: Currency,
) -> Split:
    spell = currency.spell
    if charges > gross:
        raise Refusal(
            f"The charges, {spell(charges)}, are more than the gross of {spell(gross)}.",
            "Lower --charges, or check the amount.",
        )
    if (total := sum(cuts, Fraction())) > 1:
        figure = f"{mixed_number(total)}, " if total.denominator < 10**9 else ""
        raise Refusal(
            f"The cuts add up to {figure}more than the whole.",
            "Each --cut is a fraction of the gross less charges, like owners=1/3.",
        )
    taken = [(gross - charges) * cut // 1 for cut in cuts]
    left = gross - charges - sum(taken)
    if wound_pay > left:
        raise Refusal(
            f"The wound pay, {spell(wound_pay)}, is more than the {spell(left)} left after "
            "charges and cuts.",
            "Lower --wound-pay.",
        )
    if not shares:
        raise Refusal(
            "There is nobody to pay: no one taking part holds a share.",
            "Name who shares with --include NAME, or count the hands with --hands N.",
        )
    return Split(taken, left - wound_pay, shares)
