"""Boardings and actions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render.words import facts, when
from tracker.game.boardings.events import pool_faces
from tracker.rules.rulebook import NOTHING
from tracker.rules.terms import term
from tracker.support.text import listed

if TYPE_CHECKING:
    from tracker.game.actions.queries import ActionJson, RollJson, SpecialEventJson
    from tracker.game.boardings.queries import BoardingJson, RoundJson

_DUE = {
    "outcome": "the outcome",
    "injury": "an injury roll",
    "event": "an event roll",
    "resolve": "the event's result",
}


def ending(fight: BoardingJson) -> str:
    attacker, defender = fight["attacker"], fight["defender"]
    return {
        "attacker-won": f"{attacker} captured {defender}",
        "defender-won": f"{defender} captured {attacker}",
        "called-off": "Called off",
        "open": "Still open",
    }[fight["result"]]


def loss(fight: BoardingJson, fought: RoundJson) -> str:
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


def boarding(out: Out, fight: BoardingJson) -> None:
    out.say(f"Boarding {fight['id']}: {fight['attacker']} boards {fight['defender']}", "title")
    rows = [
        (
            n,
            f"#{r['entry']}",
            pool_faces(r["attacker"], r["pair"]),
            pool_faces(r["defender"], r["pair"]),
            loss(fight, r),
        )
        for n, r in enumerate(fight["rounds"], 1)
    ]
    if rows:
        names = fight["attacker"].lstrip(">"), fight["defender"].lstrip(">")
        out.table((">Round", "Entry", *names, "Loss"), rows)
    if dice := fight["dice"]:
        out.say(f"{ending(fight)}: {dice['attacker']} dice against {dice['defender']}.")
    else:
        out.say(f"{ending(fight)}.")


def boardings(out: Out, fights: list[BoardingJson]) -> None:
    rows = (
        (
            f["id"],
            when(f),
            f["attacker"],
            f["defender"],
            len(f["rounds"]),
            f["result"].replace("-", " "),
        )
        for f in fights
    )
    headings = ">No.", "When", "Attacker", "Defender", ">Rounds", "Result"
    if fights:
        out.table(headings, rows)
    else:
        out.say("There has been no boarding yet.")


def event_words(event: SpecialEventJson) -> str:
    if event["kind"] == NOTHING:
        return "no event"
    return facts(
        term(event["kind"]),
        event["feat"],
        event["foe"] and f"against {event['foe']}",
        event["result"],
    )


def action(out: Out, found: ActionJson) -> None:
    against = f" against {found['enemy']}" if found["enemy"] else ""
    out.say(f"Action {found['id']}: {found['ship']}{against}", "title")
    out.say(
        facts(
            found["outcome"] or "outcome not yet known", "open" if found["open"] else "over"
        ).capitalize()
    )
    for part in found["party"]:
        stance = facts(part["attitude"], part["duty"] != NOTHING and term(part["duty"]))
        out.heading(f"{part['name']} ({stance})")
        rows: list[tuple[str, RollJson, str]] = [
            (
                "Injury",
                roll,
                f"{term(roll['kind'])}, {roll['damage']} damage" if roll["damage"] else "unhurt",
            )
            for roll in part["injuries"]
        ]
        if part["event"]:
            rows.insert(1, ("Event", part["event"], event_words(part["event"])))
        for label, roll, outcome in rows:
            out.say(roll["sum"], lead=f"  {label:<8}", lead_style="quiet")
            out.say(outcome, lead=" " * 10)
        if part["due"] or part["lapsed"]:
            out.say(
                f"Due: {_DUE[part['due']]}" if part["due"] else "The rest lapsed.", "warning", "  "
            )


def actions(out: Out, found: list[ActionJson]) -> None:
    rows = (
        (
            a["id"],
            when(a),
            a["ship"],
            a["enemy"],
            len(a["party"]),
            facts(a["outcome"], a["open"] and "open"),
        )
        for a in found
    )
    headings = ">No.", "When", "Ship", "Enemy", ">Party", "Outcome"
    if found:
        out.table(headings, rows)
    else:
        out.say("There has been no action yet.")
