"""Moving hands from one ship to another, as for a prize crew."""

from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.errors import Refusal
from tracker.game.ids import ShipId
from tracker.game.ships.inputs import MAX_HANDS, afloat
from tracker.history.state import State
from tracker.text import plural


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


def move_hands(ctx: Context, id: ShipId, to: ShipId, hands: int) -> None:
    ship, other = ctx.state[id], afloat(ctx, to)
    if hands > ship.hands:
        raise Refusal(f"{ship.name} has {plural(ship.hands, 'hand')}, so cannot send {hands:,}.")
    if other.hands + hands > MAX_HANDS:
        total = other.hands + hands
        raise Refusal(f"{other.name} would have {total:,} hands; the limit is {MAX_HANDS:,}.")
    ctx.emit(HandsMoved(id, to, hands))
