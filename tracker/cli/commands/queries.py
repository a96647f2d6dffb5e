"""A query as a command: ask it and show its view. A few do more than that."""

import os
from typing import Any

import typer

from tracker.cli.calls import Args
from tracker.cli.commands import Offered, extended, handles
from tracker.cli.output import Out, Packed
from tracker.cli.terminal import Terminal
from tracker.engine.inputs import Declaration, Input, switch
from tracker.game.boardings.queries import board_odds, is_numbers
from tracker.presentation.columns import Listing
from tracker.queries.catalogue import QUERIES
from tracker.queries.views import options_for, view_for
from tracker.services.declarations import OUTPUT

LATEST, LATEST_JSON = 20, 200
_BACK = ("b", "p", "h", "k", "\x7f", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\xe0H")


def _query(name: str, *more: Input) -> Declaration:
    declaration = QUERIES[name].declaration
    return extended(declaration, *more, *options_for(declaration))


def _show(terminal: Terminal, name: str, answer: Any) -> None:
    """An answer with no view is shown as JSON."""
    terminal.show(answer, lambda out, _: (view_for(name) or Out.json)(out, answer))


def offer_query(name: str) -> Offered:
    """The command of any query that has no body of its own below."""
    recent, view = QUERIES[name].recent, view_for(name)
    rest = "The whole history, not only the latest." if recent else ""
    if isinstance(view, Listing) and view.gone:
        rest = f"All the {view.gone.words} too, not only the latest."

    def ask(terminal: Terminal, name: str, args: Args) -> None:
        terminal.out.everyone = bool(rest and args.pop("all"))
        whole = terminal.json or (recent and terminal.out.everyone)
        _show(terminal, name, terminal.campaign.ask(name, recent=None if whole else recent, **args))

    return Offered(_query(name, switch("all", rest)) if rest else _query(name), ask)


@handles(_query("log"))
def log(terminal: Terminal, limit: str | None, **args: Any) -> None:
    if limit is not None:
        most = int(limit)
    elif args["session"]:
        most = 0
    else:
        most = LATEST_JSON if terminal.json else LATEST
    found = terminal.campaign.ask("log", limit=most, **args)
    _show(terminal, "log", found)
    if limit is None and len(found) == most > 0 and found[0]["entry"] != 1:
        terminal.out.remark(
            f"These are the last {most}. For more, add --limit N, or --limit 0 for all.",
            terminal.json,
        )


def _stepwise(out: Out, frames: Packed) -> None:
    from tracker.queries.views.history import replay_frame

    out.say("Space or right goes forward, b or left goes back, q stops.", "quiet")
    index = 0
    while index < len(frames):
        out.heading(f"{index + 1} of {len(frames)}")
        replay_frame(out, frames[index])
        key = typer.getchar()
        if key in ("q", "Q", "\x1b"):
            return
        index = max(0, index - 1) if key in _BACK else index + 1


@handles(_query("replay", switch("step", "Go forward and back by key.")))
def replay(terminal: Terminal, step: bool, **args: Any) -> None:
    frames = terminal.campaign.ask_into(Packed, "replay", **args)
    if step and terminal.interactive:
        _stepwise(terminal.out, frames)
    else:
        _show(terminal, "replay", frames)


@handles(_query("odds board"))
def odds_board(terminal: Terminal, **args: Any) -> None:
    """Two sides given as numbers need no campaign."""
    attacker, defender = args["attacker"], args["defender"]
    if is_numbers(attacker) and is_numbers(defender) and not os.path.lexists(terminal.path):
        answer = board_odds(None, attacker, defender, args["leftover_dice"])
    else:
        answer = terminal.campaign.ask("odds board", **args)
    _show(terminal, "odds board", answer)


@handles(_query("rules export", OUTPUT))
def rules_export(terminal: Terminal, output: str | None, **options: Any) -> None:
    from tracker.cli.piped import deliver

    answer = terminal.campaign.ask("rules export", **options)
    deliver(terminal, [answer["toml"]], output, lambda: answer)
