"""Remembering how a ship stood before her first fight, so that a refit can put her back."""

from tracker.engine.records import replace
from tracker.game.ids import ShipId
from tracker.game.ships.records import Rig
from tracker.history.state import State


def engage(state: State, *ids: ShipId | None) -> None:
    """Every event of a fight calls this before it changes a ship."""
    for id in ids:
        if id and not (ship := state[id]).before_fight:
            pieces = tuple(person for person in ship.people if state[person].piece)
            rig = Rig(ship.masts, ship.max_masts, pieces, ship.faction, ship.fleet, ship.equipment)
            state[id] = replace(ship, before_fight=rig)
