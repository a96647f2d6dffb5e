"""Events, and the scene in which a command decides on them."""

from typing import Any

from msgspec import Struct

from tracker.domain.records import Person, Reader, Ship
from tracker.errors import Refusal
from tracker.history.places import key_of, public
from tracker.history.state import Overlay, State
from tracker.rules.dice import Cup
from tracker.rules.rulebook import Rulebook
from tracker.text import quote

POWER = "power:"


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    """A fact. The tag is its stored name and version, and neither ever changes.

    Events hold changes, not the totals they lead to, so a correction upstream leaves them alone.
    """

    def evolve(self, state: State) -> None:
        """Apply the fact, with no clock, dice or rule look-ups."""


def status(person: Person, rules: Rulebook) -> str:
    if person.dead:
        return "dead"
    if person.captivity:
        return "captive"
    down = not person.piece and person.max_hp - person.damage <= rules["character.down_at"]
    return "down" if down else "active"


class Scene(Reader):
    """One command under way. Each event is applied as it is emitted, to an overlay."""

    __slots__ = ("cup", "events", "ids", "state")
    state: Overlay

    def __init__(self, state: Overlay, cup: Cup, ids: dict[str, str] | None = None) -> None:
        self.state = state
        self.cup = cup
        self.ids = ids  # those that an amendment uses in place of the usual ones
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        event.evolve(self.state)

    def new_id(self, kind: str, *parts: int) -> str:
        id = ".".join([f"{kind}:{key_of(self.state.place)}", *map(str, parts)])
        return self.ids.get(id, id) if self.ids else id

    def get(self, id: str) -> Any:
        """A record that a command names. A correction may have removed the entry that made it."""
        record = self.state[id]
        if record is None:
            kind = id.partition(":")[0].replace("person", "character")
            entry = public(id.partition("/")[0])
            raise Refusal(f"The {kind} from entry {entry} is not in the story at this point.")
        return record

    def afloat(self, id: str) -> Ship:
        ship: Ship = self.get(id)
        if ship.sunk:
            raise Refusal(f"{ship.name} has sunk.", "To see the ships afloat: tracker ship list")
        return ship

    def character(self, id: str) -> Person:
        """In an older log, an amendment may have given a character's id to a crew piece."""
        person: Person = self.get(id)
        if person.piece:
            raise Refusal(f"{person.name} is a crew piece, not a character.")
        return person

    def living(self, id: str) -> Person:
        person = self.character(id)
        if person.dead:
            raise Refusal(
                f"{person.name} is dead.",
                f"If that is a mistake, find the entry: tracker log --character {self.word(id)}",
            )
        return person

    def name(self, id: str) -> str:
        return id.removeprefix(POWER) if id.startswith(POWER) else str(self.get(id).name)

    def word(self, id: str) -> str:
        """The name, quoted for a suggested command."""
        return quote(self.name(id))
