"""Crew pieces: people who count in a boarding, and have no career."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Arrival, Event
from tracker.engine.inputs import Kind, argument, option
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import PersonId, ShipId
from tracker.game.people.picks import Pick, one_of
from tracker.game.people.records import Person
from tracker.game.people.service import PersonPosted, sign_on
from tracker.game.ships.inputs import (
    ABILITY,
    FROM_A_CARD,
    NAME_OR_CARD,
    REMINDER,
    SHIP,
    THE_SHIP,
    abilities,
    kept_card,
    require_room,
)
from tracker.game.ships.records import Ship
from tracker.game.ships.reminders import note_reminders
from tracker.game.ships.words import with_card
from tracker.history.state import State


class CrewAdded(Event, frozen=True, tag="crew_added.v1"):
    person: PersonId
    name: str
    ship: ShipId
    abilities: tuple[str, ...] = ()
    card: str | None = None

    def evolve(self, state: State) -> None:
        state[self.person] = Person(
            self.person,
            self.name,
            now(state),
            piece=True,
            ship=self.ship,
            abilities=self.abilities,
            card=self.card,
        )
        sign_on(state, self.person, self.ship)

    def arrival(self) -> Arrival:
        return Arrival(self.person, "piece", self.name, self.ship)

    def tell(self, narrator: Narrator) -> str:
        joins = f"{self.name} joins {narrator.name(self.ship)}{aside(', '.join(self.abilities))}."
        return with_card(joins, self.card)


class CrewAdd(Command, frozen=True, tag="crew add"):
    """Put a crew piece aboard."""

    examples = ("crew add Zephyr Musketeer --ability extra-die", "crew add Zephyr --card Helmsman")
    inputs = (THE_SHIP, NAME_OR_CARD, ABILITY, REMINDER, *FROM_A_CARD)

    ship: ShipId
    name: str
    ability: tuple[str, ...] = ()
    card_text: str | None = None
    reminder: tuple[str, ...] = ()

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        return kept_card(cls, resolver, args)

    def decide(self, ctx: Context) -> None:
        require_room(ctx, self.ship)
        id = ctx.new_id(Person)
        ctx.emit(CrewAdded(id, self.name, self.ship, abilities(self.ability), self.card_text))
        note_reminders(ctx, id, self.reminder)


class CrewMove(Command, frozen=True, tag="crew move"):
    """Move someone to another ship."""

    examples = ('crew move Zephyr Oarsman --to "El Leon"',)
    inputs = (
        THE_SHIP,
        argument("name", Kind(), "Who moves.", label="NAME"),
        option("to", SHIP, "Where to.", required=True),
    )

    ship: ShipId
    who: Pick
    to: ShipId

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        ship = resolver.named(args["ship"], Ship)
        people = resolver.state.each(ship.people)
        person = one_of(resolver, args.pop("name"), people, f"in {ship.name}")
        return {"who": Pick(ship.id, person.id, person.name)}

    def retyped(self, narrator: Narrator) -> Args:
        return {"name": self.who.spelt(narrator)}

    def decide(self, ctx: Context) -> None:
        ship = ctx.get(self.ship)
        person = self.who.among(ctx.state.each(ship.people))
        if not person:
            raise Refusal(f"{self.who.name} is not in {ship.name}.")
        if self.to == self.ship:
            raise Refusal(f"{person.name} is already in {ship.name}.", "Name another with --to.")
        require_room(ctx, self.to)
        ctx.emit(PersonPosted(person.id, self.to))
