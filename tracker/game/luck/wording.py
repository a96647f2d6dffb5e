"""Luck in plain words, for the terminal and the pages alike."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from tracker.support.text import plural

Roller = Mapping[str, Any]  # as `luck` answers
R = TypeVar("R", bound=Roller)

MOST_ROLLERS = 12
_FEW, _MOST_BARS = 6, 20  # the sides of a die that is always drawn, and of one that ever is
VERDICTS = {"too-few": "Too few to tell", "fair": "Fair", "uneven": "Uneven"}
NO_PROOF = "Uneven dice prove nothing about anyone: a worn die, or plain chance, can do it."
_OUTCOMES = {
    "damage": "Damage taken",
    "deed_chances": "Chances at a deed",
    "boardings": "Boardings won",
    "rounds": "Rounds won",
}


class Outcome(NamedTuple):
    label: str
    got: int
    expected: float
    aside: str  # what the choice of attitudes did to the odds, if anything


def featured(rollers: Sequence[R]) -> list[R]:
    """A long campaign has met hundreds of ships. An uneven roller is never left out."""
    return [
        each for n, each in enumerate(rollers) if n < MOST_ROLLERS or each["verdict"] == "uneven"
    ]


def figure(number: float) -> str:
    return f"{number:.2f}" if 0 < number < 0.1 else f"{number:,.1f}"


def outcomes(roller: Roller) -> Iterator[Outcome]:
    for key, label in _OUTCOMES.items():
        got, expected = roller[key]["got"], roller[key]["expected"]
        at_average = figure(roller["at_average"].get(key, expected))
        aside = "" if at_average == figure(expected) else f"{at_average} with an average attitude"
        if got or expected or aside:
            yield Outcome(label, got, expected, aside)


def _is_listed(die: Mapping[str, Any]) -> bool:
    """A few throws are quicker to read than so many empty bars."""
    return bool(die["count"] <= _FEW < die["sides"])


def is_drawn(die: Mapping[str, Any], in_full: bool) -> bool:
    return not _is_listed(die) and die["sides"] <= (_MOST_BARS if in_full else _FEW)


def die_title(die: Mapping[str, Any]) -> str:
    how = "typed" if die["typed"] else "rolled by the tracker"
    title = f"d{die['sides']}, {how}: {plural(die['count'], 'throw')}"
    if _is_listed(die):
        thrown = (str(face) for face, count in enumerate(die["faces"], 1) for _ in range(count))
        title += f" ({', '.join(thrown)})"
    return title


def left_out(roller: Roller) -> Iterator[str]:
    if totals := roller["totals"]:
        yield f"Left out of the test: {plural(totals, 'total')} typed without dice."
    if taken_back := roller["taken_back"]:
        yield f"Not counted: {plural(taken_back, 'roll')} taken back and thrown again."
