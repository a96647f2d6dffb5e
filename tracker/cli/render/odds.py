"""Odds, drawn as bars."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from tracker.cli.output import Out
from tracker.cli.render.words import marked, stand_in_note
from tracker.presentation.suggestions import shell_line, suggest
from tracker.rules.rulebook import MARK, NOTHING
from tracker.rules.terms import percent, term
from tracker.support.text import listed, plural

if TYPE_CHECKING:
    from tracker.game.actions.queries import ActionOddsJson
    from tracker.game.boardings.queries import BoardOddsJson
    from tracker.game.ships.queries import ShipJson

_BAR = 40
_WORTH_A_BAR = 0.005
_SIDES: tuple[Literal["attacker", "defender"], ...] = ("attacker", "defender")


def _bars(out: Out, title: str, rows: Iterable[tuple[str, float | str]]) -> None:
    out.heading(title)
    for label, chance in rows:
        bar = "█" * round(float(Fraction(chance)) * (_BAR + out.width - 80))
        out.say(f"  {label[:28]:<28} {percent(chance):>6} {bar}".rstrip())


def board(out: Out, odds: BoardOddsJson) -> None:
    names = {s: s.capitalize() if odds[s][0].isdigit() else odds[s] for s in _SIDES}
    out.say(
        " against ".join(f"{names[s]} ({plural(odds['dice'][s], 'die', 'dice')})" for s in _SIDES),
        "title",
    )
    next_round = [
        (f"{names['attacker']} wins", odds["round"]["attacker"]),
        ("A tie", odds["round"]["tie"]),
        (f"{names['defender']} wins", odds["round"]["defender"]),
    ]
    _bars(out, "The next round", next_round)
    _bars(out, "Fought to the end", [(f"{names[s]} captures", odds["capture"][s]) for s in _SIDES])
    for side in _SIDES:
        chances = list(enumerate(odds["losses"][side]))
        mean = sum(lost * chance for lost, chance in chances)
        rows = [(str(n or "none"), c) for n, c in chances if c >= _WORTH_A_BAR]
        _bars(out, f"Masts and people that {names[side]} loses: {mean:.1f} on average", rows)
    out.gap()
    leftover = marked(odds["leftover_dice"], stand_in=odds["stand_in"])
    out.say(f"With the default losses, and leftover dice counted as a {leftover}.", "quiet")
    for note in odds["notes"]:
        out.say(note)
    if any(MARK in note for note in odds["notes"]):
        out.say(stand_in_note(out), "quiet")


def opening(out: Out, odds: BoardOddsJson | None, ships: list[ShipJson]) -> None:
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
    parties = played or [ship for ship in ships if ship["hands"]][:1]
    if unasked := [ship for ship in parties if not ship["action"]]:
        out.entry(None, ["For what befalls each character, take their attitudes now:"], "quiet")
        for ship in unasked:
            out.command(shell_line(suggest("action start", ship["name"]), out.prefix), indent=7)


def _chances(columns: list[dict[str, str]], quiet_row: str) -> list[list[str]]:
    """A row for each result of a roll, with its chance under each attitude."""
    rows = []
    for name in columns[0]:
        label = quiet_row if name == NOTHING else term(name)
        rows.append([f"  {label}", *(percent(column[name]) for column in columns)])
    return rows


def action(out: Out, odds: ActionOddsJson) -> None:
    duty = "" if odds["duty"] == NOTHING else f", {term(odds['duty'])}"
    who = f"{odds['name']} ({term(odds['rank'])}{duty}, {odds['hp']} hit points)"
    out.say(f"{who} in a {odds['outcome']}", "title")
    columns = list(odds["attitudes"].values())
    rows = [["First injury roll"]]
    rows += _chances([column["injuries"] for column in columns], quiet_row="unhurt")
    rows.append(["Event roll"])
    rows += _chances([column["events"] for column in columns], quiet_row="no event")
    rows.append(["In all"])
    rows.append(["  goes down", *(percent(c["down"]) for c in columns)])
    rows.append(["  has a shot at a deed", *(percent(c["deed"]) for c in columns)])
    rows.append(
        ["  expected damage", *(f"{float(Fraction(c['expected_damage'])):.1f}" for c in columns)]
    )
    headings = [marked(f">{name}", stand_in=c["stand_in"]) for name, c in odds["attitudes"].items()]
    out.table(["", *headings], rows)
    out.gap()
    out.say("Further injury rolls are counted; blows in a fight played out are not.", "quiet")
    if any(column["stand_in"] for column in columns):
        out.say(stand_in_note(out), "quiet")
