"""Wounds and healing."""

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument
from tracker.engine.kinds import WHAT_DID_IT, Number
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace, without
from tracker.errors import Refusal
from tracker.game.ids import PartId, PersonId, WoundId
from tracker.game.people.inputs import MAX_HP, THE_CHARACTER, WHERE_WOUNDED, living
from tracker.game.people.records import WOUNDED, Person, Wound
from tracker.history.places import key_of, public
from tracker.history.state import State
from tracker.rules.rulebook import GENERAL
from tracker.rules.terms import term
from tracker.support.text import plural

_POINTS = Number("points", 1, MAX_HP)


class WoundTaken(Event, frozen=True, tag="wound_taken.v1"):
    wound: WoundId
    person: PersonId
    damage: int
    location: str
    cause: str | None = None
    part: PartId | None = None

    def evolve(self, state: State) -> None:
        person = state[self.person]
        state[self.wound] = Wound(
            self.wound, person.id, now(state), self.damage, self.location, self.cause, self.part
        )
        if not person.open_wounds:
            WOUNDED.add(state, person.id)
        state[person.id] = replace(
            person,
            damage=person.damage + self.damage,
            open_wounds=(*person.open_wounds, self.wound),
            wounds=person.wounds + 1,
        )

    def tell(self, narrator: Narrator) -> str:
        where = "" if self.location == GENERAL else f" to the {term(self.location)}"
        return f"{narrator.name(self.person)} takes {self.damage} damage{where}{aside(self.cause)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        hurt = narrator.state[self.person]
        return f"{self.tell(narrator)}\n{hurt.name} has {hurt.hp} of {hurt.max_hp} hit points left."


class CharacterDowned(Event, frozen=True, tag="character_downed.v1"):
    person: PersonId

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} is down."


class WoundHealed(Event, frozen=True, tag="wound_healed.v1"):
    incidental_to = "person"

    wound: WoundId
    person: PersonId
    points: int

    def evolve(self, state: State) -> None:
        wound, person = state[self.wound], state[self.person]
        healed, still_open = wound.healed + self.points, person.open_wounds
        healed_by = (*wound.healed_by, key_of(state.place))
        state[wound.id] = replace(wound, healed=healed, healed_by=healed_by)
        if healed >= wound.damage:
            still_open = without(still_open, wound.id)
            if not still_open:
                WOUNDED.remove(state, person.id)
        damage = person.damage - self.points
        state[person.id] = replace(person, damage=damage, open_wounds=still_open)

    def tell(self, narrator: Narrator) -> str:
        points = plural(self.points, "point")
        return f"{narrator.name(self.person)} heals {points} of wound {public(self.wound)}."


def inflict(ctx: Context, taken: WoundTaken) -> None:
    before = living(ctx, taken.person).hp
    ctx.emit(taken)
    if before > ctx.rules["character.down_at"] >= before - taken.damage:
        ctx.emit(CharacterDowned(taken.person))


def heal(ctx: Context, person: Person, points: int) -> None:
    oldest_first = ctx.rules["healing.order"] == "oldest"
    for id in person.open_wounds if oldest_first else reversed(person.open_wounds):
        wound = ctx.state[id]
        if closed := min(points, wound.damage - wound.healed):
            ctx.emit(WoundHealed(id, person.id, closed))
            points -= closed


class CharacterWound(Command, frozen=True, tag="character wound"):
    """Record a wound taken outside an action."""

    examples = ('character wound Anne 3 --location left-arm --cause "a duel ashore"',)
    inputs = (
        THE_CHARACTER,
        argument("points", _POINTS, "The damage.", label="POINTS"),
        WHERE_WOUNDED,
        WHAT_DID_IT,
    )

    character: PersonId
    points: int
    location: str | None = None
    cause: str | None = None

    def decide(self, ctx: Context) -> None:
        id, location = ctx.new_id(Wound), self.location or GENERAL
        inflict(ctx, WoundTaken(id, self.character, self.points, location, self.cause))


class CharacterHeal(Command, frozen=True, tag="character heal"):
    """Heal a character, oldest wound first."""

    examples = ("character heal Anne 2",)
    inputs = (
        THE_CHARACTER,
        argument("points", _POINTS, "Default: all their damage.", label="POINTS", required=False),
    )

    character: PersonId
    points: int | None = None

    def decide(self, ctx: Context) -> None:
        person = living(ctx, self.character)
        if not person.damage:
            raise Refusal(f"{person.name} has no wound to heal.")
        heal(ctx, person, self.points or person.damage)
