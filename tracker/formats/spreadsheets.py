"""The books as CSV that Excel and LibreOffice open as it is."""

import csv
import io
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, Final

from tracker.queries.awards import AuditJson
from tracker.queries.careers import CareerJson
from tracker.queries.purses import LineJson
from tracker.queries.ships import ShipJson
from tracker.rules.coins import CURRENCIES, Currency

Cell = str | int | list[str] | None
Row = dict[str, Cell]  # by column

# The columns are keys of the results. As literals, a misspelt one fails the type check.
# fmt: off
_SHIP: Final = (
    "name", "faction", "status", "masts", "max_masts", "hands", "crew", "abilities", "dice",
    "captured_by", "chest",
)
_CAREER: Final = (
    "name", "player", "ship", "rank", "duty", "status", "hp", "max_hp", "purse", "extra_shares",
    "unpaid_shares", "bonuses",
)
_TALLY: Final = ("boardings", "actions", "wounds", "deeds")
_TERMS: Final = ("prize_money", "own_shares", "heir", "maimings")
_AWARD: Final = (
    "id", "session", "date", "character", "kind", "shares", "amount", "deed", "deed_description",
    "reason", "paid_by", "revoked",
)
_LINE: Final = (
    "entry", "session", "date", "holder", "holder_kind", "kind", "description", "other", "amount",
    "balance",
)
# fmt: on
_COLUMNS = {"ships": _SHIP, "careers": _CAREER + _TALLY + _TERMS, "awards": _AWARD, "ledger": _LINE}
TABLES = tuple(_COLUMNS)
_MONEY = ("chest", "purse", "bonuses", "prize_money", "amount", "balance")
# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_LEFT_ALONE = re.compile(
    r"\s*[-+=@\uff0b\uff0d\uff1d\uff20].*|[\W_]*[0-9][\W0-9eE]*|true|false", re.IGNORECASE
)


def _career_row(who: CareerJson) -> Row:
    row: Row = {column: who[column] for column in _CAREER}
    row |= {column: who["tally"][column] for column in _TALLY}
    return row | {
        "prize_money": who["prize_money"],
        "own_shares": who["shares"],
        "heir": who["heir"],
        "maimings": [maiming["part"] for maiming in who["maimings"]],
    }


def records(ask: Callable[..., Any], table: str, **when: Any) -> list[Row]:
    """The rows of one of `TABLES`. `ask` is a campaign's."""
    if table == "ships":
        ships: list[ShipJson] = ask("ship list", recent=0, **when)
        return [{column: ship[column] for column in _SHIP} for ship in ships]
    if table == "careers":
        return [_career_row(who) for who in ask("character list", recent=0, **when)]
    if table == "awards":
        audit: AuditJson = ask("audit", **when)
        return [{column: award[column] for column in _AWARD} for award in audit["awards"]]
    lines: list[LineJson] = ask("ledger", recent=0, **when)
    return [{column: line[column] for column in _LINE} for line in lines]


def _shares(text: str) -> Decimal | str:
    """A spreadsheet reads 3/2 as a date, but 1.5 and 0 1/3 as numbers."""
    shares = Fraction(text)
    if 10**6 % shares.denominator:
        return f"{shares // 1} {shares % 1}"
    return Decimal(shares.numerator) / shares.denominator


def _text(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_ALONE.fullmatch(text) else text


def _cells(column: str, value: Cell, currency: Currency) -> list[object]:
    if column in _MONEY:
        return [value, _text(currency.spell(value))] if isinstance(value, int) else [None, None]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if isinstance(value, list):
        return [_text("; ".join(value))]
    if not isinstance(value, str) or column in ("date", "id", "entry", "deed", "paid_by"):
        return [value]
    return [_shares(value) if column.endswith("shares") else _text(value)]


def as_csv(table: str, rows: list[Row], currency_name: str) -> str:
    """An amount has two columns: a count of the smallest coin to add up, and the coins to read."""
    currency, out = CURRENCIES[currency_name], io.StringIO()
    headings = []
    for column in _COLUMNS[table]:
        smallest = f"{column}_in_{currency.coins[-1]}"
        headings += [smallest, column] if column in _MONEY else [column]
    csv.writer(out).writerow(headings)
    # Quoting all text keeps a name whole in a spreadsheet that also splits at semicolons.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(cell for item in row.items() for cell in _cells(*item, currency))
    return out.getvalue()
