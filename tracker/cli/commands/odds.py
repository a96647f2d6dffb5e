"""Exact odds."""

import os
from typing import Annotated, Any

from tracker.cli.frame import WHEN, asks, runs
from tracker.cli.options import Character, argument, option
from tracker.cli.terminal import Terminal


@runs('odds board Zephyr "El Leon"', "odds board 3+1 3 --leftover-dice win", flags=WHEN)
def odds_board(
    terminal: Terminal,
    attacker: Annotated[str, argument("ATTACKER", "A ship, or masts and crew + extra dice: 3+1.")],
    defender: Annotated[str, argument("DEFENDER", "The same.")],
    leftover_dice: Annotated[str | None, option("tie|win", "Default: the campaign's rule.")] = None,
    **when: Any,
) -> None:
    """The next round, the capture and the likely losses."""
    from tracker.cli.render import odds
    from tracker.queries.odds import board, is_numbers

    sides: dict[str, Any] = {
        "attacker": attacker,
        "defender": defender,
        "leftover_dice": leftover_dice,
    }
    if is_numbers(attacker) and is_numbers(defender) and not os.path.lexists(terminal.path):
        terminal.show(board(None, **sides), odds.board)
    else:
        terminal.show(terminal.campaign.ask("odds board", **sides, **when), odds.board)


@asks("odds.action", "odds action Anne --outcome victory")
def odds_action(
    character: Character,
    outcome: Annotated[str, option("OUTCOME", "victory, draw or defeat.")],
    duty: Annotated[str | None, option("DUTY", "Default: their usual one.")] = None,
) -> None:
    """What each attitude risks and stands to gain."""
