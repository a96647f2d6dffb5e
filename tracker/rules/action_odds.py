"""Exact chances for one character in an action, by counting throws."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tracker.rules.rulebook import Rulebook


@cache
def _totals(dice: int) -> dict[int, Fraction]:
    if not dice:
        return {0: Fraction(1)}
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for total, chance in _totals(dice - 1).items():
        for face in range(1, 7):
            chances[total + face] += chance / 6
    return dict(chances)


def mean_damage(rules: Rulebook, modifier: int) -> Fraction:
    """Of one injury roll."""
    mean = Fraction(0)
    for total, chance in _totals(2).items():
        injury = rules.injury(total + modifier)
        mean += chance * (injury.damage + injury.dice * Fraction(7, 2))
    return mean


def deed_chance(rules: Rulebook, outcome: str, modifier: int) -> Fraction:
    """That one event roll gives an event that can earn a deed."""
    totals = _totals(2).items()
    return sum(
        (c for total, c in totals if rules.event(outcome, total + modifier).deed), Fraction()
    )


class Prospects(NamedTuple):
    injuries: dict[str, Fraction]  # on the first injury roll
    events: dict[str, Fraction]  # on the event roll, for someone still standing
    down: Fraction
    deed: Fraction  # of standing to meet an event that can earn a deed
    damage: Fraction  # expected, over all injury rolls


def prospects(
    rules: Rulebook, hp: int, outcome: str, *, rank: str, duty: str, attitude: str
) -> Prospects:
    """All the dice can do to a character. Damage from a fight played out is not counted."""
    stance = {"rank": rank, "duty": duty, "attitude": attitude}
    to_injury = sum(m.value for m in rules.modifiers("injury", **stance, outcome=outcome))
    to_event = sum(m.value for m in rules.modifiers("event", **stance))
    injuries = {name: Fraction(0) for _, name in rules.tables["injury"]}
    events = {name: Fraction(0) for _, name in rules.tables[outcome]}
    blows: dict[int, Fraction] = defaultdict(Fraction)
    for total, chance in _totals(2).items():
        injury = rules.injury(total + to_injury)
        injuries[injury.name] += chance
        events[rules.event(outcome, total + to_event).name] += chance
        for extra, share in _totals(injury.dice).items():
            blows[injury.damage + extra] += chance * share
    stamina = hp - rules["character.down_at"]

    def after(rolls: int) -> Iterator[tuple[int, Fraction]]:
        """Total damage after so many injury rolls, which lapse once the character is down."""
        taken = {0: Fraction(1)}
        for _ in range(rolls):
            following: dict[int, Fraction] = defaultdict(Fraction)
            for damage, chance in taken.items():
                for blow, share in blows.items() if damage < stamina else [(0, Fraction(1))]:
                    following[damage + blow] += chance * share
            taken = following
        yield from taken.items()

    down = expected = deed = Fraction(0)
    standing = sum(chance for damage, chance in after(1) if damage < stamina)
    for name, chance in events.items():
        event = rules.events[name]
        deed += chance * standing * event.deed
        for damage, share in after(1 + event.injury_rolls):
            down += chance * share * (damage >= stamina)
            expected += chance * share * damage
    return Prospects(injuries, events, down, deed, expected)
