"""Odds, drawn as bars."""

from fractions import Fraction

from tracker.cli.output import Json, Out
from tracker.cli.render.words import STAND_IN
from tracker.rules.rulebook import MARK, NOTHING
from tracker.shell import quote
from tracker.text import listed, plural

_BAR = 40
_WORTH_A_BAR = 0.005
_SIDES = ("attacker", "defender")


def percent(chance: float | str) -> str:
    """Never rounds a possibility to nothing, or a risk to certainty."""
    value = float(Fraction(chance))
    if value in (0, 1):
        return f"{value:.0%}"
    return "<0.1%" if value < 0.0005 else ">99.9%" if value >= 0.9995 else f"{value:.1%}"


def _bars(out: Out, title: str, rows: list[tuple[str, float | str]]) -> None:
    out.heading(title)
    for label, chance in rows:
        bar = "█" * round(float(Fraction(chance)) * (_BAR + out.width - 80))
        out.say(f"  {label[:28]:<28} {percent(chance):>6} {bar}".rstrip())


def board(out: Out, odds: Json) -> None:
    names = {s: s.capitalize() if odds[s][0].isdigit() else odds[s] for s in _SIDES}
    out.say(
        " against ".join(f"{names[s]} ({plural(odds['dice'][s], 'die', 'dice')})" for s in _SIDES),
        "title",
    )
    labels = {s: f"{names[s]} wins" for s in _SIDES} | {"tie": "A tie"}
    _bars(out, "The next round", [(labels[key], chance) for key, chance in odds["round"].items()])
    _bars(out, "Fought to the end", [(f"{names[s]} captures", odds["capture"][s]) for s in _SIDES])
    for side in _SIDES:
        chances = list(enumerate(odds["losses"][side]))
        mean = sum(lost * chance for lost, chance in chances)
        rows: list[tuple[str, float | str]] = [
            (str(n or "none"), c) for n, c in chances if c >= _WORTH_A_BAR
        ]
        _bars(out, f"Masts and people that {names[side]} loses: {mean:.1f} on average", rows)
    out.gap()
    leftover = odds["leftover_dice"] + MARK * odds["stand_in"]
    out.say(f"With the default losses, and leftover dice counted as a {leftover}.", "quiet")


def opening(out: Out, odds: Json | None, ships: list[Json]) -> None:
    """What `board start` adds."""
    if odds:
        first, last = percent(odds["round"]["attacker"]), percent(odds["capture"]["attacker"])
        out.entry(
            None, [f"Odds for {odds['attacker']}: {first} to win a round, {last} to capture."]
        )
    if manned := [
        f"{ship['name']}'s {plural(ship['hands'], 'hand')}" for ship in ships if ship["hands"]
    ]:
        out.entry(None, [f"Hands roll no dice in a boarding ({listed(manned)})."], "quiet")
    played = [ship for ship in ships if any(one["player"] for one in ship["company"])]
    for ship in played or [ship for ship in ships if ship["hands"]][:1]:
        if not ship["action"]:
            out.entry(None, ["For what befalls each character, take their attitudes now:"], "quiet")
            out.command(f"tracker action start {quote(ship['name'])}", indent=7)


def action(out: Out, odds: Json) -> None:
    from tracker.rules.terms import term

    duty = f", {term(odds['duty'])}" * (odds["duty"] != NOTHING)
    who = f"{odds['name']} ({term(odds['rank'])}{duty}, {odds['hp']} hit points)"
    out.say(f"{who} in a {odds['outcome']}", "title")
    columns = list(odds["attitudes"].values())
    rows: list[list[str]] = []
    for key, quiet in (("injuries", "unhurt"), ("events", "no event")):
        rows.append([{"injuries": "First injury roll", "events": "Event roll"}[key]])
        for name in columns[0][key]:
            rows.append(
                [
                    f"  {quiet if name == NOTHING else term(name)}",
                    *(percent(c[key][name]) for c in columns),
                ]
            )
    rows.append(["In all"])
    rows.append(["  goes down", *(percent(c["down"]) for c in columns)])
    rows.append(["  has a shot at a deed", *(percent(c["deed"]) for c in columns)])
    rows.append(
        ["  expected damage", *(f"{float(Fraction(c['expected_damage'])):.1f}" for c in columns)]
    )
    out.table(
        ["", *(f">{name}{MARK * c['stand_in']}" for name, c in odds["attitudes"].items())], rows
    )
    out.gap()
    out.say("Further injury rolls are counted; blows in a fight played out are not.", "quiet")
    if any(column["stand_in"] for column in columns):
        out.say(STAND_IN, "quiet")
