"""Losing people and hands."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import Kind, option
from tracker.engine.kinds import WHAT_DID_IT, several
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import BoardingId, PersonId, ShipId
from tracker.game.people.death import kill
from tracker.game.people.picks import Pick, one_of
from tracker.game.people.records import Person
from tracker.game.ships.inputs import HANDS, MASTS, THE_SHIP, afloat
from tracker.game.ships.masts import lose_masts
from tracker.game.ships.records import Ship
from tracker.history.state import State
from tracker.presentation.suggestions import Blank, tip
from tracker.support.text import plural


class HandsLost(Event, frozen=True, tag="hands_lost.v1"):
    ship: ShipId
    hands: int
    cause: str | None = None

    def evolve(self, state: State) -> None:
        ship = state[self.ship]
        state[ship.id] = replace(ship, hands=ship.hands - self.hands)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} loses {plural(self.hands, 'hand')}{aside(self.cause)}."


class CharacterPutOut(Event, frozen=True, tag="character_put_out.v1"):
    person: PersonId
    boarding: BoardingId

    def evolve(self, state: State) -> None:
        boarding = state[self.boarding]
        state[boarding.id] = replace(boarding, out=(*boarding.out, self.person))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} is out of this fight."


def lose_person(ctx: Context, ship: Ship, person: Person, cause: str | None) -> None:
    """A player's character is only put out of the fight. Anyone else dies."""
    if not person.player:
        kill(ctx, person, cause)
    elif ship.boarding:
        if person.id not in ctx.state[ship.boarding].out:
            ctx.emit(CharacterPutOut(person.id, ship.boarding))
    else:
        raise Refusal(
            f"{person.name} is a player's character, and only the game master declares a death.",
            [
                tip("Use", "character wound", person.name, Blank("POINTS")),
                tip(" or", "character die", person.name),
            ],
        )


def _aboard(state: State, ship: ShipId) -> list[Person]:
    return [person for person in state.each(state[ship].people) if not person.captivity]


class ShipCasualty(Command, frozen=True, tag="ship casualty"):
    """Record any other loss of masts, crew or hands."""

    examples = ('ship casualty "El Leon" --crew Explorer --cause "killed by Hawkins"',)
    inputs = (
        THE_SHIP,
        option("masts", MASTS, "Masts lost."),
        option("crew", Kind(), "Someone lost; repeat for several.", label="NAME", many=True),
        option("hands", HANDS, "Hands lost."),
        WHAT_DID_IT,
    )

    ship: ShipId
    masts: int | None = None
    crew: tuple[Pick, ...] = ()
    hands: int | None = None
    cause: str | None = None

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        ship = resolver.named(args["ship"], Ship)
        left, picks = _aboard(resolver.state, ship.id), []
        for name in several(args.pop("crew", None)):
            person = one_of(resolver, name, left, f"left aboard {ship.name}")
            left.remove(person)
            picks.append(Pick(ship.id, person.id, person.name))
        return {"crew": tuple(picks)}

    def retyped(self, narrator: Narrator) -> Args:
        return {"crew": [pick.spelt(narrator) for pick in self.crew]}

    def decide(self, ctx: Context) -> None:
        ship = afloat(ctx, self.ship)
        lose_masts(ctx, ship.id, self.masts or 0, self.cause)
        for pick in self.crew:
            person = pick.among(_aboard(ctx.state, ship.id))
            if not person:
                raise Refusal(f"{pick.name} is not aboard {ship.name}.")
            lose_person(ctx, ship, person, self.cause)
        if self.hands and self.hands > ship.hands:
            raise Refusal(
                f"{ship.name} has {plural(ship.hands, 'hand')}, so cannot lose {self.hands:,}."
            )
        if self.hands:
            ctx.emit(HandsLost(ship.id, self.hands, self.cause))
        if not ctx.events:
            raise Refusal("That records no loss.", "Add --masts N, --crew NAME or --hands N.")
