"""Boardings, ship against ship: how one starts and how it ends."""

from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, Voice
from tracker.domain.kinds import ShipId
from tracker.domain.losses import ShipCaptured, capture
from tracker.domain.manoeuvres import ShipMoved, move
from tracker.domain.people import mark
from tracker.domain.records import BOOK, RULES, Boarding, Book, Person, Ship, now, without
from tracker.domain.scene import Event, Scene, status
from tracker.errors import Question, Refusal
from tracker.history.places import key_of, public
from tracker.history.state import State
from tracker.rules.pools import Side
from tracker.text import listed, quote


def fighters(state: State, ship: Ship) -> list[Person]:
    """Those aboard who can fight now."""
    rules, out = state[RULES], state[ship.boarding].out if ship.boarding else ()
    return [
        person
        for id in ship.people
        if (person := state[id]).piece or (id not in out and status(person, rules) == "active")
    ]


def side(state: State, ship: Ship) -> Side:
    return Side(ship.masts, tuple(fighters(state, ship)), ship.abilities, ship.faction)


def opponent(boarding: Boarding, ship: str) -> str:
    return boarding.defender if ship == boarding.attacker else boarding.attacker


def _last_round_turn(state: State, attacker: str, defender: str) -> int:
    """The turn of the latest round that one ship fought as the other's boarder, or 0."""
    count = 4
    while True:
        latest = state.select(Boarding, count, attacker=attacker, defender=defender)
        turn = max((boarding.rolled_on_turn for boarding in latest), default=0)
        if turn or len(latest) < count:
            return turn
        count *= 4


def must_wait(state: State, boarding: Boarding) -> bool:
    """Whether its ships have had their round for the turn, even in a boarding since called off."""
    if not state[RULES]["boarding.one_roll_per_turn"]:
        return False
    if boarding.rounds:
        return bool(boarding.rolled_on_turn == state[BOOK].turn)
    ships = boarding.attacker, boarding.defender
    return state[BOOK].turn in (_last_round_turn(state, *pair) for pair in (ships, ships[::-1]))


class BoardingStarted(Event, frozen=True, tag="boarding_started.v1"):
    boarding: str
    attacker: str
    defender: str

    def evolve(self, state: State) -> None:
        id, book = self.boarding, state[BOOK]
        state[id] = Boarding(id, now(state), self.attacker, self.defender)
        state[BOOK] = replace(book, boardings=(*book.boardings, id))
        for ship in (self.attacker, self.defender):
            state[ship] = replace(state[ship], boarding=id)
            for member in state[ship].people:
                person: Person = state[member]
                if not (person.piece or person.captivity):
                    state[member] = replace(person, boardings=person.boardings + 1)
                    mark(state, member, "boarding", id, ship)


class BoardingEnded(Event, frozen=True, tag="boarding_ended.v1"):
    boarding: str
    result: str  # attacker-won, defender-won or called-off

    def evolve(self, state: State) -> None:
        boarding: Boarding = state[self.boarding]
        book: Book = state[BOOK]
        state[self.boarding] = replace(boarding, result=self.result, ended=key_of(state.place))
        state[BOOK] = replace(book, boardings=without(book.boardings, self.boarding))
        for ship in (boarding.attacker, boarding.defender):
            state[ship] = replace(state[ship], boarding=None)


def _result(scene: Scene, boarding: Boarding) -> str | None:
    state = scene.state
    wins = {boarding.attacker: "attacker-won", boarding.defender: "defender-won"}
    for event in scene.events:
        if isinstance(event, ShipCaptured) and event.ship in wins:
            return wins.get(event.by, "called-off")
        if isinstance(event, ShipMoved) and event.ship in wins:
            return "called-off"
    ships: list[Ship] = [state[boarding.defender], state[boarding.attacker]]
    if ships[0].sunk or ships[1].sunk:
        return "called-off"
    for ship in ships:
        if not ship.masts and not fighters(state, ship):
            captor = opponent(boarding, ship.id)
            capture(scene, ship.id, captor)
            return wins[captor]
    return None


def settle(scene: Scene) -> None:
    """End each boarding that the command has decided, whatever the command was."""
    for id in scene.book.boardings:
        if result := _result(scene, scene.state[id]):
            scene.emit(BoardingEnded(id, result))


class BoardStart(Command, frozen=True, tag="board start"):
    attacker: ShipId
    defender: ShipId
    positional = ("attacker", "defender")

    def decide(self, scene: Scene) -> None:
        attacker, defender = scene.afloat(self.attacker), scene.afloat(self.defender)
        if attacker is defender:
            raise Refusal(f"{attacker.name} cannot board herself.", "Name two ships.")
        for ship in (attacker, defender):
            if ship.boarding:
                boarding: Boarding = scene.state[ship.boarding]
                pinned = scene.state[boarding.attacker].pinned_to
                way_out = (
                    f"ship move {scene.word(boarding.defender)}"
                    if pinned
                    else f"board call-off {quote(ship.name)}"
                )
                raise Refusal(
                    f"{ship.name} is still in boarding {public(boarding.id)}, against "
                    f"{scene.name(opponent(boarding, ship.id))}.",
                    first=(way_out, f"board roll {quote(ship.name)}"),
                )
        if not side(scene.state, attacker).strength:
            raise Refusal(
                f"{attacker.name} has no mast and nobody to fight, so cannot board.",
                first=(f"ship repair {quote(attacker.name)}",),
            )
        scene.emit(BoardingStarted(scene.new_id("boarding"), attacker.id, defender.id))


def open_boarding(binder: Binder, ship: object) -> Boarding:
    """The boarding that a ship is in, or the only one open."""
    state, hint = binder.state, "To start one: tracker board start ATTACKER DEFENDER"
    if ship is not None:
        found = binder.ship(ship)
        if not found.boarding:
            raise Refusal(f"{found.name} is not in a boarding.", hint)
        return state[found.boarding]  # type: ignore[no-any-return]
    open_now: list[Boarding] = [state[id] for id in binder.book.boardings]
    amended = getattr(binder.amending, "boarding", None)
    open_now = [boarding for boarding in open_now if boarding.id == amended] or open_now
    if not open_now:
        raise Refusal("No boarding is open.", hint)
    if len(open_now) > 1:
        ships = tuple(state[boarding.attacker].name for boarding in open_now)
        raise Question(
            f"Several boardings are open, so name a ship: {listed(ships, 'or')}.",
            "ship",
            "Which boarding",
            ships,
        )
    return open_now[0]


class InBoarding(Command, frozen=True):
    boarding: str
    positional = ("ship",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        return {"boarding": open_boarding(binder, args.pop("ship", None)).id}

    def typed(self, voice: Voice) -> Args:
        boarding: Boarding | None = voice.state[self.boarding]
        return {"ship": boarding and voice.name(boarding.attacker)}

    def caution(self, scene: Scene) -> None:
        new_round = self.dice_flags and scene.cup.seed is not None  # an amendment has no seed
        boarding = self.under_way(scene)
        if new_round and not boarding.rounds and must_wait(scene.state.below, boarding):
            raise Refusal(
                "These ships have had their round for the turn (boarding.one_roll_per_turn).",
                first=("turn",),
            )

    def under_way(self, scene: Scene) -> Boarding:
        boarding: Boarding = scene.get(self.boarding)
        if boarding.ended:
            raise Refusal(f"Boarding {public(boarding.id)} ended at entry {boarding.ended}.")
        return boarding


class BoardCallOff(InBoarding, frozen=True, tag="board call-off"):
    def decide(self, scene: Scene) -> None:
        move(scene, scene.state[self.under_way(scene).attacker])
