"""Boardings."""

from functools import partial
from typing import Annotated

from tracker.cli.frame import CONSENT, asks, records, runs
from tracker.cli.options import Seed, argument, option
from tracker.cli.terminal import Terminal

Which = Annotated[str | None, argument("SHIP", "Needed when several boardings are open.")]


@records('board start Zephyr "El Leon"')
def board_start(
    attacker: Annotated[str, argument("ATTACKER", "The ship that boards.")],
    defender: Annotated[str, argument("DEFENDER", "The ship boarded.")],
) -> None:
    """Start a boarding."""


@records("board roll --attacker 6311 --defender 433", "board roll Zephyr --lose Oarsman")
def board_roll(
    ship: Which = None,
    attacker: Annotated[str | None, option("DICE", "Like 6,3,1,1 or 6311.")] = None,
    defender: Annotated[str | None, option("DICE", "Dice not typed are rolled.")] = None,
    lose: Annotated[str | None, option("mast|NAME", "What the loser gives up.")] = None,
    seed: Seed = None,
) -> None:
    """Fight one round."""


@runs("board run", "board run Zephyr --seed 7")
def board_run(terminal: Terminal, ship: Which = None, seed: Seed = None) -> None:
    """Roll rounds until it ends or must wait. Losses are the default ones."""
    from tracker.cli.autoplay import fight_out

    fight_out(terminal, ship, seed)


@runs("board lose mast", "board lose Zephyr Oarsman", flags=CONSENT)
def board_lose(
    terminal: Terminal,
    first: Annotated[str, argument("SHIP", "Needed when several are open; else the loss.")],
    second: Annotated[str | None, argument("mast|NAME", "What is given up instead.")] = None,
    **consent: bool,
) -> None:
    """Choose the latest round's loss again. The dice stay."""
    from tracker.cli.correcting import submit

    loss, ship = (first, None) if second is None else (second, first)
    make = partial(terminal.campaign.choose_loss, loss, ship)
    submit(terminal, make, **consent)


@records("board call-off")
def board_call_off(ship: Which = None) -> None:
    """The attacker moves away, unless she is pinned."""


@asks("fights.boarding", "board show", "board show 9")
def board_show(
    boarding: Annotated[str | None, argument("N|SHIP", "Default: the latest.")] = None,
) -> None:
    """A boarding, round by round."""


@asks("fights.boardings", "board list")
def board_list() -> None:
    """List the boardings."""
