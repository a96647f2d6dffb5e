"""A game session told again."""

from __future__ import annotations

from typing import TYPE_CHECKING

import typer

from tracker.cli.output import Out
from tracker.cli.render.words import facts
from tracker.rules.terms import share_words
from tracker.support.text import plural

if TYPE_CHECKING:
    from tracker.queries.replay import CharacterState, FrameJson, ShipState

_BACK = ("b", "p", "h", "k", "\x7f", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\xe0H")


def _state(out: Out, who: ShipState | CharacterState) -> str:
    if who["kind"] == "ship":
        status = who["status"] != "afloat" and who["status"]
        chest = who["chest"] and f"chest {out.money(who['chest'])}"
        held = facts(plural(who["masts"], "mast"), f"{len(who['crew'])} aboard", status, chest)
    else:
        held = facts(
            f"{who['hp']} hp",
            who["status"] != "active" and who["status"],
            who["purse"] and f"purse {out.money(who['purse'])}",
            who["deeds_pending"] and f"{plural(who['deeds_pending'], 'deed')} pending",
            who["unpaid_shares"] != "0"
            and f"{share_words(who['unpaid_shares'], 'extra share')} unpaid",
        )
    return f"{who['name']}: {held}"


def _frame(out: Out, frame: FrameJson) -> None:
    out.entry(frame["entry"], frame["lines"])
    for who in frame["state"]:
        out.say(_state(out, who), "quiet", "     > ", "quiet")


def whole(out: Out, frames: list[FrameJson]) -> None:
    for frame in frames:
        _frame(out, frame)


def stepwise(out: Out, frames: list[FrameJson]) -> None:
    out.say("Space or right goes forward, b or left goes back, q stops.", "quiet")
    index = 0
    while index < len(frames):
        out.heading(f"{index + 1} of {len(frames)}")
        _frame(out, frames[index])
        key = typer.getchar()
        if key in ("q", "Q", "\x1b"):
            return
        index = max(0, index - 1) if key in _BACK else index + 1
