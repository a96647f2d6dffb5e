"""Maimings, which never heal."""

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import Kind, argument
from tracker.engine.kinds import WHAT_DID_IT
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import MaimingId, PersonId
from tracker.game.people.inputs import THE_CHARACTER, living
from tracker.game.people.records import Maiming
from tracker.history.state import State
from tracker.presentation.suggestions import tip
from tracker.rules.articles import LIMBS, PARTS, TARIFF, tariff_for
from tracker.rules.terms import term
from tracker.support.text import choose, clean, slug


class _Part(Kind):
    """Only a known one is taken, since a misspelt part would never be paid for."""

    label, choices = "PART", PARTS

    def read(self, resolver: Resolver, value: object) -> str:
        known = dict.fromkeys((*self.choices, *resolver.rules.names(TARIFF)))
        try:
            return choose(value, known, "part")
        except Refusal as refusal:
            rule = f"{TARIFF}.{slug(clean(value, 'part'))}=0"
            add = tip("For another, first put it in the tariff", "rules set", rule)
            raise Refusal(refusal.message, [*refusal.advice, add]) from None


class CharacterMaimed(Event, frozen=True, tag="character_maimed.v1"):
    maiming: MaimingId
    person: PersonId
    part: str
    cause: str | None = None

    def evolve(self, state: State) -> None:
        id, person = self.maiming, state[self.person]
        state[id] = Maiming(id, person.id, now(state), self.part, self.cause)
        state[person.id] = replace(person, maimings=(*person.maimings, id))

    def tell(self, narrator: Narrator) -> str:
        part = term(self.part)
        article = "the" if self.part in LIMBS else "an" if part[0] in "aeiou" else "a"
        return f"{narrator.name(self.person)} loses {article} {part}{aside(self.cause)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        if amount := tariff_for(narrator.rules, narrator.currency, self.part):
            pay = f"The articles pay {narrator.money(amount)} for it, in their next division."
            return f"{self.tell(narrator)}\n{pay}"
        return f"{self.tell(narrator)}\nThe articles pay nothing for it."


class MaimingSettled(Event, frozen=True, tag="maiming_settled.v1"):
    """One that was suffered and paid for before these books, so that no division pays for it."""

    maiming: MaimingId
    person: PersonId
    part: str
    cause: str | None = None

    def evolve(self, state: State) -> None:
        CharacterMaimed(self.maiming, self.person, self.part, self.cause).evolve(state)
        state[self.maiming] = replace(state[self.maiming], amount=0)

    def tell(self, narrator: Narrator) -> str:
        lost = f"{narrator.name(self.person)}'s lost {term(self.part)}"
        return f"{lost} is already paid for{aside(self.cause)}."


class CharacterMaim(Command, frozen=True, tag="character maim"):
    """Record a lost limb, eye or finger. It lasts for good, and the articles pay for it once."""

    examples = ('character maim Anne right-arm --cause "a round shot"',)
    inputs = (
        THE_CHARACTER,
        argument("part", _Part(), "Such as right-arm, left-leg, eye or finger."),
        WHAT_DID_IT,
    )

    character: PersonId
    part: str
    cause: str | None = None

    def decide(self, ctx: Context) -> None:
        person = living(ctx, self.character)
        for earlier in ctx.state.each(person.maimings):
            if earlier.part == self.part and self.part in LIMBS:
                raise Refusal(
                    f"{person.name} lost the {term(self.part)} at entry {earlier.when.entry}."
                )
        ctx.emit(CharacterMaimed(ctx.new_id(Maiming), person.id, self.part, self.cause))
