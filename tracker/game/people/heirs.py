"""Who stands to inherit from a character."""

from collections.abc import Iterator

from tracker.engine.indexes import Index
from tracker.game.ids import HolderId
from tracker.game.money.records import Account
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.history.state import State

# The dead who named an heir. Naming a new heir anywhere may be what one of their estates awaits.
ESTATES = Index[Person]("estates")


def line_of_heirs(state: State, first: HolderId | None) -> Iterator[Person | Ship | Account]:
    """An heir, that heir's heir, and so on. A line that would loop is refused when it is named."""
    while heir := state.find(first):
        yield heir
        first = heir.heir if isinstance(heir, Person) else None


def living_heir(state: State, person: Person) -> HolderId | None:
    for heir in line_of_heirs(state, person.heir):
        dead = isinstance(heir, Person) and heir.dead
        lost = isinstance(heir, Ship) and not heir.in_play
        if not (dead or lost):
            return heir.id
    return None
