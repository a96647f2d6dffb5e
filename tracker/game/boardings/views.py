"""Boardings and their odds as people read them."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Literal

from tracker.errors import Refusal
from tracker.game.boardings.events import pool_faces
from tracker.game.boardings.queries import BoardingJson, BoardOddsJson, RoundJson
from tracker.game.ships.queries import ShipJson
from tracker.presentation.columns import Ask, Column, Listing, Page, Row, Writer, follows, shows
from tracker.presentation.suggestions import suggest
from tracker.queries.views.phrases import STAND_IN, marked
from tracker.rules.rulebook import MARK
from tracker.rules.terms import percent
from tracker.support.text import listed, plural

_BAR = 40
_WORTH_A_BAR = 0.005
_SIDES: tuple[Literal["attacker", "defender"], ...] = ("attacker", "defender")


BOARDINGS = Listing(
    query="board list",
    columns=(
        Column("id", "No.", "number"),
        Column("date", "When", "date"),
        Column("attacker", "Attacker", link=lambda fight: Page("boarding", fight["id"])),
        Column("defender", "Defender"),
        Column("rounds", "Rounds", "count", lambda fight: len(fight["rounds"])),
        Column("result", "Result", "term"),
    ),
    empty="There has been no boarding yet.",
    chronological=True,
)


def _ending(fight: BoardingJson) -> str:
    attacker, defender = fight["attacker"], fight["defender"]
    return {
        "attacker-won": f"{attacker} captured {defender}",
        "defender-won": f"{defender} captured {attacker}",
        "called-off": "Called off",
        "open": "Still open",
    }[fight["result"]]


def _loss(fight: BoardingJson, fought: RoundJson) -> str:
    lost = fought["lost"]
    if lost is None:
        return "none: a tie"
    loser = fight["defender"] if fought["winner"] == "attacker" else fight["attacker"]
    if not lost:
        return f"{loser}, her colours"
    losses = ["a mast"] if lost == "mast" else list(lost)
    if fought["further_mast"]:
        losses.append("a further mast")
    return f"{loser}, {listed(losses)}"


@shows("board show", page=lambda fight, _: Page("boarding", fight["id"]))
def boarding(out: Writer, fight: BoardingJson) -> None:
    out.say(f"Boarding {fight['id']}: {fight['attacker']} boards {fight['defender']}", "title")
    columns = (
        Column("round", "Round", "number"),
        Column("entry", "Entry", words=lambda r: f"#{r['entry']}"),
        Column("attacker", fight["attacker"], words=lambda r: pool_faces(r["attacker"], r["pair"])),
        Column("defender", fight["defender"], words=lambda r: pool_faces(r["defender"], r["pair"])),
        Column("loss", "Loss"),
    )
    rounds = [{**r, "round": n, "loss": _loss(fight, r)} for n, r in enumerate(fight["rounds"], 1)]
    out.listing(Listing(columns), rounds)
    if dice := fight["dice"]:
        out.say(f"{_ending(fight)}: {dice['attacker']} dice against {dice['defender']}.")
    else:
        out.say(f"{_ending(fight)}.")


def _bars(out: Writer, title: str, rows: Iterable[tuple[str, float | str]]) -> None:
    out.heading(title)
    for label, chance in rows:
        bar = "█" * round(float(Fraction(chance)) * (_BAR + out.width - 80))
        out.say(f"  {label[:28]:<28} {percent(chance):>6} {bar}".rstrip())


@shows("odds board")
def chances(out: Writer, odds: BoardOddsJson) -> None:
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
        losses = list(enumerate(odds["losses"][side]))
        mean = sum(lost * chance for lost, chance in losses)
        rows = [(str(n or "none"), c) for n, c in losses if c >= _WORTH_A_BAR]
        _bars(out, f"Masts and people that {names[side]} loses: {mean:.1f} on average", rows)
    out.gap()
    leftover = marked(odds["leftover_dice"], stand_in=odds["stand_in"])
    out.say(f"With the default losses, and leftover dice counted as a {leftover}.", "quiet")
    for note in odds["notes"]:
        out.say(note)
    if any(MARK in note for note in odds["notes"]):
        out.tip(STAND_IN)


@follows("board start")
def opening(out: Writer, ask: Ask, recorded: Row) -> None:
    fight: BoardingJson = ask("board show", boarding=f"#{recorded['entry']}")
    if fight["result"] != "open":
        return
    with suppress(Refusal):  # too many dice to count
        odds = ask("odds board", attacker=fight["attacker"], defender=fight["defender"])
        first, last = percent(odds["round"]["attacker"]), percent(odds["capture"]["attacker"])
        out.entry(
            None, [f"Odds for {odds['attacker']}: {first} to win a round, {last} to capture."]
        )
    ships: list[ShipJson] = [ask("ship show", ship=fight[side], recent=0) for side in _SIDES]
    if manned := [
        f"{ship['name']}'s {plural(ship['hands'], 'hand')}" for ship in ships if ship["hands"]
    ]:
        out.entry(None, [f"Hands roll no dice in a boarding ({listed(manned)})."], "quiet")
    played = [ship for ship in ships if any(one["player"] for one in ship["company"])]
    parties = played or [ship for ship in ships if ship["hands"]][:1]
    if unasked := [ship for ship in parties if not ship["action"]]:
        out.entry(None, ["For what befalls each character, take their attitudes now:"], "quiet")
        for ship in unasked:
            out.command(suggest("action start", ship["name"]), indent=7)
