"""Moving, ramming and shooting, recorded as the table reports them."""

from typing import Annotated

from tracker.domain.command import Command, DiceFlag
from tracker.domain.kinds import Masts, ShipId, Switch, number
from tracker.domain.losses import sink
from tracker.domain.records import Boarding, Ship
from tracker.domain.scene import Event, Scene
from tracker.domain.ships import ShipPinned, lose_masts, release_rammers
from tracker.errors import Refusal
from tracker.rules.dice import parse_faces

_REPORTED = {"dice": DiceFlag("reported", lambda _, value: parse_faces(value))}


class ShipMoved(Event, frozen=True, tag="ship_moved.v1"):
    ship: str


class ShipRammed(Event, frozen=True, tag="ship_rammed.v1"):
    ship: str
    target: str
    masts: int
    dice: tuple[int, ...] = ()


class ShotsFired(Event, frozen=True, tag="shots_fired.v1"):
    ship: str
    target: str
    hits: int
    dice: tuple[int, ...] = ()


def _refuse_if_locked(scene: Scene, ship: Ship, doing: str) -> None:
    if not ship.boarding or not scene.rules["boarding.lock_ships"]:
        return
    boarding: Boarding = scene.state[ship.boarding]
    if doing == "shoot" or ship.id == boarding.defender:
        raise Refusal(
            f"{ship.name} cannot {doing} during a boarding (boarding.lock_ships).",
            first=(f"board run {scene.word(ship.id)}", f"board call-off {scene.word(ship.id)}"),
        )


def move(scene: Scene, ship: Ship) -> None:
    _refuse_if_locked(scene, ship, "move")
    if ship.pinned_to:
        rammed = scene.name(ship.pinned_to)
        raise Refusal(
            f"{ship.name} is pinned to {rammed} by her own ram, until {rammed} moves, "
            "loses her last mast, sinks or is captured.",
            first=(f"ship move {scene.word(ship.pinned_to)}",),
        )
    scene.emit(ShipMoved(ship.id))
    release_rammers(scene, ship.id)


class ShipMove(Command, frozen=True, tag="ship move"):
    ship: ShipId
    positional = ("ship",)

    def decide(self, scene: Scene) -> None:
        move(scene, scene.afloat(self.ship))


class _Attack(Command, frozen=True):
    ship: ShipId
    target: ShipId
    positional = ("ship", "target")
    dice_flags = _REPORTED

    def ships(self, scene: Scene, verb: str) -> tuple[Ship, Ship]:
        ship, target = scene.afloat(self.ship), scene.afloat(self.target)
        if ship is target:
            raise Refusal(f"{ship.name} cannot {verb} herself.", "Name the ship, then her target.")
        return ship, target

    @property
    def dice(self) -> tuple[int, ...]:
        roll = (self.rolls or {}).get("reported")
        return roll.faces if roll else ()


class ShipRam(_Attack, frozen=True, tag="ship ram"):
    masts: Masts | None = None
    no_pin: Switch = False

    def decide(self, scene: Scene) -> None:
        ship, target = self.ships(scene, "ram")
        _refuse_if_locked(scene, ship, "ram")
        # To reach a third ship she must leave the one she is fighting or pinned to.
        if ship.boarding not in (None, target.boarding) or ship.pinned_to not in (None, target.id):
            move(scene, ship)
        scene.emit(ShipRammed(ship.id, target.id, self.masts or 0, self.dice))
        lose_masts(scene, target.id, self.masts or 0)
        if scene.state[target.id].masts and not self.no_pin and not ship.pinned_to:
            release_rammers(scene, ship.id)  # she moved to ram, so two never pin each other
            scene.emit(ShipPinned(ship.id, target.id))


class ShipShoot(_Attack, frozen=True, tag="ship shoot"):
    hits: Annotated[int, number("hits", 0, 100)] | None = None

    def decide(self, scene: Scene) -> None:
        ship, target = self.ships(scene, "shoot")
        _refuse_if_locked(scene, ship, "shoot")
        hits = self.hits or 0
        scene.emit(ShotsFired(ship.id, target.id, hits, self.dice))
        lose_masts(scene, target.id, min(hits, target.masts))
        if hits > target.masts:
            sink(scene, target.id)
