"""Putting stored ids and values into words."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from tracker.domain.records import BOOK, TableRoll
from tracker.domain.scene import POWER
from tracker.history.places import public
from tracker.history.state import State
from tracker.rules.coins import CURRENCIES, mixed_number
from tracker.rules.rulebook import MARK
from tracker.text import listed

_SPELT = {
    "ships-pilot": "ship's pilot",
    "master-at-arms": "master-at-arms",
    "take-flag": "take the flag",
    "regain-flag": "regain the flag",
    "defend-position": "defend a position",
}
_DEEDS = {
    "take-flag": "took the enemy's flag",
    "regain-flag": "regained the flag",
    "defend-position": "defended a position",
    "rigging": "cut the enemy's rigging",
    "magazine": "fired the enemy's magazine",
    "ungrapple": "cast off the grapples",
    "heroic-action": "performed a heroic feat",
}


def term(slug: str) -> str:
    """A rank, duty, location or table row as it is said."""
    return _SPELT.get(slug) or slug.replace("-", " ")


def deed_words(kind: str, feat: str | None = None) -> str:
    return _DEEDS.get(feat or kind) or f"won through: {term(feat or kind)}"


def share_words(shares: str, kind: str = "share") -> str:
    return f"{mixed_number(shares)} {kind}{'s' * (Fraction(shares) > 1)}"


def faces(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def roll_sum(roll: TableRoll) -> str:
    """`6+5, marines +2, heroic +3† = 16`. Stand-ins of zero follow, so as not to clutter it."""
    thrown = roll.total - sum(modifier.value for modifier in roll.modifiers)
    parts = ["+".join(map(str, roll.dice)) or f"{thrown} on 2d6"]
    parts += [f"{term(m.name)} {m.value:+}{MARK * m.stand_in}" for m in roll.modifiers if m.value]
    notes = [f"{term(m.name)} 0{MARK}" for m in roll.modifiers if not m.value]
    notes.append("typed" if roll.typed else "rolled")
    return f"{', '.join(parts)} = {roll.total} ({', '.join(notes)})"


class Narrator:
    """Speaks with the names in `state`. `forgotten` names those who have left the story."""

    def __init__(self, state: State, forgotten: Callable[[str], str | None] = lambda _: None):
        self.state = state
        self.currency = CURRENCIES[state[BOOK].currency]
        self.money = self.currency.spell
        self._forgotten = forgotten

    def name(self, id: str | None) -> str:
        if not id:
            return "outside"
        if id.startswith(POWER):
            return id.removeprefix(POWER)
        if record := self.state[id]:
            return str(record.name)
        return self._forgotten(id) or f"someone from entry {public(id)}"

    def optional(self, id: str | None) -> str | None:
        return self.name(id) if id else None

    def names(self, ids: Iterable[str]) -> str:
        return listed(map(self.name, ids))

    def purse(self, id: str | None) -> str:
        return f"{self.name(id)}'s chest" if id and id.startswith("ship:") else self.name(id)
