"""The course of a boarding: how one starts, and how it ends."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, switch
from tracker.engine.narrator import Narrator
from tracker.engine.records import now, replace
from tracker.engine.resolver import Resolver
from tracker.errors import Question, Refusal
from tracker.game.boardings.records import OPEN_BOARDINGS, Boarding
from tracker.game.boardings.sides import fighters, side
from tracker.game.fleets.rigs import engage
from tracker.game.ids import BoardingId, ShipId
from tracker.game.people.service import add_milestone
from tracker.game.ships.capture import ShipCaptured, capture
from tracker.game.ships.inputs import SHIP, afloat
from tracker.game.ships.manoeuvres import ShipMoved, move
from tracker.game.ships.records import Ship
from tracker.game.ships.reminders import reminder_lines
from tracker.history.places import key_of, public
from tracker.history.state import State
from tracker.presentation.suggestions import Blank, Suggestion, suggest, tip
from tracker.rules.abilities import TURTLE_SHIP, boarding_effects
from tracker.support.text import listed

WHICH_BOARDING = argument("ship", SHIP, "Needed when several boardings are open.", required=False)
TO_START_ONE = tip("To start one", "board start", Blank("ATTACKER"), Blank("DEFENDER"))
_ENDINGS = {
    "attacker-won": "the attacker has won",
    "defender-won": "the defender has won",
    "called-off": "it is called off",
}


class BoardingStarted(Event, frozen=True, tag="boarding_started.v1"):
    boarding: BoardingId
    attacker: ShipId
    defender: ShipId

    def evolve(self, state: State) -> None:
        id = self.boarding
        state[id] = Boarding(id, now(state), self.attacker, self.defender)
        OPEN_BOARDINGS.add(state, id)
        engage(state, self.attacker, self.defender)
        for ship in (state[self.attacker], state[self.defender]):
            state[ship.id] = replace(ship, boarding=id)
            for member in ship.people:
                person = state[member]
                if not (person.piece or person.captivity):
                    state[member] = replace(person, boardings=person.boardings + 1)
                    add_milestone(state, member, "boarding", id, ship.id)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.attacker)} boards {narrator.name(self.defender)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        lines = [self.tell(narrator)]
        for ship in before.each((self.attacker, self.defender)):
            lines += boarding_effects(narrator.rules, ship.name, side(before, ship).abilities)
        return "\n".join([*lines, *reminder_lines(before, self.attacker, self.defender)])


class BoardingEnded(Event, frozen=True, tag="boarding_ended.v1"):
    boarding: BoardingId
    result: str  # attacker-won, defender-won or called-off

    def evolve(self, state: State) -> None:
        boarding = state[self.boarding]
        state[boarding.id] = replace(boarding, result=self.result, ended=key_of(state.place))
        OPEN_BOARDINGS.remove(state, boarding.id)
        for ship in (boarding.attacker, boarding.defender):
            state[ship] = replace(state[ship], boarding=None)

    def tell(self, narrator: Narrator) -> str:
        return f"Boarding {public(self.boarding)} is over: {_ENDINGS[self.result]}."


def _result(ctx: Context, boarding: Boarding) -> str | None:
    wins = {boarding.attacker: "attacker-won", boarding.defender: "defender-won"}
    for event in ctx.events:
        if isinstance(event, ShipCaptured) and event.ship in wins:
            return wins.get(event.by, "called-off")
        if isinstance(event, ShipMoved) and event.ship in wins:
            return "called-off"
    defender, attacker = ctx.state[boarding.defender], ctx.state[boarding.attacker]
    if defender.sunk or attacker.sunk:
        return "called-off"
    for ship in (defender, attacker):
        if not ship.masts and not fighters(ctx.state, ship):
            captor = boarding.opponent(ship.id)
            capture(ctx, ship.id, captor)
            return wins[captor]
    return None


def settle_boardings(ctx: Context) -> None:
    """End each boarding that the command has decided, whatever the command was."""
    for id in OPEN_BOARDINGS.ids(ctx.state):
        if result := _result(ctx, ctx.state[id]):
            ctx.emit(BoardingEnded(id, result))


def breaking_off(state: State, boarding: Boarding, ship: ShipId) -> Suggestion:
    """The command that calls a boarding off. A pinned attacker needs the defender to move."""
    if state[boarding.attacker].pinned_to:
        return suggest("ship move", state[boarding.defender].name)
    return suggest("board call-off", state[ship].name)


class BoardStart(Command, frozen=True, tag="board start"):
    """Start a boarding."""

    examples = ('board start Zephyr "El Leon"',)
    inputs = (
        argument("attacker", SHIP, "The ship that boards.", label="ATTACKER"),
        argument("defender", SHIP, "The ship boarded.", label="DEFENDER"),
        switch("shell_gone", "The defender is a turtle ship with no shell panel left."),
    )

    attacker: ShipId
    defender: ShipId
    shell_gone: bool = False

    def decide(self, ctx: Context) -> None:
        attacker, defender = afloat(ctx, self.attacker), afloat(ctx, self.defender)
        if attacker is defender:
            raise Refusal(f"{attacker.name} cannot board herself.", "Name two ships.")
        for ship in (attacker, defender):
            if boarding := ctx.state.find(ship.boarding):
                raise Refusal(
                    f"{ship.name} is still in boarding {public(boarding.id)}, against "
                    f"{ctx.name(boarding.opponent(ship.id))}.",
                    first=[
                        breaking_off(ctx.state, boarding, ship.id),
                        suggest("board roll", ship.name),
                    ],
                )
        if not side(ctx.state, attacker).strength:
            raise Refusal(
                f"{attacker.name} has no mast and nobody to fight, so cannot board.",
                first=[suggest("ship repair", attacker.name)],
            )
        if TURTLE_SHIP in side(ctx.state, defender).abilities and not self.shell_gone:
            ships = attacker.name, defender.name
            raise Refusal(
                f"{defender.name} is a turtle ship, and cannot be boarded while a shell panel "
                "remains. The books do not count her panels.",
                tip("If she has none left", "board start", *ships, shell_gone=True),
            )
        ctx.emit(BoardingStarted(ctx.new_id(Boarding), attacker.id, defender.id))


class InBoarding(Command, frozen=True):
    """A command about the boarding that a ship is in, or about the only one open."""

    boarding: BoardingId

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        if "ship" in args:
            ship = resolver.named(args.pop("ship"), Ship)
            if not ship.boarding:
                raise Refusal(f"{ship.name} is not in a boarding.", TO_START_ONE)
            return {"boarding": ship.boarding}
        state, amending = resolver.state, resolver.amending
        open_now = OPEN_BOARDINGS.ids(state)
        if isinstance(amending, InBoarding) and amending.boarding in open_now:
            return {"boarding": amending.boarding}
        if not open_now:
            raise Refusal("No boarding is open.", TO_START_ONE)
        if len(open_now) > 1:
            ships = tuple(state[state[id].attacker].name for id in open_now)
            message = f"Several boardings are open, so name a ship: {listed(ships, 'or')}."
            raise Question(message, "ship", "Which boarding", ships)
        return {"boarding": open_now[0]}

    def retyped(self, narrator: Narrator) -> Args:
        boarding = narrator.state.find(self.boarding)
        return {"ship": narrator.name(boarding.attacker) if boarding else None}

    def under_way(self, ctx: Context) -> Boarding:
        boarding = ctx.get(self.boarding)
        if boarding.ended:
            raise Refusal(f"Boarding {public(boarding.id)} ended at entry {boarding.ended}.")
        return boarding


class BoardCallOff(InBoarding, frozen=True, tag="board call-off"):
    """The attacker moves away, unless she is pinned."""

    examples = ("board call-off",)
    inputs = (WHICH_BOARDING,)

    def decide(self, ctx: Context) -> None:
        move(ctx, ctx.state[self.under_way(ctx).attacker])
