"""The state of ships."""

from tracker.domain.boarding import opponent, side
from tracker.domain.records import Boarding, Person, Ship
from tracker.domain.scene import status
from tracker.history.places import number_of, public
from tracker.queries.view import Json, View, dated, number


def condition(ship: Ship) -> str:
    return "sunk" if ship.sunk else "afloat" if ship.masts else "derelict"


def fight_json(view: View, fight: Boarding, ship: str) -> Json:
    """A boarding as one of its ships saw it."""
    role = "attacker" if ship == fight.attacker else "defender"
    decided = fight.result.endswith("-won")
    return {
        "id": public(fight.id),
        **dated(fight.when),
        "ship": view.voice.name(ship),
        "enemy": view.voice.name(opponent(fight, ship)),
        "role": role,
        "result": ("won" if fight.result.startswith(role) else "lost") if decided else fight.result,
        "rounds": len(fight.rounds),
    }


def _ship(view: View, ship: Ship) -> Json:
    voice, her = view.voice, side(view.state, ship)
    people: list[Person] = view.binder.people(ship)
    out = view.state[ship.boarding].out if ship.boarding else ()
    fights = [*view.history(Boarding, attacker=ship.id), *view.history(Boarding, defender=ship.id)]
    fights.sort(key=lambda fight: number_of(fight.when.entry))
    return {
        "id": public(ship.id),
        "name": ship.name,
        "faction": ship.faction,
        "masts": ship.masts,
        "max_masts": ship.max_masts,
        "crew": [person.name for person in people],
        "hands": ship.hands,
        "abilities": list(ship.abilities),
        "dice": her.strength and her.strength + her.extra_dice(),
        "status": condition(ship),
        "captured_by": voice.optional(ship.captured_by),
        "chest": ship.purse,
        "company": [
            {
                "id": public(person.id),
                "name": person.name,
                "rank": person.rank or None,
                "player": person.player,
                "status": "out" if person.id in out else status(person, view.rules),
                "abilities": list(person.abilities),
            }
            for person in people
        ],
        "prisoners": [voice.name(id) for id in ship.prisoners],
        "pinned_to": voice.optional(ship.pinned_to),
        "boarding": number(ship.boarding),
        "action": number(ship.action),
        "card": ship.card,
        "boardings": [fight_json(view, fight, ship.id) for fight in fights[-(view.recent or 0) :]],
    }


def ship(view: View, ship: object) -> Json:
    return _ship(view, view.binder.ship(ship))


def ships(view: View) -> list[Json]:
    return [_ship(view, each) for each in view.state.select(Ship)]
