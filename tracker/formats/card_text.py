"""Turning what a card says about boarding into abilities."""

import re
from collections.abc import Collection
from typing import NamedTuple

from tracker.rules import pools
from tracker.text import name_key

_BOARDING = re.compile(r"\bboard(s|ed|ing|ers?)\b|(?<!on )\bboard\b", re.IGNORECASE)
_SELF = r"(?:this (?:ship|crew|sea monster|sea creature|submarine|flotilla|fort)|she|he|it)"
_ROLLS = r"(?:cannon (?:rolls )?and (?:(?:to )?her )?)?boarding(?: party)?(?: and cannon)? rolls?"
_BONUS = re.compile(
    rf"(?:{_SELF} (?:also )?gets )?\+([1-9]) (?:to|on) (?:all )?(?:her |its |his )?{_ROLLS}"
    r"(?: and (?:her )?cannon rolls)?(?: against (?:the )?(.+?)(?: ships?)?"
    r"| (for (?:each|every) crew(?: (?:on|assigned to) (?:her|this ship)| aboard)?))?"
)
_PLAIN = {
    r"the boarded ship (?:may not|can't|cannot) use any boarding bonuses(?: she may have)?": (
        pools.NO_ENEMY_BONUS
    ),
    rf"if {_SELF} (?:succeeds at|wins) a boarding party, (?:she|it) (?:can|may) (?:also )?"
    r"eliminate all of the (?:other|enemy) ship's crew": pools.KILL_ALL_CREW,
}


class Reading(NamedTuple):
    abilities: tuple[str, ...]
    unread: tuple[str, ...]  # sentences about boarding that the table must apply by hand


def _abilities(sentence: str, factions: Collection[str]) -> list[str]:
    text = sentence.lower().replace("\u2019", "'").rstrip(". ")
    if bonus := _BONUS.fullmatch(text):
        dice, against, per_crew = int(bonus[1]), bonus[2], bonus[3]
        if not against:
            return [pools.PER_CREW if per_crew else pools.EXTRA_DIE] * dice
        key = name_key(against).removesuffix("s")
        named = [faction for faction in factions if name_key(faction).removesuffix("s") == key]
        return [f"{pools.VERSUS}:{faction}" for faction in named[:1]] * dice
    return [ability for pattern, ability in _PLAIN.items() if re.fullmatch(pattern, text)]


def read_ability(text: str, factions: Collection[str]) -> Reading:
    """Only a whole sentence is understood, so no condition on a bonus is ever lost."""
    abilities: list[str] = []
    unread: list[str] = []
    for sentence in re.split(r"(?<=[.!]) +|(?<=[a-z]\.)(?=[A-Z])", text):
        if _BOARDING.search(sentence):
            found = _abilities(sentence, factions)
            abilities += found
            unread += [] if found else [sentence]
    return Reading(tuple(abilities), tuple(unread))
