"""The Jinja environment that the server and the chronicle share, with its filters."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from tracker.rules.coins import CURRENCIES, mixed_number
from tracker.rules.terms import share_words, term
from tracker.text import plural

TEMPLATES = Path(__file__).parent / "templates"
STATIC = Path(__file__).parent / "static"

_ONE_COIN = {
    "sous": "sou",
    "deniers": "denier",
    "shillings": "shilling",
    "pence": "penny",
    "farthings": "farthing",
    "reales": "real",
}


class Harm(TypedDict):
    damage: int
    open: int  # the part of it that is not healed


def coin_counts(amount: int, currency: str) -> list[tuple[str, str]]:
    """`[("45", "livres"), ("1", "sou")]`, without the sign or any coin that there is none of."""
    money = CURRENCIES[currency]
    rest, lesser = abs(amount), list[int]()
    for step in reversed(money.steps):
        rest, count = divmod(rest, step)
        lesser.insert(0, count)
    singular = {**_ONE_COIN, money.coins[0]: money.one}
    counts = [
        (f"{count:,}", singular[coin] if count == 1 else coin)
        for count, coin in zip([rest, *lesser], money.coins, strict=True)
        if count
    ]
    return counts or [("0", money.coins[0])]


def coins(amount: int, currency: str) -> str:
    """`45 livres 18 sous 11 deniers`, since 45/18/11 reads like a date."""
    named = " ".join(f"{count} {coin}" for count, coin in coin_counts(amount, currency))
    return f"\N{MINUS SIGN}{named}" if amount < 0 else named


def day(value: str | None) -> str:
    """`12 March 1716`, from a date or a timestamp. Anything else is left as it was written."""
    try:
        when = date.fromisoformat((value or "")[:10])
    except ValueError:
        return value or ""
    return f"{when.day} {when:%B} {when.year}"


def sentence(text: str) -> str:
    """With a capital first letter. Jinja's `capitalize` would also lower a name's."""
    return text[:1].upper() + text[1:]


def wounds_by_place(wounds: Iterable[Mapping[str, Any]]) -> dict[str, Harm]:
    places: dict[str, Harm] = {}
    for wound in wounds:
        place = places.setdefault(wound["location"], {"damage": 0, "open": 0})
        place["damage"] += wound["damage"]
        place["open"] += wound["damage"] - wound["healed"]
    return places


def address(base: str, kind: str, key: object = None, **query: object) -> str:
    """`/gm/ship/3?at=12`. A `kind` may be a command's words, and None is left out of the query."""
    path = f"{base}/{kind.replace(' ', '/')}"
    if key is not None:
        path += f"/{quote(str(key), safe='')}"
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path


@pass_context
def _link(context: Context, kind: str, key: object = None, **query: object) -> str:
    return address(context["seat"].path, kind, key, **query)


@cache
def environment() -> Environment:
    """`link` reads `seat` from the context, so import macros that use it `with context`."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    pages.globals["link"] = _link
    pages.filters.update(
        coins=coins,
        coin_counts=coin_counts,
        day=day,
        mixed=mixed_number,
        places=wounds_by_place,
        plural=plural,
        sentence=sentence,
        shares=share_words,
        term=term,
    )
    return pages
