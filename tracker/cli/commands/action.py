"""Actions."""

from typing import Annotated

from tracker.cli.frame import asks, records, runs
from tracker.cli.options import Character, Location, Ransom, Reason, Seed, Ship, argument, option
from tracker.cli.terminal import Terminal

Dice = Annotated[str | None, option("D", "The two dice, like 6,5. Rolled if not typed.")]
Total = Annotated[int | None, option("N", "The total of the two dice, before modifiers.")]
Whose = Annotated[str | None, option("SHIP", "Needed when several actions are open.")]


@records(
    "action start Zephyr --heroic Anne --outcome victory",
    "action start Zephyr --party Anne:heroic:marines --party Hawkins",
)
def action_start(
    ship: Ship,
    heroic: Annotated[list[str] | None, option("CHARACTER", "Repeat for several.")] = None,
    cowardly: Annotated[list[str] | None, option("CHARACTER", "Repeat for several.")] = None,
    party: Annotated[
        list[str] | None,
        option("NAME[:ATTITUDE[:DUTY]]", "Default: the players' characters aboard."),
    ] = None,
    outcome: Annotated[str | None, option("OUTCOME", "victory, draw or defeat, if known.")] = None,
    enemy: Annotated[str | None, option("SHIP", "Whom they fight.")] = None,
) -> None:
    """Start an action, with each character's attitude.

    If the ship is in a boarding, the outcome comes from there when it ends.
    """


@records("action outcome victory")
def action_outcome(
    outcome: Annotated[str, argument("OUTCOME", "victory, draw or defeat.")], ship: Whose = None
) -> None:
    """State the outcome, from the party's side."""


@records(
    "action injury Anne --dice 6,5 --damage-die 3 --location-die 14",
    "action injury Hawkins --total 7",
)
def action_injury(
    character: Character,
    dice: Dice = None,
    total: Total = None,
    damage_die: Annotated[str | None, option("N", "The d6 of a serious wound.")] = None,
    location_die: Annotated[int | None, option("N", "The d20 that places the wound.")] = None,
    location: Location = None,
    seed: Seed = None,
) -> None:
    """Roll for injury."""


@records("action event Anne --dice 5,4")
def action_event(
    character: Character, dice: Dice = None, total: Total = None, seed: Seed = None
) -> None:
    """Roll for a special event."""


@records(
    "action resolve Anne won --damage 2 --feat rigging",
    'action resolve Anne subdued --foe "Don Diego" --foe-hp 4/12 --ransom 500',
)
def action_resolve(
    character: Character,
    result: Annotated[str, argument("won|lost|captured|subdued", "How it came out.")],
    damage: Annotated[int | None, option("N", "Damage taken in the fight.")] = None,
    location: Location = None,
    feat: Annotated[
        str | None, option("rigging|magazine|ungrapple", "For a heroic action.")
    ] = None,
    foe: Annotated[str | None, option("NAME", "Whom they fought.")] = None,
    foe_hp: Annotated[str | None, option("LEFT/MAX", "An officer's hit points.")] = None,
    ransom: Ransom = None,
    by: Annotated[str | None, option("WHO", "The captor, or a power. Default: the enemy.")] = None,
) -> None:
    """Record how a special event was played out."""


@runs("action run")
def action_run(terminal: Terminal, seed: Seed = None) -> None:
    """Roll all that is due. A terminal asks for each result; else they are listed."""
    from tracker.cli.autoplay import roll_out

    roll_out(terminal, seed)


@asks("fights.action", "action show", "action show 14")
def action_show(
    action: Annotated[str | None, argument("N", "Default: the latest.")] = None,
) -> None:
    """An action, character by character."""


@asks("fights.actions", "action list")
def action_list() -> None:
    """List the actions."""


@records('action end --reason "the table went home"')
def action_end(reason: Reason, ship: Whose = None) -> None:
    """Cut an action short. One ends by itself when nothing is due."""
