"""Wounds, healing and rest."""

import datetime
from typing import Annotated

from msgspec.structs import replace

from tracker.domain.command import Command
from tracker.domain.kinds import MAX_DAYS, MAX_HP, Cause, CharacterId, Location, number
from tracker.domain.records import BOOK, SICKBAY, Book, Person, Sickbay, Wound, now, without
from tracker.domain.scene import Event, Scene
from tracker.errors import Refusal
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.rules.rulebook import GENERAL

Points = Annotated[int, number("points", 1, MAX_HP)]


class WoundTaken(Event, frozen=True, tag="wound_taken.v1"):
    wound: str
    person: str
    damage: int
    location: str
    cause: str | None = None
    part: str | None = None

    def evolve(self, state: State) -> None:
        id, person = self.wound, state[self.person]
        state[id] = Wound(
            id, self.person, now(state), self.damage, self.location, self.cause, self.part
        )
        if not person.open_wounds:
            state[SICKBAY] = Sickbay((*state[SICKBAY].people, self.person))
        state[self.person] = replace(
            person,
            damage=person.damage + self.damage,
            open_wounds=(*person.open_wounds, id),
            wounds=person.wounds + 1,
        )


class CharacterDowned(Event, frozen=True, tag="character_downed.v1"):
    person: str


def discharge(state: State, person: str) -> None:
    state[SICKBAY] = Sickbay(without(state[SICKBAY].people, person))


class WoundHealed(Event, frozen=True, tag="wound_healed.v1"):
    wound: str
    person: str
    points: int

    def evolve(self, state: State) -> None:
        wound: Wound = state[self.wound]
        person: Person = state[self.person]
        healed, still_open = wound.healed + self.points, person.open_wounds
        by = (*wound.healed_by, key_of(state.place))
        state[self.wound] = replace(wound, healed=healed, healed_by=by)
        if healed >= wound.damage:
            still_open = without(still_open, self.wound)
            if not still_open:
                discharge(state, self.person)
        damage = person.damage - self.points
        state[self.person] = replace(person, damage=damage, open_wounds=still_open)


def _after(date: str, days: int) -> str:
    return (datetime.date.fromisoformat(date) + datetime.timedelta(days)).isoformat()


class DaysRested(Event, frozen=True, tag="days_rested.v1"):
    days: int

    def evolve(self, state: State) -> None:
        book: Book = state[BOOK]
        if book.date:
            state[BOOK] = replace(book, date=_after(book.date, self.days))


def wound(scene: Scene, taken: WoundTaken) -> None:
    before = scene.living(taken.person).hp
    scene.emit(taken)
    if before > scene.rules["character.down_at"] >= before - taken.damage:
        scene.emit(CharacterDowned(taken.person))


def _heal(scene: Scene, person: Person, points: int) -> None:
    oldest_first = scene.rules["healing.order"] == "oldest"
    for id in person.open_wounds if oldest_first else reversed(person.open_wounds):
        hurt: Wound = scene.state[id]
        if closed := min(points, hurt.damage - hurt.healed):
            scene.emit(WoundHealed(id, person.id, closed))
            points -= closed


class CharacterWound(Command, frozen=True, tag="character wound"):
    character: CharacterId
    points: Points
    location: Location | None = None
    cause: Cause | None = None
    positional = ("character", "points")

    def decide(self, scene: Scene) -> None:
        id, location = scene.new_id("wound"), self.location or GENERAL
        wound(scene, WoundTaken(id, self.character, self.points, location, self.cause))


class CharacterHeal(Command, frozen=True, tag="character heal"):
    character: CharacterId
    points: Points | None = None
    positional = ("character", "points")

    def decide(self, scene: Scene) -> None:
        person = scene.living(self.character)
        if not person.damage:
            raise Refusal(f"{person.name} has no wound to heal.")
        _heal(scene, person, self.points or person.damage)


class Rest(Command, frozen=True, tag="rest"):
    days: Annotated[int, number("days of rest", 1, MAX_DAYS)]
    positional = ("days",)

    def caution(self, scene: Scene) -> None:
        for id in scene.book.actions:
            action = scene.state[id]
            if any(scene.state[part].injuries for part in action.parts):
                ship = scene.word(action.ship)
                raise Refusal(
                    f"There is no rest in the middle of {scene.name(action.ship)}'s action.",
                    first=("action run", f'action end --ship {ship} --reason "..."'),
                )

    def decide(self, scene: Scene) -> None:
        try:
            _after(scene.book.date or "0001-01-01", self.days)
        except OverflowError:
            raise Refusal("That rest would take the game date past the year 9999.") from None
        scene.emit(DaysRested(self.days))
        for id in scene.state[SICKBAY].people:
            _heal(scene, scene.state[id], self.days * scene.rules["healing.per_day"])
