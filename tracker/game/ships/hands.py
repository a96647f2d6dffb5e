"""Moving hands from one ship to another, as for a prize crew."""

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, option
from tracker.engine.kinds import Number
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.errors import Refusal
from tracker.game.ids import ShipId
from tracker.game.ships.inputs import MAX_HANDS, SHIP, THE_SHIP, afloat
from tracker.history.state import State
from tracker.support.text import plural


class HandsMoved(Event, frozen=True, tag="hands_moved.v1"):
    ship: ShipId
    to: ShipId
    hands: int

    def evolve(self, state: State) -> None:
        for id, change in ((self.ship, -self.hands), (self.to, self.hands)):
            state[id] = replace(state[id], hands=state[id].hands + change)

    def tell(self, narrator: Narrator) -> str:
        ship, to = narrator.name(self.ship), narrator.name(self.to)
        return f"{ship} sends {plural(self.hands, 'hand')} aboard {to}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        ship, to = narrator.state[self.ship], narrator.state[self.to]
        counts = f"{ship.name} now has {ship.hands:,}, and {to.name} {to.hands:,}."
        return f"{self.tell(narrator)}\n{counts}"


def move_hands(ctx: Context, id: ShipId, to: ShipId, hands: int) -> None:
    ship, other = ctx.state[id], afloat(ctx, to)
    if hands > ship.hands:
        raise Refusal(f"{ship.name} has {plural(ship.hands, 'hand')}, so cannot send {hands:,}.")
    if other.hands + hands > MAX_HANDS:
        total = other.hands + hands
        raise Refusal(f"{other.name} would have {total:,} hands; the limit is {MAX_HANDS:,}.")
    ctx.emit(HandsMoved(id, to, hands))


class HandsMove(Command, frozen=True, tag="hands move"):
    """Send hands from one ship to another, as for a prize crew."""

    examples = ('hands move Zephyr 6 --to "El Leon"',)
    inputs = (
        THE_SHIP,
        argument("hands", Number("hands", 1, MAX_HANDS), "How many."),
        option("to", SHIP, "Where to.", required=True),
    )

    ship: ShipId
    hands: int
    to: ShipId

    def decide(self, ctx: Context) -> None:
        ship = afloat(ctx, self.ship)
        if self.to == ship.id:
            raise Refusal(f"They are already in {ship.name}.", "Name another with --to.")
        move_hands(ctx, ship.id, self.to, self.hands)
