"""Joining and leaving a ship's company, and the milestones of a character's service."""

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import now, replace, without
from tracker.game.ids import PersonId, ShipId
from tracker.game.people.records import Milestone, Person
from tracker.history.state import State
from tracker.rules.terms import term


def add_milestone(
    state: State, person: PersonId, kind: str, detail: str | None, ship: ShipId | None
) -> None:
    when = now(state)
    id = Milestone.id_for(f"{when.entry}/{kind}/{person}")
    state[id] = Milestone(id, person, when, kind, detail, ship)


def sign_on(state: State, person: PersonId, id: ShipId | None) -> None:
    if id:
        ship = state[id]
        state[id] = replace(ship, people=(*ship.people, person))


def sign_off(state: State, person: Person) -> None:
    if person.ship:
        ship = state[person.ship]
        state[ship.id] = replace(ship, people=without(ship.people, person.id))


class PersonPosted(Event, frozen=True, tag="person_posted.v1"):
    person: PersonId
    ship: ShipId | None

    def evolve(self, state: State) -> None:
        person = state[self.person]
        sign_off(state, person)
        sign_on(state, person.id, self.ship)
        state[person.id] = replace(person, ship=self.ship)
        if not person.piece:
            add_milestone(state, person.id, "posted", detail=person.ship, ship=self.ship)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.person)
        if not self.ship:
            return f"{name} is left with no ship."
        return f"{name} joins {narrator.name(self.ship)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        person = before.find(self.person)
        if not person or person.ship in (None, self.ship):
            return self.tell(narrator)
        leaving = f"{narrator.name(self.person)} leaves {narrator.name(person.ship)}."
        return f"{leaving}\n{self.tell(narrator)}"


class CharacterRanked(Event, frozen=True, tag="character_ranked.v1"):
    person: PersonId
    rank: str

    def evolve(self, state: State) -> None:
        person = state[self.person]
        state[person.id] = replace(person, rank=self.rank)
        add_milestone(state, person.id, "ranked", detail=self.rank, ship=person.ship)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} is made {term(self.rank)}."
