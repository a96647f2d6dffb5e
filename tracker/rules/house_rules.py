"""Which rule keys exist, what each may hold, and what a change to them makes of a rulebook."""

import re
from collections.abc import Callable, Iterable

from tracker.errors import Refusal
from tracker.presentation.suggestions import tip
from tracker.rules import articles
from tracker.rules.coins import parse_fraction
from tracker.rules.pools import LOSSES
from tracker.rules.rulebook import ATTITUDES, OUTCOMES, Rulebook, Values
from tracker.support.text import MAX_NAME, choose, clean, close_to, shown, slug, whole

MAX_KEYS = 2_000

_Check = Callable[[object, str], object]


def _number(low: int, high: int) -> _Check:
    return lambda value, key: whole(value, f"the value of {key}", low, high)


def _one_of(*options: str) -> _Check:
    return lambda value, key: choose(value, options, f"{key} setting")


def _switch(value: object, key: str) -> bool:
    return choose(value, ("true", "false"), f"{key} setting") == "true"


def _row(value: object, key: str) -> object:
    """A row's lowest total; `false` takes the row out of its table."""
    return False if str(value).lower() == "false" else _number(-100, 100)(value, key)


def _fraction(most: int) -> _Check:
    return lambda value, key: str(parse_fraction(value, f"value of {key}", most))


def _names(value: object, key: str) -> list[str]:
    items = value if isinstance(value, list) else str(value).split(",")
    return [slug(clean(item, f"name in {key}")) for item in items[:100]]


def _loss_order(value: object, key: str) -> list[str]:
    order = _names(value, key)
    if sorted(order) != sorted(LOSSES):
        raise Refusal(f"{key} must name each of these once, in any order: {','.join(LOSSES)}.")
    return order


_NAME = r"[^.]+"
_OUTCOME = f"({'|'.join(OUTCOMES)})"
_KEYS: dict[str, _Check] = {
    r"boarding\.leftover_dice": _one_of("tie", "win"),
    r"boarding\.(kill_all_crew|one_roll_per_turn|lock_ships)": _switch,
    r"boarding\.(win_takes_mast|protected_crew|ram_casualties)": _switch,
    r"boarding\.default_loss": _loss_order,
    rf"action\.(rank|duty)\.{_NAME}\.(injury|event)": _number(-100, 100),
    rf"action\.attitude\.({'|'.join(ATTITUDES)})\.(injury|event)": _number(-100, 100),
    rf"action\.outcome\.{_OUTCOME}\.injury": _number(-100, 100),
    rf"action\.injury\.{_NAME}\.from": _row,
    rf"action\.injury\.{_NAME}\.damage": _number(0, 1_000),
    rf"action\.injury\.{_NAME}\.dice": _number(0, 10),
    rf"action\.injury\.{_NAME}\.located": _switch,
    rf"action\.(location|table\.{_OUTCOME})\.{_NAME}": _row,
    r"action\.location_die": _number(2, 100),
    r"action\.subdue_at": _fraction(1),
    rf"action\.event\.{_NAME}\.played_as": lambda value, key: clean(value, f"value of {key}"),
    rf"action\.event\.{_NAME}\.injury_rolls": _number(0, 10),
    rf"action\.event\.{_NAME}\.(deed|subdue|capture_if_lost)": _switch,
    rf"action\.event\.{_NAME}\.feats": _names,
    r"character\.hit_points": _number(1, 1_000),
    r"character\.down_at": _number(-1_000, 0),
    r"healing\.per_day": _number(0, 1_000),
    r"healing\.order": _one_of("oldest", "newest"),
    rf"awards\.extra_share|articles\.(crew_piece|hand|shares\.{_NAME})": _fraction(1_000),
    r"articles\.step": articles.read_steps,
    r"articles\.class": articles.read_classes,
    rf"articles\.tariff\.{_NAME}": articles.read_amount,
}


def check(key: str, value: object, known: Iterable[str]) -> tuple[str, object]:
    """A key and its value in their stored spelling."""
    parts = [slug(part) for part in clean(key, "rule key", MAX_NAME).split(".")]
    # Settings are spelt with underscores and the game's own names with hyphens.
    setting = len(parts) == 2 or (len(parts) == 4 and parts[1] == "event")
    if setting:
        parts[-1] = parts[-1].replace("-", "_")
    stored = ".".join(parts)
    for pattern, checker in _KEYS.items():
        if re.fullmatch(pattern, stored):
            return stored, checker(value, stored)
    near = close_to(key, known)
    guess = f"Did you mean {near[0]}? " if near else ""
    raise Refusal(f"There is no rule {shown(key)}.", tip(f"{guess}To list them", "rules show"))


def _companions(key: str) -> Values:
    """What a new rank, duty or injury also needs."""
    row, _, _ = key.rpartition(".")
    kind, _, name = row.rpartition(".")
    rolls = {f"{row}.injury": 0, f"{row}.event": 0}
    needs: dict[str, Values] = {
        "action.rank": {**rolls, f"articles.shares.{name}": "1"},
        "action.duty": rolls,
        "action.injury": {
            f"{row}.from": False,
            f"{row}.damage": 0,
            f"{row}.dice": 0,
            f"{row}.located": True,
        },
    }
    return needs.get(kind, {})


def complete(rules: Rulebook, values: Values) -> Values:
    """The values that a change leaves unsaid and that therefore get stand-ins."""
    needed = {k: v for key in values for k, v in _companions(key).items()}
    return {k: v for k, v in needed.items() if k not in values and k not in rules.values}


def changed(rules: Rulebook, values: Values, stand_ins: Iterable[str]) -> Rulebook:
    """The rulebook with these values. Setting a value takes its mark off, unless it is listed."""
    marked = (rules.marked - values.keys()) | set(stand_ins)
    return Rulebook({**rules.values, **values}, tuple(sorted(marked)))


def check_whole(rules: Rulebook) -> None:
    """Refuse rules that are sound one by one but not together."""
    if len(rules.values) > MAX_KEYS:
        raise Refusal(f"That makes {len(rules.values):,} rules; the limit is {MAX_KEYS:,}.")
    for rank in set(rules.names("articles.shares")) - set(rules.names("action.rank")):
        raise Refusal(
            f"There is no rank {shown(rank)} to give shares to.",
            tip("To add it", "rules set", f"action.rank.{rank}.injury=0"),
        )
    for title, table in rules.tables.items():
        if not table:
            raise Refusal(f"The {title} table would have no rows.")
        seen: dict[int, str] = {}
        for lowest, name in table:
            if seen.setdefault(lowest, name) != name:
                raise Refusal(
                    f"In the {title} table, {seen[lowest]} and {name} would both start at {lowest}."
                )
            if title in OUTCOMES and name not in rules.events:
                raise Refusal(
                    f"The {title} table names an unknown event, {name}.",
                    f'Describe it too: action.event.{name}.played_as="..."',
                )
    highest, name = rules.tables["location"][-1]
    if highest > rules["action.location_die"]:
        raise Refusal(f"A d{rules['action.location_die']} cannot roll {highest} for {name}.")
