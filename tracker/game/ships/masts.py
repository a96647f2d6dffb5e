"""Masts lost and repaired, and the pins that hang on them."""

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import option
from tracker.engine.kinds import Number
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import replace, without
from tracker.errors import Refusal
from tracker.game.fleets.rigs import engage
from tracker.game.ids import ShipId
from tracker.game.ships import words
from tracker.game.ships.inputs import MAX_MASTS, THE_SHIP, afloat
from tracker.history.state import State
from tracker.presentation.suggestions import Blank, tip
from tracker.support.text import plural


class MastsLost(Event, frozen=True, tag="masts_lost.v1"):
    ship: ShipId
    masts: int
    cause: str | None = None

    def evolve(self, state: State) -> None:
        engage(state, self.ship)
        ship = state[self.ship]
        state[ship.id] = replace(ship, masts=ship.masts - self.masts)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} loses {words.masts(self.masts)}{aside(self.cause)}."


class MastsRepaired(Event, frozen=True, tag="masts_repaired.v1"):
    ship: ShipId
    masts: int

    def evolve(self, state: State) -> None:
        ship = state[self.ship]
        state[ship.id] = replace(ship, masts=ship.masts + self.masts)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} repairs {words.masts(self.masts)}."


class ShipPinned(Event, frozen=True, tag="ship_pinned.v1"):
    ship: ShipId
    to: ShipId

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], pinned_to=self.to)
        rammed = state[self.to]
        state[rammed.id] = replace(rammed, pinning=(*rammed.pinning, self.ship))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} is pinned to {narrator.name(self.to)}."


class PinReleased(Event, frozen=True, tag="pin_released.v1"):
    ship: ShipId
    by: ShipId

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], pinned_to=None)
        rammed = state[self.by]
        state[rammed.id] = replace(rammed, pinning=without(rammed.pinning, self.ship))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} is no longer pinned to {narrator.name(self.by)}."


def release_rammers(ctx: Context, id: ShipId) -> None:
    for rammer in ctx.state[id].pinning:
        ctx.emit(PinReleased(rammer, id))


def cast_off(ctx: Context, id: ShipId) -> None:
    """Release every pin on her, and her own."""
    release_rammers(ctx, id)
    if pinned_to := ctx.state[id].pinned_to:
        ctx.emit(PinReleased(id, pinned_to))


def lose_masts(ctx: Context, id: ShipId, masts: int, cause: str | None = None) -> None:
    ship = ctx.state[id]
    if masts > ship.masts:
        raise Refusal(
            f"{ship.name} has {plural(ship.masts, 'mast')} standing, so cannot lose {masts}."
        )
    if masts:
        ctx.emit(MastsLost(id, masts, cause))
        if masts == ship.masts:
            release_rammers(ctx, id)


class ShipRepair(Command, frozen=True, tag="ship repair"):
    """Put lost masts back."""

    examples = ("ship repair Zephyr --masts 2",)
    inputs = (THE_SHIP, option("masts", Number("masts", 1, MAX_MASTS), "Default: 1."))

    ship: ShipId
    masts: int | None = None

    def decide(self, ctx: Context) -> None:
        ship, masts = afloat(ctx, self.ship), self.masts or 1
        lost = ship.max_masts - ship.masts
        if masts > lost:
            raise Refusal(
                f"{ship.name} has lost {plural(lost, 'mast')}, so {masts} cannot be repaired.",
                tip("To give her more", "ship edit", ship.name, masts=Blank("N")),
            )
        ctx.emit(MastsRepaired(ship.id, masts))
