"""What each fleet had as a night began, kept so that a chart need not look back at every night."""

from msgspec import Struct

from tracker.engine.records import Record, When, now
from tracker.game.fleets.records import FLEETS, Fleet, sailing_in
from tracker.game.ids import FleetId, ShipId
from tracker.game.secrets.records import HiddenCoin, secret_behind
from tracker.game.ships.points import worth
from tracker.game.ships.records import Ship
from tracker.history.state import Id, State


class Strength(Struct, frozen=True, array_like=True, gc=False):
    """Of a fleet's ships in play. Viewers differ on one that a secret touches, so she is apart."""

    fleet: FleetId
    points: int
    gold: int  # in their chests
    apart: tuple[tuple[ShipId, int], ...]  # each with her points


class Reckoning(Record, frozen=True):
    prefix, table = "reckoning", "reckonings"
    compared = False
    all_money = True

    id: Id["Reckoning"]  # by the number of the night
    when: When
    fleets: tuple[Strength, ...]


def _touched_by_a_secret(state: State, ship: Ship) -> bool:
    coin = state.find(HiddenCoin.id_for(ship.id))
    return bool(secret_behind(state, ship) or (coin and coin.hoards))


def _strength(state: State, fleet: Fleet) -> Strength:
    points, gold, apart = 0, 0, []
    for ship in sailing_in(state, fleet):
        if not ship.in_play:
            continue
        if _touched_by_a_secret(state, ship):
            apart.append((ship.id, worth(state, ship).points))
        else:
            points += worth(state, ship).points
            gold += ship.purse
    return Strength(fleet.id, points, gold, tuple(apart))


def reckon(state: State, night: int) -> None:
    if fleets := FLEETS.records(state):
        id = Reckoning.id_for(night)
        state[id] = Reckoning(id, now(state), tuple(_strength(state, each) for each in fleets))
