"""Bringing a campaign in progress over from a spreadsheet, in one entry."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.awards import ShareAwarded
from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, required
from tracker.domain.kinds import text
from tracker.domain.names import SHIP, name_id
from tracker.domain.people import CharacterAdd
from tracker.domain.purses import MoneyPaid
from tracker.domain.scene import Scene
from tracker.domain.ships import ShipAdd
from tracker.domain.wounds import WoundTaken, wound
from tracker.errors import Refusal
from tracker.rules.rulebook import GENERAL
from tracker.text import MAX_NOTE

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


def _open_purse(scene: Scene, id: str, amount: int) -> None:
    if amount:
        source, to = (None, id) if amount > 0 else (id, None)
        scene.emit(MoneyPaid(abs(amount), source, to, _CARRIED_OVER))


class ImportRoster(Command, frozen=True, tag="import roster"):
    roster: Roster
    file: Annotated[str, text("file name", MAX_NOTE)]
    positional = ("file",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        """`roster` is a function that checks the file's rows against the campaign."""
        if not callable(required(args, "roster")):
            raise Refusal("A roster is read from a file.", "Use: tracker import roster FILE")
        return {"roster": args.pop("roster")(binder)}

    def decide(self, scene: Scene) -> None:
        ships, characters = self.roster.ships, self.roster.characters
        for part, ship in enumerate(ships, 1):
            _open_purse(scene, ship.add.launch(scene, part), ship.chest)
        for part, row in enumerate(characters, 1):
            id, add = scene.new_id("person", part), row.add
            if row.new_ship:
                add = replace(add, ship=scene.state[name_id(SHIP, row.new_ship)].bearer)
            add.enlist(scene, id)
            _open_purse(scene, id, row.purse)
            number = id.partition(":")[2]  # theirs, so that it follows them in an amendment
            if row.damage:
                hurt = f"wound:{number}", id, row.damage, GENERAL, _CARRIED_OVER
                wound(scene, WoundTaken(*hurt))
            if row.shares:
                award = f"award:{number}"
                scene.emit(ShareAwarded(award, id, row.shares, None, _CARRIED_OVER))
