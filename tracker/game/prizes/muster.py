"""Taking a muster, and the prize that a capture makes.

Both follow from stored facts alone, so the captures in any old campaign have their prizes.
"""

from collections.abc import Iterable

from tracker.engine.counterparts import finds_counterpart
from tracker.engine.records import now
from tracker.game.ids import PersonId, ShipId
from tracker.game.prizes.records import Muster, Mustered, Prize, Stake
from tracker.game.ships.records import Ship
from tracker.history.state import State


def prisoners_of(state: State, ship: Ship) -> set[PersonId]:
    return {*ship.prisoners}.union(*(state[id].prisoners for id in ship.people))


def mustered(state: State, ids: Iterable[PersonId], ship: ShipId) -> tuple[Mustered, ...]:
    return tuple(Mustered(p.id, ship, p.rank, p.own_shares) for p in state.each(ids))


def muster_of(state: State, ship: Ship, fallen: Iterable[PersonId] = ()) -> Muster:
    """Her characters, even those held elsewhere, but never her own prisoners."""
    prisoners = prisoners_of(state, ship)
    characters = [id for id in ship.people if not state[id].piece]
    return Muster(
        company=mustered(
            state, (id for id in (*characters, *fallen) if id not in prisoners), ship.id
        ),
        stakes=tuple(Stake(each.id, str(each.shares)) for each in state.each(ship.accounts)),
        pieces=len(ship.people) - len(characters),
        hands=ship.hands,
    )


def prize_for_capture(state: State, id: ShipId, by: ShipId) -> Prize:
    ship, captor = state[id], state[by]
    boarding = state.find(ship.boarding if ship.boarding == captor.boarding else None)
    fallen = [person for person in boarding.fallen if state[person].ship == by] if boarding else []
    return Prize(
        Prize.id_for(f"{id.removeprefix('ship:')}/{ship.captures + 1}"),
        ship.name,
        now(state),
        ship=id,
        captor=by,
        ships=(by,),
        muster=muster_of(state, captor, fallen),
        boarding=boarding.id if boarding else None,
        fleet=captor.fleet,
        lost_by=ship.fleet,
    )


def captures_of(state: State, ship: Ship) -> list[Prize]:
    """Every prize that she has been, the latest first."""
    key = ship.id.removeprefix("ship:")
    return state.each(Prize.id_for(f"{key}/{count}") for count in range(ship.captures, 0, -1))


def is_same_capture(one: Prize, other: Prize) -> bool:
    """Of one ship, in two stories. A correction may have moved it to another round."""
    return one.entry == other.entry or bool(one.boarding and one.boarding == other.boarding)


@finds_counterpart(Prize, made_by="ship_captured", counted_per="ship")
def _same_prize(prize: Prize, _: State, state: State) -> str:
    ship, successor = state.find(prize.ship), state.find(prize.id)
    if not ship or (successor and is_same_capture(prize, successor)):
        return prize.id
    same = (other.id for other in captures_of(state, ship) if is_same_capture(prize, other))
    return next(same, Prize.id_for(prize.entry) if successor else prize.id)
