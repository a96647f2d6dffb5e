"""Characters, prisoners and ransoms."""

from typing import Annotated

from tracker.cli.frame import asks, records
from tracker.cli.options import (
    Abilities,
    All,
    Amount,
    Card,
    Cards,
    CardSet,
    Cause,
    Character,
    Location,
    Payee,
    Ransom,
    Source,
    argument,
    option,
)
from tracker.cli.signed import signed_option

Berth = Annotated[str | None, option("SHIP", "Their ship, or none.")]
Player = Annotated[str | None, option("TEXT", "Who plays them; none for the game master.")]
Rank = Annotated[str | None, option("RANK", "Such as sailor (the default) or captain.")]
Duty = Annotated[str | None, option("DUTY", "none, sail, gunnery, helm, marines or officers.")]
HitPoints = Annotated[int | None, option("N", "Full hit points.")]


@records('character add "Anne Brisk" --ship Zephyr --player Bo --rank boatswain --duty marines')
def character_add(
    name: Annotated[
        str | None, argument("NAME", "With --card, the card's name by default.")
    ] = None,
    ship: Berth = None,
    player: Player = None,
    rank: Rank = None,
    duty: Duty = None,
    hp: HitPoints = None,
    ability: Abilities = None,
    card: Card = None,
    set: CardSet = None,
    cards: Cards = None,
) -> None:
    """Enter a character in the books."""


@records('character edit Anne --rank captain --ship "El Leon"')
def character_edit(
    character: Character,
    name: Annotated[str | None, option("TEXT", "Their new name.")] = None,
    ship: Berth = None,
    rank: Rank = None,
    duty: Duty = None,
    hp: Annotated[str | None, signed_option("Full hit points.")] = None,
    player: Player = None,
    ability: Abilities = None,
) -> None:
    """Promote, move, rename or otherwise change a character."""


@records('character wound Anne 3 --location left-arm --cause "a duel ashore"')
def character_wound(
    character: Character,
    points: Annotated[int, argument("POINTS", "The damage.")],
    location: Location = None,
    cause: Cause = None,
) -> None:
    """Record a wound taken outside an action."""


@records("character heal Anne 2")
def character_heal(
    character: Character,
    points: Annotated[int | None, argument("POINTS", "Default: all their damage.")] = None,
) -> None:
    """Heal a character, oldest wound first."""


@records('character die Anne --cause "a fever"')
def character_die(character: Character, cause: Cause = None) -> None:
    """Declare a death."""


@records('character capture Anne --by "the Governor" --ransom 200')
def character_capture(
    character: Character,
    by: Annotated[str, option("WHO", "A character, a ship or an outside power.")],
    ransom: Ransom = None,
) -> None:
    """Record that someone is taken prisoner."""


@asks("careers.character", "character show Anne", "character show Anne --all", recent=6)
def character_show(character: Character, all: All = False) -> None:
    """A career: service, fights, wounds, captivities, deeds and awards."""


@asks("careers.characters", "character list", recent=0)
def character_list() -> None:
    """List the characters."""


@asks("careers.prisoners", "prisoner list")
def prisoner_list() -> None:
    """List the prisoners, ours and theirs."""


@records("prisoner free Anne --how escaped")
def prisoner_free(
    character: Character,
    how: Annotated[str, option("released|escaped|rescued|exchanged", "How it ended.")],
) -> None:
    """End a captivity without a ransom."""


@records("ransom demand Diego 500")
def ransom_demand(character: Character, amount: Amount) -> None:
    """Name a prisoner's price."""


@records("ransom pay Diego", "ransom pay Anne 150 --from Zephyr")
def ransom_pay(
    character: Character,
    amount: Annotated[str | None, argument("AMOUNT", "Default: what was demanded.")] = None,
    from_: Source = None,
    to: Payee = None,
) -> None:
    """Pay a ransom and free the prisoner.

    By default our people pay from their own purse, theirs from outside, and the captor is paid.
    """
