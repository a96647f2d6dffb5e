"""Equipment: what a ship carries that may have abilities, but rolls no die of its own."""

from tracker.engine import names
from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument
from tracker.engine.kinds import NEW_NAME
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.fleets.rigs import engage
from tracker.game.ids import ShipId
from tracker.game.ships.inputs import (
    ABILITY,
    FROM_A_CARD,
    NAME_OR_CARD,
    REMINDER,
    THE_SHIP,
    abilities,
    afloat,
    kept_card,
)
from tracker.game.ships.records import Piece, Ship
from tracker.game.ships.words import with_card
from tracker.history.state import State
from tracker.support.text import listed, name_key, shown

MAX_EQUIPMENT = 50


class EquipmentAdded(Event, frozen=True, tag="equipment_added.v1"):
    ship: ShipId
    item: Piece

    def evolve(self, state: State) -> None:
        ship = state[self.ship]
        state[ship.id] = replace(ship, equipment=(*ship.equipment, self.item))

    def tell(self, narrator: Narrator) -> str:
        item = self.item
        carries = f"{narrator.name(self.ship)} carries {item.name}"
        told = with_card(f"{carries}{aside(', '.join(item.abilities))}.", item.card)
        if item.reminders:
            told += f"\nReminder for {item.name}, to apply by hand: {' '.join(item.reminders)}"
        return told


class EquipmentRemoved(Event, frozen=True, tag="equipment_removed.v1"):
    ship: ShipId
    name: str

    def evolve(self, state: State) -> None:
        engage(state, self.ship)
        ship = state[self.ship]
        left = list(ship.equipment)
        del left[[item.name for item in left].index(self.name)]
        state[ship.id] = replace(ship, equipment=tuple(left))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} no longer carries {self.name}."


def equip(ctx: Context, id: ShipId, item: Piece) -> None:
    ship = afloat(ctx, id)
    if len(ship.equipment) >= MAX_EQUIPMENT:
        raise Refusal(f"{ship.name} carries {MAX_EQUIPMENT} pieces of equipment, the limit.")
    ctx.emit(EquipmentAdded(id, item))


class ShipEquip(Command, frozen=True, tag="ship equip"):
    """Put equipment aboard. It adds no die, and is never lost in a round."""

    examples = (
        'ship equip Zephyr --card "Grape Shot"',
        'ship equip Zephyr "Boarding nets" --ability extra-die',
    )
    inputs = (THE_SHIP, NAME_OR_CARD, ABILITY, REMINDER, *FROM_A_CARD)

    ship: ShipId
    name: str
    ability: tuple[str, ...] = ()
    reminder: tuple[str, ...] = ()
    card_text: str | None = None

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        return kept_card(cls, resolver, args)

    def decide(self, ctx: Context) -> None:
        reminders = tuple(filter(None, self.reminder))
        equip(ctx, self.ship, Piece(self.name, abilities(self.ability), reminders, self.card_text))


class ShipUnequip(Command, frozen=True, tag="ship unequip"):
    """Take equipment off, as when it is used up."""

    examples = ('ship unequip Zephyr "Grape Shot"',)
    inputs = (THE_SHIP, argument("name", NEW_NAME, "Its name, or enough of it.", label="NAME"))

    ship: ShipId
    name: str

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        ship, typed = resolver.named(args["ship"], Ship), NEW_NAME.read(resolver, args.pop("name"))
        carried = list(dict.fromkeys(item.name for item in ship.equipment))
        found = [carried[index] for index in names.best_matches(typed, carried)]
        if len(set(map(name_key, found))) > 1:
            raise names.ambiguous(typed, found)
        return {"name": found[0] if found else typed}

    def decide(self, ctx: Context) -> None:
        ship = afloat(ctx, self.ship)
        carried = dict.fromkeys(item.name for item in ship.equipment)
        if self.name not in carried:
            raise Refusal(
                f"{ship.name} carries no {shown(self.name)}.",
                f"Her equipment: {listed(carried) or 'none'}.",
            )
        ctx.emit(EquipmentRemoved(ship.id, self.name))
