"""Refitting ships for a new game."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, switch
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import ShipId
from tracker.game.people.service import sign_off
from tracker.game.secrets.records import secret_behind
from tracker.game.ships.inputs import SHIP, unsold
from tracker.game.ships.masts import cast_off
from tracker.game.ships.records import Rig, Ship
from tracker.game.ships.selling import refuse_in_a_fight
from tracker.history.state import State
from tracker.support.text import plural


class ShipRefitted(Event, frozen=True, tag="ship_refitted.v1"):
    """Her characters, chest and record stay as they are."""

    ship: ShipId
    rig: Rig

    def evolve(self, state: State) -> None:
        rig = self.rig
        for piece in state.each(rig.pieces):  # it may be dead by now, or aboard another ship
            sign_off(state, piece)
            state[piece.id] = replace(piece, dead=False, ship=self.ship)
        ship = state[self.ship]
        characters = (id for id in ship.people if not state[id].piece)
        state[ship.id] = replace(
            ship,
            masts=rig.masts,
            max_masts=rig.max_masts,
            people=(*rig.pieces, *characters),
            faction=rig.faction,
            fleet=rig.fleet,
            equipment=rig.equipment,
            sunk=False,
            captured_by=None,
            prize=None,
            before_fight=None,
        )

    def tell(self, narrator: Narrator) -> str:
        rig = self.rig
        fittings = [plural(rig.masts, "mast"), *map(narrator.name, rig.pieces)]
        fleet = f" for the fleet {rig.fleet}" if rig.fleet else ""
        return f"{narrator.name(self.ship)} is refitted{fleet}: {', '.join(fittings)}."


class ShipRefit(Command, frozen=True, tag="ship refit"):
    """Make ships ready for a new game, even sunk or captured ones.

    Each gets back the masts, crew pieces, equipment, faction and fleet that she had before her
    first fight since any refit. Her record stays.
    """

    examples = ("ship refit --all", 'ship refit Zephyr "El Leon"')
    inputs = (
        argument("ship", SHIP, "One or more.", required=False, many=True),
        switch("all", "Every ship that has fought, but for sold and secret ones."),
    )

    ship: tuple[ShipId, ...]

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        everything, state = cls.switched_on(args, "all"), resolver.state
        if everything == ("ship" in args):
            raise Refusal("Name the ships to refit, or give --all, but not both.")
        if not everything:
            return {}
        fought = (ship for ship in state.select(Ship) if ship.before_fight and not ship.sold)
        return {"ship": tuple(ship.id for ship in fought if not secret_behind(state, ship))}

    def decide(self, ctx: Context) -> None:
        ships = [unsold(ctx, id) for id in dict.fromkeys(self.ship)]
        for ship in ships:
            refuse_in_a_fight(ctx, ship, "refitted")
            if ship.before_fight:
                cast_off(ctx, ship.id)
                ctx.emit(ShipRefitted(ship.id, ship.before_fight))
        if not ctx.events:
            who = f"{ships[0].name} has not" if len(ships) == 1 else "No ship has"
            raise Refusal(f"{who} fought since she was added or last refitted.")
