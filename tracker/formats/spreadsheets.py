"""The books as CSV that Excel and LibreOffice open as it is."""

import csv
import io
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tracker.rules.coins import CURRENCIES, Currency

_COLUMNS = {
    "ships": "name faction status masts max_masts hands crew abilities dice captured_by chest",
    "careers": "name player ship rank duty status hp max_hp purse extra_shares unpaid_shares "
    "bonuses boardings actions wounds deeds",
    "awards": "id session date character kind shares amount deed deed_description reason paid_by "
    "revoked",
    "ledger": "entry session date holder holder_kind kind description other amount balance",
}
TABLES = tuple(_COLUMNS)
_MONEY = ("chest", "purse", "bonuses", "amount", "balance")
# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_LEFT_ALONE = re.compile(
    r"\s*[-+=@\uff0b\uff0d\uff1d\uff20].*|[\W_]*[0-9][\W0-9eE]*|true|false", re.IGNORECASE
)


def records(ask: Callable[..., Any], table: str, **when: Any) -> list[dict[str, Any]]:
    if table == "awards":
        found = ask("audit", **when)["awards"]
    else:
        query = {"ships": "ship list", "careers": "character list", "ledger": "ledger"}[table]
        found = [row | row.get("tally", {}) for row in ask(query, recent=0, **when)]
    return [{column: row[column] for column in _COLUMNS[table].split()} for row in found]


def _shares(text: str) -> Decimal | str:
    """A spreadsheet reads 3/2 as a date, but 1.5 and 0 1/3 as numbers."""
    shares = Fraction(text)
    if 10**6 % shares.denominator:
        return f"{shares // 1} {shares % 1}"
    return Decimal(shares.numerator) / shares.denominator


def _text(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_ALONE.fullmatch(text) else text


def _cells(column: str, value: Any, currency: Currency) -> list[object]:
    if column in _MONEY:
        return [None, None] if value is None else [value, _text(currency.spell(value))]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if (
        value is None
        or isinstance(value, int)
        or column in ("date", "id", "entry", "deed", "paid_by")
    ):
        return [value]
    if column.endswith("shares"):
        return [_shares(value)]
    return [_text("; ".join(value) if isinstance(value, list) else value)]


def as_csv(table: str, rows: list[dict[str, Any]], currency_name: str) -> str:
    """An amount has two columns: a count of the smallest coin to add up, and the coins to read."""
    currency, out = CURRENCIES[currency_name], io.StringIO()
    headings = []
    for column in _COLUMNS[table].split():
        smallest = f"{column}_in_{currency.coins[-1]}"
        headings += [smallest, column] if column in _MONEY else [column]
    csv.writer(out).writerow(headings)
    # Quoting all text keeps a name whole in a spreadsheet that also splits at semicolons.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(cell for item in row.items() for cell in _cells(*item, currency))
    return out.getvalue()
