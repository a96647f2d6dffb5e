"""Ships and their crew pieces."""

from typing import Annotated

from tracker.cli.frame import asks, records
from tracker.cli.options import (
    Abilities,
    All,
    Card,
    Cards,
    CardSet,
    Cause,
    Ship,
    argument,
    option,
    switch,
)
from tracker.cli.signed import signed_option

Target = Annotated[str, argument("TARGET", "The ship attacked.")]
NewName = Annotated[str | None, argument("NAME", "With --card, the card's name by default.")]
Faction = Annotated[str | None, option("TEXT", "Such as Pirate or Spanish; none clears it.")]
Hands = Annotated[int | None, option("N", "Nameless hands, who share but do not board.")]
Dice = Annotated[str | None, option("D", "The dice rolled, for the record.")]


@records(
    "ship add Zephyr --masts 1 --faction Pirate --crew Oarsman --ability extra-die",
    'ship add --card "Sea Wasp" --cards cards.csv',
)
def ship_add(
    name: NewName = None,
    masts: Annotated[int | None, option("N", "Required without --card.")] = None,
    faction: Faction = None,
    crew: Annotated[list[str] | None, option("NAME", "A crew piece; repeat for several.")] = None,
    hands: Hands = None,
    ability: Abilities = None,
    card: Card = None,
    set: CardSet = None,
    cards: Cards = None,
) -> None:
    """Enter a ship in the books."""


@records('ship edit "El Leon" --name Fortune --hands 20', "ship edit Zephyr --hands +5")
def ship_edit(
    ship: Ship,
    name: Annotated[str | None, option("TEXT", "Her new name.")] = None,
    faction: Faction = None,
    hands: Annotated[str | None, signed_option("Her number of nameless hands.")] = None,
    masts: Annotated[str | None, signed_option("Her full number; lost masts stay lost.")] = None,
    ability: Abilities = None,
) -> None:
    """Change a ship. Abilities given replace hers; --ability none clears them."""


@records('ship ram Zephyr "El Leon" --dice 2', 'ship ram Zephyr "El Leon" --masts 1 --no-pin')
def ship_ram(
    ship: Ship,
    target: Target,
    dice: Dice = None,
    masts: Annotated[int | None, option("N", "Masts that the target loses.")] = None,
    no_pin: Annotated[bool, switch("--no-pin", "The rammer is not pinned.")] = False,
) -> None:
    """Record a ram. It pins the rammer."""


@records('ship shoot Zephyr "El Leon" --dice 5,2 --hits 1')
def ship_shoot(
    ship: Ship,
    target: Target,
    dice: Dice = None,
    hits: Annotated[int | None, option("N", "Default: none.")] = None,
) -> None:
    """Record shots. Each hit takes a mast; a hit on a derelict sinks her."""


@records('ship casualty "El Leon" --crew Explorer --cause "killed by Hawkins"')
def ship_casualty(
    ship: Ship,
    masts: Annotated[int | None, option("N", "Masts lost.")] = None,
    crew: Annotated[list[str] | None, option("NAME", "Someone lost; repeat for several.")] = None,
    hands: Annotated[int | None, option("N", "Hands lost.")] = None,
    cause: Cause = None,
) -> None:
    """Record any other loss of masts, crew or hands."""


@records('ship move "El Leon"')
def ship_move(ship: Ship) -> None:
    """Move a ship. It frees her rammers, and calls off her boarding."""


@records("ship repair Zephyr --masts 2")
def ship_repair(
    ship: Ship, masts: Annotated[int | None, option("N", "Default: 1.")] = None
) -> None:
    """Put lost masts back."""


@records('ship capture "El Leon" --by Zephyr')
def ship_capture(ship: Ship, by: Annotated[str, option("SHIP", "Her captor.")]) -> None:
    """Record a capture or surrender, with no dice."""


@records('ship sink "El Leon"')
def ship_sink(ship: Ship) -> None:
    """Record a sinking."""


@asks("ships.ship", "ship show Zephyr", "ship show Zephyr --at 12", recent=6)
def ship_show(ship: Ship, all: All = False) -> None:
    """A ship's state, company and boardings."""


@asks("ships.ships", "ship list", recent=0)
def ship_list() -> None:
    """List the ships."""


@records("crew add Zephyr Musketeer --ability extra-die", "crew add Zephyr --card Helmsman")
def crew_add(
    ship: Ship,
    name: NewName = None,
    ability: Abilities = None,
    card: Card = None,
    set: CardSet = None,
    cards: Cards = None,
) -> None:
    """Put a crew piece aboard."""


@records('crew move Zephyr Oarsman --to "El Leon"')
def crew_move(
    ship: Ship,
    name: Annotated[str, argument("NAME", "Who moves.")],
    to: Annotated[str, option("SHIP", "Where to.")],
) -> None:
    """Move someone to another ship."""
