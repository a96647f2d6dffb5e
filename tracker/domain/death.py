"""Death, and what it does to captivities."""

from msgspec.structs import replace

from tracker.domain.captivity import PrisonerHandedOver, set_free
from tracker.domain.command import Command
from tracker.domain.kinds import Cause, CharacterId
from tracker.domain.people import mark, sign_off
from tracker.domain.records import Person
from tracker.domain.scene import Event, Scene
from tracker.domain.wounds import discharge
from tracker.history.state import State


class PersonKilled(Event, frozen=True, tag="person_killed.v1"):
    person: str
    ship: str | None
    cause: str | None = None

    def evolve(self, state: State) -> None:
        person: Person = state[self.person]
        sign_off(state, person)
        state[self.person] = replace(person, dead=True)
        if not person.piece:
            discharge(state, self.person)
            mark(state, self.person, "died", self.cause, person.ship)


def kill(scene: Scene, person: Person, cause: str | None) -> None:
    ship = person.ship if person.ship and person.id in scene.state[person.ship].people else None
    scene.emit(PersonKilled(person.id, ship, cause))
    if person.captivity:
        set_free(scene, person.id, "died")
    for id in person.prisoners:
        if ship:
            scene.emit(PrisonerHandedOver(scene.state[id].captivity, id, ship))
        else:
            set_free(scene, id, "released")


class CharacterDie(Command, frozen=True, tag="character die"):
    character: CharacterId
    cause: Cause | None = None
    positional = ("character",)

    def decide(self, scene: Scene) -> None:
        kill(scene, scene.living(self.character), self.cause)
