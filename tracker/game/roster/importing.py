"""A whole roster of ships and characters, entered in one entry."""

from msgspec import Struct

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.inputs import Kind, argument, supplied
from tracker.engine.kinds import DRY_RUN, FILE
from tracker.engine.records import replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.money.deeds import ShareAwarded
from tracker.game.money.payments import MoneyPaid
from tracker.game.money.records import Award
from tracker.game.people.characters import CharacterAdd
from tracker.game.people.records import Person, Wound
from tracker.game.people.wounds import WoundTaken, inflict
from tracker.game.ships.fitting import ShipAdd
from tracker.game.ships.records import Ship
from tracker.history.state import Id
from tracker.rules.rulebook import GENERAL
from tracker.suggestions import Blank, tip

_CARRIED_OVER = "carried over from the roster"


class RosterShip(Struct, frozen=True, omit_defaults=True):
    add: ShipAdd
    chest: int = 0


class RosterCharacter(Struct, frozen=True, omit_defaults=True):
    add: CharacterAdd
    new_ship: str | None = None  # by name, when she is in the same roster
    damage: int = 0
    purse: int = 0
    shares: str | None = None


class Roster(Struct, frozen=True):
    ships: tuple[RosterShip, ...]
    characters: tuple[RosterCharacter, ...]


def _open_purse(ctx: Context, id: HolderId, amount: int) -> None:
    if amount > 0:
        ctx.emit(MoneyPaid(amount, source=None, to=id, reason=_CARRIED_OVER))
    elif amount < 0:
        ctx.emit(MoneyPaid(-amount, source=id, to=None, reason=_CARRIED_OVER))


def _enlist(ctx: Context, row: RosterCharacter, part: int) -> None:
    id, add = ctx.new_id(Person, part), row.add
    if row.new_ship:
        add = replace(add, ship=Id(ctx.state[Ship.name_id(row.new_ship)].bearer))
    add.enlist(ctx, id)
    _open_purse(ctx, id, row.purse)
    # A wound and an award take their bearer's number, so that they follow them in an amendment.
    number = id.partition(":")[2]
    if row.damage:
        inflict(ctx, WoundTaken(Wound.id_for(number), id, row.damage, GENERAL, _CARRIED_OVER))
    if row.shares:
        ctx.emit(ShareAwarded(Award.id_for(number), id, row.shares, reason=_CARRIED_OVER))


class ImportRoster(Command, frozen=True, tag="import roster"):
    """Bring ships and characters over from a spreadsheet, in one entry.

    Ships:      name, masts, faction, hands, crew, abilities, chest
    Characters: name, ship, player, rank, duty, hp, damage, purse, extra shares
    """

    examples = ("import roster campaign.xlsx --dry-run", "import roster ships.csv")
    inputs = (argument("file", FILE, "CSV or xlsx."), DRY_RUN, supplied("roster", Kind()))

    roster: Roster
    file: str

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        """`roster` is a function that checks the file's rows against the campaign."""
        check = args.pop("roster", None)
        if not callable(check):
            raise Refusal(
                "A roster is read from a file.", tip("Use", "import roster", Blank("FILE"))
            )
        return {"roster": check(resolver)}

    def decide(self, ctx: Context) -> None:
        for part, ship in enumerate(self.roster.ships, 1):
            _open_purse(ctx, ship.add.launch(ctx, part), ship.chest)
        for part, row in enumerate(self.roster.characters, 1):
            _enlist(ctx, row, part)
