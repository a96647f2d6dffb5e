"""Turning what a card says into abilities, and into reminders of what the table must apply."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tracker.rules import abilities as able
from tracker.support.text import name_key, slug

_SENTENCE_END = re.compile(r"(?<=[.!]) +|(?<=[a-z]\.)(?=[A-Z])")
_BOARDING = re.compile(r"\bboard(s|ed|ing|ers?)\b|(?<!on )\bboard\b", re.IGNORECASE)
_CREW = r"\b(crew|crewm[ae]n|cargo)\b"
_LOSS = r"\b(eliminat|kill|captur|sacrific|remov)"
# Besides boarding: a ram, a pin, the loss of crew, any die roll, and any other ability.
_RELEVANT = re.compile(
    rf"\bram(s|med|ming)?\b|\bpin(s|ned|ning)?\b|{_LOSS}.*{_CREW}|{_CREW}.*{_LOSS}"
    r"|\bre-?roll|\b(any|every) die rolls?\b|\bcancel|\bfear\b|ghost ship|\bgains?\b.*keyword"
    r"|\b(cannot|no|lose|loses|ignores?|choose any|copy|copies)\b.*\babilit"
)
# A sentence that makes no sense without the one before it.
_GOES_ON = re.compile(
    r"(on (a|results)\b|if (it|the|you do|either)\b|instead|then\b|declare|you (must|may make)"
    r"|(a|the|this) (captured|captive|segment)|after (this|that) roll)"
)

_SELF = r"(?:this (?:ship|crew|sea monster|sea creature|titan|submarine|flotilla|fort)|she|he|it)"
_ROLLS = r"(?:cannon (?:rolls )?and (?:(?:to )?her )?)?boarding(?: party)?(?: and cannon)? rolls?"
_BONUS = re.compile(
    rf"(?:{_SELF} (?:also )?gets )?\+([1-9]) (?:to|on) (?:all )?(?:her |its |his )?{_ROLLS}"
    r"(?: and (?:her )?cannon rolls)?(?: against (?:the )?(.+?)"
    r"| (for (?:each|every) crew(?: (?:on|assigned to) (?:her|this ship)| aboard)?))?"
)
_INSTEAD = re.compile(rf"{_SELF} gets \+([1-9]) instead if (?:her|its|his) opponent is (.+)")
_WINS = rf"if {_SELF} (?:succeeds at|wins) a boarding party, (?:she|it)"
_THIS_CREW = r"(?:always place this crew face up; it|this crew)"
_PINNED = r"on the turn this ship is pinned, eliminate one crew"
_RAMMED = r"from the (?:enemy|rammed) ship"
_PLAIN = {
    r"the boarded ship cannot use any boarding bonuses(?: she may have)?": [able.NO_ENEMY_BONUS],
    rf"{_WINS} (?:can|may) (?:also )?eliminate all of the (?:other|enemy) ship's crew": [
        able.KILL_ALL_CREW
    ],
    rf"{_WINS} also eliminates (?:a|one) mast": [able.WIN_TAKES_MAST],
    r"this ship's crew cannot be eliminated unless she sinks": [able.CREW_PROTECTED],
    rf"{_THIS_CREW} cannot be eliminated unless its ship sinks": [able.PROTECTED],
    r"ramming cannot eliminate this ship's masts": [able.RAM_PROOF],
    rf"{_PINNED} {_RAMMED}": [able.RAM_KILLS_CREW],
    rf"{_PINNED} and one mast {_RAMMED}": [able.RAM_KILLS_CREW, able.RAM_TAKES_MAST],
    rf"{_SELF} cannot be pinned": [able.NEVER_PINNED],
}

_KEYWORD = re.compile(r"[A-Z][\w'\u2019-]*(?: [A-Z][\w'\u2019-]*){0,2}(?: ?: ?[A-Z][\w ]{0,30})?")
# A keyword's rule is not on the card, so any that is not known to be harmless is a reminder.
_HARMLESS_KEYWORDS = frozenset(
    (
        *("bombardier", "broadsides-attack", "cannoneer", "captain", "cargo-master"),
        *("ex-patriot", "explorer", "extended-range", "helmsman", "hoist", "hostile"),
        *("icebreaker", "junk", "limit", "longship", "loyal", "mercenary", "musketeer"),
        *("navigator", "oarsman", "schooner", "shipwright", "windcatcher"),
    )
)


class Reading(NamedTuple):
    abilities: tuple[str, ...]
    reminders: tuple[str, ...]


def plainly(text: str) -> str:
    """Without the differences of wording between one printing and the next."""
    plain = text.lower().replace("\u2019", "'").rstrip(". ")
    return re.sub(r"\b(can't|can not|may not)\b", "cannot", plain)


def _opponents(text: str, factions: Collection[str]) -> list[str]:
    """The factions or kinds of ship in `a sea monster or submarine`; none unless all are known."""
    known = {name_key(faction).removesuffix("s"): faction for faction in reversed([*factions])}
    for kind in able.KINDS:
        known[kind.removesuffix("-ship").replace("-", "")] = kind
    parts = (re.sub(r"^(an?|the) | ships?$", "", part) for part in re.split(" or | and ", text))
    found = [known.get(name_key(part).removesuffix("s"), "") for part in parts]
    return [f"{able.VERSUS}:{name}" for name in found] if all(found) else []


def _abilities(sentence: str, factions: Collection[str], before: list[str]) -> list[str]:
    """`before` is what the previous sentence gave, which `+2 instead` builds on."""
    text = plainly(sentence)
    if bonus := _BONUS.fullmatch(text):
        dice, against, per_crew = int(bonus[1]), bonus[2], bonus[3]
        if against:
            return _opponents(against, factions) * dice
        return [able.PER_CREW if per_crew else able.EXTRA_DIE] * dice
    if (instead := _INSTEAD.fullmatch(text)) and set(before) == {able.EXTRA_DIE}:
        return _opponents(instead[2], factions) * (int(instead[1]) - len(before))
    return next((found for pattern, found in _PLAIN.items() if re.fullmatch(pattern, text)), [])


def _keywords(sentence: str) -> list[str]:
    """`Mercenary, Turtle Ship.` as two; none if it is an ordinary sentence."""
    parts = [part.strip() for part in sentence.rstrip(". ").split(",")]
    return parts if all(map(_KEYWORD.fullmatch, parts)) else []


def _passages(text: str) -> Iterator[list[str]]:
    """Each sentence, with those that carry on from it."""
    passage: list[str] = []
    for sentence in filter(None, _SENTENCE_END.split(text)):
        plain = plainly(sentence)
        goes_on = _GOES_ON.match(plain) or _INSTEAD.match(plain) or " instead if " in plain
        if passage and (not goes_on or _keywords(passage[0])):
            yield passage
            passage = []
        passage.append(sentence)
    if passage:
        yield passage


def _is_relevant(sentence: str) -> bool:
    return bool(_BOARDING.search(sentence) or _RELEVANT.search(plainly(sentence)))


def _read_keywords(keywords: list[str]) -> Reading:
    abilities, reminders = [], []
    for keyword in keywords:
        name = slug(keyword.partition(":")[0])
        if name in able.KINDS:
            abilities.append(name)
        elif name not in _HARMLESS_KEYWORDS:
            reminders.append(f"{keyword} (a keyword).")
    return Reading(tuple(abilities), tuple(reminders))


def _read_passage(passage: list[str], factions: Collection[str]) -> Reading:
    abilities: list[str] = []
    unread, found = [], list[str]()
    for sentence in passage:
        found = _abilities(sentence, factions, before=found)
        abilities += found
        if not found:
            unread.append(sentence)
    if unread and any(map(_is_relevant, passage)):
        return Reading(tuple(abilities), (" ".join(unread),))
    return Reading(tuple(abilities), ())


def read_ability(text: str, factions: Collection[str]) -> Reading:
    """Only a whole sentence is understood, so no condition on a bonus is ever lost."""
    abilities: list[str] = []
    reminders: list[str] = []
    for passage in _passages(text):
        keywords = _keywords(passage[0])
        reading = _read_keywords(keywords) if keywords else _read_passage(passage, factions)
        abilities += reading.abilities
        reminders += reading.reminders
    return Reading(tuple(abilities), tuple(reminders))


def about_boarding(text: str) -> str:
    """Only the sentences that name a boarding."""
    return " ".join(filter(_BOARDING.search, _SENTENCE_END.split(text)))
