"""Whole fleets, entered in one entry."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import Kind, argument, option, supplied
from tracker.engine.kinds import DRY_RUN, ENCODING, FILE, NEW_NAME
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ships.fitting import ShipAdd
from tracker.game.ships.inputs import CARD_LIST, CARDS_ENCODING
from tracker.presentation.suggestions import Blank, tip
from tracker.support.text import listed, plural


class FleetsImported(Event, frozen=True, tag="fleets_imported.v1"):
    fleets: tuple[str, ...]
    ships: int
    choices: tuple[str, ...] = ()  # what was settled for the game master in reading the list

    def tell(self, narrator: Narrator) -> str:
        fleets = "fleet" if len(self.fleets) == 1 else "fleets"
        summary = f"That is {plural(self.ships, 'ship')}, in the {fleets} {listed(self.fleets)}."
        return "\n".join([summary, *self.choices])


class ImportFleets(Command, frozen=True, tag="import fleets"):
    """Add fleets from a list as players post them, in one entry.

    Red, Spanish
    La Monarca + captain, explorer
    """

    examples = ("import fleets fleets.txt --cards cards.csv --dry-run",)
    inputs = (
        argument("file", FILE, "Text: a heading for each fleet, then a line for each ship."),
        CARD_LIST,
        option("fleet", NEW_NAME, "Its name, for a list of one fleet.", label="NAME"),
        ENCODING,
        CARDS_ENCODING._replace(name="cards_encoding"),
        DRY_RUN,
        supplied("ships", Kind()),
    )

    ships: tuple[ShipAdd, ...]
    file: str
    choices: tuple[str, ...] = ()
    cards: str | None = None  # the card list's file name, if it was typed
    fleet: str | None = None

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        """`ships` is a function that checks the file's lines against the campaign."""
        check = args.pop("ships", None)
        if not callable(check):
            raise Refusal(
                "Fleets are read from a file.", tip("Use", "import fleets", Blank("FILE"))
            )
        ships, choices = check(resolver)
        return {"ships": ships, "choices": choices}

    def decide(self, ctx: Context) -> None:
        for part, ship in enumerate(self.ships, 1):
            ship.launch(ctx, part)
        fleets = dict.fromkeys(ship.fleet for ship in self.ships if ship.fleet)
        ctx.emit(FleetsImported(tuple(fleets), len(self.ships), self.choices))
