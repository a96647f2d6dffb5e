"""The books as tables, for any kind of export."""

from collections.abc import Callable, Iterator
from typing import Any, Final

from tracker.formats.lists import in_quotes, quoted
from tracker.game.captivity.queries import CaptivityJson
from tracker.game.debts.queries import DebtJson
from tracker.game.fleets.queries import StandingsJson
from tracker.game.goods.queries import GoodsJson
from tracker.game.money.queries.awards import AuditJson
from tracker.game.money.queries.purses import AccountJson, LineJson
from tracker.game.people.queries import CareerJson
from tracker.game.ships.queries import EquipmentJson, ShipJson, ShipmateJson

Cell = str | int | list[str] | dict[str, str] | None
Row = dict[str, Cell]  # by column
Ask = Callable[..., Any]  # a campaign's

# The columns are keys of the results. As literals, a misspelt one fails the type check.
# fmt: off
_SHIP: Final = (
    "name", "faction", "status", "masts", "max_masts", "hands", "crew", "abilities", "dice",
    "captured_by", "chest", "fleet",
)
_SHIP_MORE: Final = (
    "crew_abilities", "crew_characters", "equipment", "reminders", "card_text", "secret",
)
_CAREER: Final = (
    "name", "player", "ship", "rank", "duty", "status", "hp", "max_hp", "purse", "extra_shares",
    "unpaid_shares", "bonuses",
)
_TALLY: Final = ("boardings", "actions", "wounds", "deeds")
_CAREER_MORE: Final = (
    "prize_money", "own_shares", "heir", "maimings", "abilities", "open_wounds", "held_by",
    "ransom", "reminders", "card_text", "secret", "unpaid_maimings",
)
_ACCOUNT: Final = ("ship", "shares", "purse")
_DEBT: Final = ("id", "session", "date", "debtor", "creditor", "amount", "left", "reason", "secret")
_GOODS: Final = ("name", "holder", "holder_kind", "count", "value", "prizes")
_FLEET_STANDING: Final = ("ships", "taken", "lost", "gold")
_OWN_STANDING: Final = ("player", "dead", "deeds", "extra_shares", "prize_money")
_AWARD: Final = (
    "id", "session", "date", "character", "kind", "shares", "amount", "deed", "deed_description",
    "reason", "paid_by", "revoked",
)
_LINE: Final = (
    "entry", "session", "date", "holder", "holder_kind", "kind", "description", "other", "amount",
    "balance",
)
MONEY = (
    "chest", "purse", "bonuses", "prize_money", "amount", "balance", "ransom", "left", "value",
    "gold",
)
# fmt: on
COLUMNS: dict[str, tuple[str, ...]] = {
    "ships": _SHIP + _SHIP_MORE,
    "careers": _CAREER + _TALLY + _CAREER_MORE,
    "accounts": ("account", *_ACCOUNT),
    "debts": _DEBT,
    "goods": _GOODS,
    "standings": ("kind", "name", *_FLEET_STANDING, *_OWN_STANDING),
    "awards": _AWARD,
    "ledger": _LINE,
}
# The columns by which an export is known again, and those of it that only the log can give.
_HISTORY = {
    ("max_masts", "dice", "captured_by"): ("dice", "captured_by"),
    ("max_hp", "unpaid_shares", *_TALLY): ("extra_shares", "bonuses", "prize_money", *_TALLY),
    ("account", *_ACCOUNT): (),
    ("id", "session", "debtor", "creditor", "left"): ("id", "session", "date"),
    ("holder_kind", "count", "prizes"): ("prizes",),
    _FLEET_STANDING + _OWN_STANDING: COLUMNS["standings"],
    ("deed_description", "paid_by", "revoked"): _AWARD,
    ("entry", "holder_kind", "balance"): _LINE,
}
_MOST_WOUNDS = 20  # listed one by one; `hp` always has their sum


def history_in(headings: list[str]) -> tuple[str, ...] | None:
    """For a table that was exported, the columns that a roster cannot take. Otherwise None."""
    return next((found for signs, found in _HISTORY.items() if set(signs) <= set(headings)), None)


def _described(piece: ShipmateJson | EquipmentJson) -> str:
    """`Musketeer (extra-die, "reminder: ...", "card: ...")`."""
    details = [quoted(ability) for ability in piece["abilities"]]
    details += [in_quotes(f"reminder: {reminder}") for reminder in piece["reminders"]]
    if piece["card"]:
        details.append(in_quotes(f"card: {piece['card']}"))
    name = quoted(piece["name"])
    return f"{name} ({', '.join(details)})" if details else name


def _crew_abilities(company: list[ShipmateJson]) -> list[str]:
    """Those who have more than a name; and their namesakes, to show which one is meant.

    A character comes before a piece of the same name, and is known again by that.
    """
    names = {who["name"] for who in company if who["abilities"] or who["reminders"] or who["card"]}
    characters_first = sorted(company, key=lambda who: not who["rank"])
    return [_described(who) for who in characters_first if who["name"] in names]


def _ships(ask: Ask) -> Iterator[Row]:
    ships: list[ShipJson] = ask("ship list", recent=0)
    for ship in ships:
        row: Row = {column: ship[column] for column in _SHIP}
        yield row | {
            "crew_abilities": _crew_abilities(ship["company"]),
            "crew_characters": [quoted(who["name"]) for who in ship["company"] if who["rank"]],
            "equipment": [_described(item) for item in ship["equipment"]],
            "reminders": [in_quotes(reminder) for reminder in ship["reminders"]],
            "card_text": ship["card"],
            "secret": ship["secret"],
            "fields": ship["fields"],
        }


def _open_wounds(ask: Ask, who: CareerJson) -> list[str]:
    """`2 (left-arm, a duel)`."""
    if who["hp"] == who["max_hp"]:
        return []
    career: CareerJson = ask("character show", character=who["name"])
    wounds = [wound for wound in career["wounds"] if wound["damage"] > wound["healed"]]
    told = []
    for wound in wounds if len(wounds) <= _MOST_WOUNDS else ():
        cause = f", {quoted(wound['cause'][:200])}" if wound["cause"] else ""
        told.append(f"{wound['damage'] - wound['healed']} ({wound['location']}{cause})")
    return told


def _careers(ask: Ask) -> Iterator[Row]:
    careers: list[CareerJson] = ask("character list", recent=0)
    prisoners: list[CaptivityJson] = ask("prisoner list")
    captivities = {each["name"]: each for each in prisoners}
    for who in careers:
        row: Row = {column: who[column] for column in _CAREER}
        row |= {column: who["tally"][column] for column in _TALLY}
        held = captivities.get(who["name"])
        yield row | {
            "prize_money": who["prize_money"],
            "own_shares": who["shares"],
            "heir": who["heir"],
            "maimings": [maiming["part"] for maiming in who["maimings"]],
            "unpaid_maimings": [each["part"] for each in who["maimings"] if each["amount"] is None],
            "abilities": who["abilities"],
            "open_wounds": _open_wounds(ask, who),
            "held_by": held["by"] if held else None,
            "ransom": held["due"] if held and held["ransom"] is not None else None,
            "reminders": [in_quotes(reminder) for reminder in who["reminders"]],
            "card_text": who["card"],
            "secret": who["secret"],
            "fields": who["fields"],
        }


def _accounts(ask: Ask) -> Iterator[Row]:
    accounts: list[AccountJson] = ask("account list")
    for account in accounts:
        yield {"account": account["name"], **{column: account[column] for column in _ACCOUNT}}


def _debts(ask: Ask) -> Iterator[Row]:
    debts: list[DebtJson] = ask("debt list")
    return ({column: debt[column] for column in _DEBT} for debt in debts)


def _goods(ask: Ask) -> Iterator[Row]:
    held: list[GoodsJson] = ask("goods list")
    return ({column: goods[column] for column in _GOODS} for goods in held)


def _standings(ask: Ask) -> Iterator[Row]:
    standings: StandingsJson = ask("standings")
    blank: Row = dict.fromkeys(COLUMNS["standings"])
    for fleet in standings["fleets"]:
        figures: Row = {column: fleet[column] for column in _FLEET_STANDING}
        yield blank | {"kind": "fleet", "name": fleet["name"]} | figures
    for who in standings["characters"]:
        figures = {column: who[column] for column in _OWN_STANDING}
        yield blank | {"kind": "character", "name": who["name"]} | figures


def _awards(ask: Ask) -> Iterator[Row]:
    audit: AuditJson = ask("audit")
    return ({column: award[column] for column in _AWARD} for award in audit["awards"])


def _ledger(ask: Ask) -> Iterator[Row]:
    lines: list[LineJson] = ask("ledger", recent=0)
    return ({column: line[column] for column in _LINE} for line in lines)


_READERS = {
    "ships": _ships,
    "careers": _careers,
    "accounts": _accounts,
    "debts": _debts,
    "goods": _goods,
    "standings": _standings,
    "awards": _awards,
    "ledger": _ledger,
}


def records(ask: Ask, table: str, **options: Any) -> list[Row]:
    """The rows of a table in `COLUMNS`. `options`, such as `seen_by`, go to every query."""
    return list(_READERS[table](lambda query, **args: ask(query, **args, **options)))


def all_records(ask: Ask, **options: Any) -> dict[str, list[Row]]:
    return {table: records(ask, table, **options) for table in COLUMNS}
