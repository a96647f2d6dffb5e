"""A query as a command: ask it and show its view. A few do more than that."""

import os
from typing import Any

from tracker.cli.calls import Args
from tracker.cli.commands import OUTPUT, Offered, extended, handles
from tracker.cli.packed import Packed
from tracker.cli.terminal import Terminal
from tracker.cli.views import view_for
from tracker.engine.inputs import Declaration, Input, switch
from tracker.game.boardings.queries import board_odds, is_numbers
from tracker.queries.catalogue import QUERIES
from tracker.queries.options import AT, QUERY_OPTIONS

LATEST, LATEST_JSON = 20, 200


def _query(name: str, *more: Input) -> Declaration:
    return extended(QUERIES[name].declaration, *more, *QUERY_OPTIONS)


def _ask(terminal: Terminal, name: str, args: Args) -> None:
    recent = QUERIES[name].recent
    wants_all = bool(recent) and args.pop("all")
    answer = terminal.campaign.ask(
        name, recent=None if wants_all or terminal.json else recent, **args
    )
    terminal.show(answer, view_for(name))


def offer_query(name: str) -> Offered:
    """The command of any query that has no body of its own below."""
    whole = switch("all", "The whole history, not only the latest.")
    return Offered(_query(name, whole) if QUERIES[name].recent else _query(name), _ask)


@handles(_query("log"))
def log(terminal: Terminal, limit: str | None, **args: Any) -> None:
    if limit is not None:
        most = int(limit)
    elif args["session"]:
        most = 0
    else:
        most = LATEST_JSON if terminal.json else LATEST
    found = terminal.campaign.ask("log", limit=most, **args)
    terminal.show(found, view_for("log"))
    if limit is None and len(found) == most > 0 and found[0]["entry"] != 1:
        terminal.out.remark(
            f"These are the last {most}. For more, add --limit N, or --limit 0 for all.",
            terminal.json,
        )


@handles(_query("replay", switch("step", "Go forward and back by key.")))
def replay(terminal: Terminal, step: bool, **args: Any) -> None:
    from tracker.cli.render.replay import stepwise

    view = stepwise if step and terminal.interactive else view_for("replay")
    terminal.show(terminal.campaign._ask("replay", _collect=Packed, **args), view)


def _roll_call(name: str, gone: str) -> None:
    @handles(_query(name, switch("all", f"All the {gone} too, not only the latest.")))
    def listing(terminal: Terminal, all: bool, **args: Any) -> None:
        from tracker.cli.render.roll_calls import in_play_first

        found = terminal.campaign.ask(name, recent=None if terminal.json else 0, **args)
        rows = found if terminal.json else in_play_first(found, everyone=all)
        terminal.show(rows, view_for(name))
        if left_out := len(found) - len(rows):
            terminal.out.say(f"And {left_out:,} more {gone}. For them, add --all.", "quiet")


_roll_call("ship list", "sunk or sold")
_roll_call("character list", "dead")


# Its arguments are the points, so it has no use for --at.
@handles(extended(QUERIES["diff"].declaration, *(each for each in QUERY_OPTIONS if each is not AT)))
def diff(terminal: Terminal, **args: Any) -> None:
    terminal.show(terminal.campaign.ask("diff", **args), view_for("diff"))


@handles(_query("odds board"))
def odds_board(terminal: Terminal, **args: Any) -> None:
    """Two sides given as numbers need no campaign."""
    attacker, defender = args["attacker"], args["defender"]
    if is_numbers(attacker) and is_numbers(defender) and not os.path.lexists(terminal.path):
        answer = board_odds(None, attacker, defender, args["leftover_dice"])
    else:
        answer = terminal.campaign.ask("odds board", **args)
    terminal.show(answer, view_for("odds board"))


@handles(_query("rules export", OUTPUT))
def rules_export(terminal: Terminal, output: str | None, **options: Any) -> None:
    from tracker.cli.delivery import deliver

    answer = terminal.campaign.ask("rules export", **options)
    deliver(terminal, [answer["toml"]], output, lambda: answer)
