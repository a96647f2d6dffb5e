"""Purses and extra shares over the story, as stepped lines. Floats here only place pixels."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor, log10
from typing import Any, Literal, NotRequired, TypedDict

from tracker.queries.replay import CharacterState, FrameJson
from tracker.rules.coins import Currency, mixed_number

LEFT, RIGHT, TOP, BOTTOM = 52, 410, 12, 196
MOST_LINES, MOST_TICKS = 8, 8


class Line(TypedDict):
    name: str
    last: str
    path: str
    pen: NotRequired[int]  # given once both charts are drawn


class Chart(TypedDict):
    title: str
    lines: list[Line]
    left_out: int
    levels: list[tuple[float, str]]
    sessions: list[tuple[float, int]]


def _ticks(low: float, high: float) -> list[float]:
    span = max(high - low, 1)
    size = 10 ** floor(log10(span / 4))
    step = next(size * n for n in (1, 2, 5, 10) if span / (size * n) <= 5)
    return [n * step for n in range(floor(low / step), ceil(max(high, low + 1) / step) + 1)]


def _label(value: float) -> str:
    for size, suffix in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**4, "k")):
        if abs(value) >= size:
            return f"{value / (1_000 if suffix == 'k' else size):g}{suffix}"
    return f"{value:,g}"


def _chart(
    story: list[FrameJson],
    title: str,
    field: Literal["purse", "extra_shares"],
    unit: int,
    spell: Callable[[Any], str],
) -> Chart | None:
    series: dict[object, list[tuple[int, float]]] = {}
    people: dict[object, CharacterState] = {}
    for index, frame in enumerate(story):
        for who in (who for who in frame["state"] if who["kind"] == "character"):
            people[who["id"]] = who
            points, value = series.setdefault(who["id"], []), float(Fraction(who[field]) / unit)
            if not points or points[-1][1] != value:
                points.append((index, value))
    moved = [id for id, points in series.items() if any(value for _, value in points)]
    moved.sort(key=lambda id: (not people[id]["player"], -max(value for _, value in series[id])))
    if not moved:
        return None
    values = [value for id in moved[:MOST_LINES] for _, value in series[id]]
    ticks = _ticks(min(0, *values), max(0, *values))

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / len(story), 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    def line(id: object) -> Line:
        (first, start), *rest = series[id]
        path = f"M{x(first)} {y(start)}" + "".join(f"H{x(i)}V{y(value)}" for i, value in rest)
        return {
            "name": people[id]["name"],
            "last": spell(people[id][field]),
            "path": f"{path}H{RIGHT}",
        }

    starts = {f["session"]: i for i, f in reversed(list(enumerate(story))) if f["session"]}
    sessions = sorted(starts.items(), key=lambda item: item[1])
    return {
        "title": title,
        "lines": [line(id) for id in moved[:MOST_LINES]],
        "left_out": len(moved[MOST_LINES:]),
        "levels": [(y(tick), _label(tick)) for tick in ticks],
        "sessions": [(x(i), n) for n, i in sessions[:: ceil(len(sessions) / MOST_TICKS) or 1]],
    }


def charts(story: list[FrameJson], currency: Currency) -> list[Chart]:
    both = (
        _chart(story, f"Purses, in {currency.coins[0]}", "purse", currency.unit, currency.brief),
        _chart(story, "Extra shares earned", "extra_shares", 1, mixed_number),
    )
    drawn = list(filter(None, both))
    pens: dict[str, int] = {}  # so that a character has the same line in both
    for chart in drawn:
        free = [
            n for n in range(MOST_LINES) if n not in (pens.get(x["name"]) for x in chart["lines"])
        ]
        for line in chart["lines"]:
            line["pen"] = pens[line["name"]] if line["name"] in pens else free.pop(0)
            pens[line["name"]] = line["pen"]
    return drawn
