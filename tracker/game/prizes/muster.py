"""A prize's muster, and its proceeds, which lie in her captor's chest."""

from collections.abc import Iterable

from tracker.engine.counterparts import finds_counterpart
from tracker.engine.narrator import Narrator
from tracker.engine.records import now, replace
from tracker.game.fleets.records import fleet_id
from tracker.game.ids import PersonId, PrizeId, ShipId
from tracker.game.money.ledger import transfer
from tracker.game.prizes.records import Muster, Mustered, Prize, Stake
from tracker.game.ships.records import Ship
from tracker.history.places import key_of
from tracker.history.state import State


def prisoners_of(state: State, ship: Ship) -> set[PersonId]:
    return {*ship.prisoners, *[held for id in ship.people for held in state[id].prisoners]}


def mustered(state: State, ids: Iterable[PersonId], ship: ShipId) -> tuple[Mustered, ...]:
    return tuple([Mustered(p.id, ship, p.rank, p.own_shares) for p in state.each(ids)])


def muster_of(state: State, ship: Ship, fallen: Iterable[PersonId] = ()) -> Muster:
    """Her characters, even those held elsewhere, but never her own prisoners."""
    prisoners = prisoners_of(state, ship)
    characters = [id for id in ship.people if not state[id].piece]
    return Muster(
        company=mustered(
            state, [id for id in (*characters, *fallen) if id not in prisoners], ship.id
        ),
        stakes=tuple([Stake(id, str(state[id].shares)) for id in ship.accounts]),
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
        fleet_id=fleet_id(state, captor),
        lost_by_id=fleet_id(state, ship),
    )


def captures_of(state: State, ship: Ship) -> list[Prize]:
    """Every prize that she has been, the latest first."""
    key = ship.id.removeprefix("ship:")
    return state.each(Prize.id_for(f"{key}/{count}") for count in range(ship.captures, 0, -1))


@finds_counterpart(Prize, made_by="ship_captured", counted_per="ship")
def _same_prize(prize: Prize, then: State, now: State) -> str:
    """The capture that the same entry makes, or else the one that takes its place in a boarding."""
    ship, successor = now.find(prize.ship), now.find(prize.id)
    if not ship or (successor and successor.entry == prize.entry):
        return prize.id
    captures = {each.entry: each for each in captures_of(now, ship)}
    if prize.entry in captures:
        return captures[prize.entry].id
    known = {each.entry for each in captures_of(then, then[ship.id])}
    for entry, other in captures.items():
        if prize.boarding and other.boarding == prize.boarding and entry not in known:
            return other.id
    return Prize.id_for(prize.entry) if successor else prize.id


def prize_title(narrator: Narrator, id: PrizeId) -> str:
    if prize := narrator.state.find(id):
        return prize.title(narrator)
    key, slash, _ = id.partition(":")[2].partition("/")
    return narrator.name(f"ship:{key}") if slash else f"the prize from entry {key}"


def with_this_entry(state: State, id: PrizeId) -> Prize:
    """The prize, with the entry being applied added to its trail."""
    prize, key = state[id], key_of(state.place)
    return prize if key in prize.entries[-1:] else replace(prize, entries=(*prize.entries, key))


def bank_proceeds(state: State, id: PrizeId, amount: int) -> None:
    """Money from outside, for the prize or for her goods."""
    prize = with_this_entry(state, id)
    state[id] = replace(prize, proceeds=prize.proceeds + amount, closed=False)
    transfer(state, "proceeds", amount, to=prize.captor, memo=id)
