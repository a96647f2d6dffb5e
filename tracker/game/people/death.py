"""Death, and what it does to captivities."""

from collections.abc import Iterator

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.kinds import WHAT_DID_IT
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import replace
from tracker.game.boardings.sides import exposed
from tracker.game.captivity.prisoners import PrisonerHandedOver, captivity_of, set_free
from tracker.game.fleets.rigs import engage
from tracker.game.ids import PersonId, ShipId
from tracker.game.people.heirs import ESTATES, living_heir
from tracker.game.people.inputs import THE_CHARACTER, living
from tracker.game.people.records import WOUNDED, Person
from tracker.game.people.service import add_milestone, sign_off
from tracker.history.state import State


class PersonKilled(Event, frozen=True, tag="person_killed.v1"):
    person: PersonId
    ship: ShipId | None
    cause: str | None = None

    def evolve(self, state: State) -> None:
        person = state[self.person]
        if person.piece:
            engage(state, self.ship)
        sign_off(state, person)
        state[person.id] = replace(person, dead=True)
        if not person.piece:
            WOUNDED.remove(state, person.id)
            add_milestone(state, person.id, "died", detail=self.cause, ship=person.ship)
            if person.heir:
                ESTATES.add(state, person.id)
            if boarding := state.find(state[self.ship].boarding if self.ship else None):
                state[boarding.id] = replace(boarding, fallen=(*boarding.fallen, person.id))

    def tell(self, narrator: Narrator) -> str:
        of_ship = f" of {narrator.name(self.ship)}" if self.ship else ""
        return f"{narrator.name(self.person)}{of_ship} is dead{aside(self.cause)}."

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        person = before.find(self.person)
        if (
            self.ship
            and person
            and person.piece
            and person not in exposed(before, before[self.ship])
        ):
            yield f"an ability keeps {person.name} from being eliminated unless the ship sinks."


def kill(ctx: Context, person: Person, cause: str | None) -> None:
    ship = person.ship if person.ship and person.id in ctx.state[person.ship].people else None
    ctx.emit(PersonKilled(person.id, ship, cause))
    if person.captivity:
        set_free(ctx, person.id, "died")
    jailer = (living_heir(ctx.state, person) or ship) if person.prisoners else None
    for prisoner in person.prisoners:
        if jailer and jailer != prisoner:
            ctx.emit(PrisonerHandedOver(captivity_of(ctx.state, prisoner), prisoner, jailer))
        else:
            set_free(ctx, prisoner, "released")


class CharacterDie(Command, frozen=True, tag="character die"):
    """Declare a death."""

    examples = ('character die Anne --cause "a fever"',)
    inputs = (THE_CHARACTER, WHAT_DID_IT)

    character: PersonId
    cause: str | None = None

    def decide(self, ctx: Context) -> None:
        kill(ctx, living(ctx, self.character), self.cause)
