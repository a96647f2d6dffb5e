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


def living_heir(
    state: State, person: Person, known: dict[HolderId, HolderId | None] | None = None
) -> HolderId | None:
    """`known` keeps the answers for the dead along the way, so that a long line is walked once."""
    known = {} if known is None else known
    found, passed = None, []
    for heir in line_of_heirs(state, person.heir):
        dead = isinstance(heir, Person) and heir.dead
        lost = isinstance(heir, Ship) and not heir.in_play
        if heir.id in known or not (dead or lost):
            found = known.get(heir.id, heir.id)
            break
        passed.append(heir.id)
    known.update(dict.fromkeys(passed, found))
    return found
