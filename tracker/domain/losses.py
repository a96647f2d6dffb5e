"""Losing people, and losing a ship: casualties, capture and sinking."""

from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.captivity import set_free, take_prisoner
from tracker.domain.command import Args, Command, Voice, required, several
from tracker.domain.death import kill
from tracker.domain.kinds import Cause, Hands, Masts, Pick, ShipId
from tracker.domain.people import PersonPosted
from tracker.domain.purses import transfer
from tracker.domain.records import Boarding, Ids, Person, Ship
from tracker.domain.scene import Event, Scene
from tracker.domain.ships import PinReleased, lose_masts, release_rammers
from tracker.errors import Refusal
from tracker.history.state import State
from tracker.text import plural


class HandsLost(Event, frozen=True, tag="hands_lost.v1"):
    ship: str
    hands: int
    cause: str | None = None

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], hands=state[self.ship].hands - self.hands)


class CharacterPutOut(Event, frozen=True, tag="character_put_out.v1"):
    person: str
    boarding: str

    def evolve(self, state: State) -> None:
        boarding: Boarding = state[self.boarding]
        state[self.boarding] = replace(boarding, out=(*boarding.out, self.person))


class ShipCaptured(Event, frozen=True, tag="ship_captured.v1"):
    ship: str
    by: str
    faction: str | None

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], faction=self.faction, captured_by=self.by)


class ChestSeized(Event, frozen=True, tag="chest_seized.v1"):
    ship: str
    by: str
    amount: int

    def evolve(self, state: State) -> None:
        transfer(state, "plunder", self.amount, self.ship, self.by, None)


class CompanyDisbanded(Event, frozen=True, tag="company_disbanded.v1"):
    """Nobody is left on her muster. Prisoners are still known as hers until they are freed."""

    ship: str
    pieces: Ids = ()
    hands: int = 0

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], people=(), hands=0)


class ShipSunk(Event, frozen=True, tag="ship_sunk.v1"):
    ship: str

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], sunk=True, masts=0)


def lose_person(scene: Scene, ship: Ship, person: Person, cause: str | None) -> None:
    if not person.player:
        kill(scene, person, cause)
    elif ship.boarding:
        if person.id not in scene.state[ship.boarding].out:
            scene.emit(CharacterPutOut(person.id, ship.boarding))
    else:
        word = scene.word(person.id)
        raise Refusal(
            f"{person.name} is a player's character, and only the game master declares a death.",
            f"Use: tracker character wound {word} POINTS\n or: tracker character die {word}",
        )


def _disband(scene: Scene, id: str) -> None:
    ship: Ship = scene.state[id]
    people: list[Person] = [scene.state[person] for person in ship.people]
    for person in people:
        if not person.piece and (person.player or not person.captivity):
            scene.emit(PersonPosted(person.id, None))
    if scene.state[id].people or ship.hands:
        scene.emit(CompanyDisbanded(id, tuple(p.id for p in people if p.piece), ship.hands))


def capture(scene: Scene, id: str, by: str) -> None:
    ship: Ship = scene.state[id]
    scene.emit(ShipCaptured(id, by, scene.state[by].faction))
    release_rammers(scene, id)
    if ship.purse > 0:
        scene.emit(ChestSeized(id, by, ship.purse))
    free = [person for each in ship.people if not (person := scene.state[each]).captivity]
    for captor in (ship, *free):
        for prisoner in captor.prisoners:
            set_free(scene, prisoner, "rescued")
    for person in free:
        if not (person.piece or person.player):
            take_prisoner(scene, person.id, by)
    _disband(scene, id)


def sink(scene: Scene, id: str) -> None:
    scene.emit(ShipSunk(id))
    release_rammers(scene, id)
    if pinned_to := scene.state[id].pinned_to:
        scene.emit(PinReleased(id, pinned_to))
    _disband(scene, id)


class ShipCasualty(Command, frozen=True, tag="ship casualty"):
    ship: ShipId
    masts: Masts | None = None
    crew: tuple[Pick, ...] = ()
    hands: Hands | None = None
    cause: Cause | None = None
    positional = ("ship",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        ship = binder.ship(required(args, "ship"))
        people, picks = [person for person in binder.people(ship) if not person.captivity], []
        for name in several(args.pop("crew", None)):
            person = binder.aboard(name, people, f"left aboard {ship.name}")
            people.remove(person)
            picks.append(Pick(ship.id, person.id, person.name))
        return {"crew": tuple(picks)}

    def typed(self, voice: Voice) -> Args:
        return {"crew": [pick.spelt(voice) for pick in self.crew]}

    def decide(self, scene: Scene) -> None:
        ship = scene.afloat(self.ship)
        lose_masts(scene, ship.id, self.masts or 0, self.cause)
        for pick in self.crew:
            people = [scene.state[id] for id in scene.state[ship.id].people]
            person = pick.among([person for person in people if not person.captivity])
            if not person:
                raise Refusal(f"{pick.name} is not aboard {ship.name}.")
            lose_person(scene, ship, person, self.cause)
        if self.hands and self.hands > ship.hands:
            raise Refusal(
                f"{ship.name} has {plural(ship.hands, 'hand')}, so cannot lose {self.hands:,}."
            )
        if self.hands:
            scene.emit(HandsLost(ship.id, self.hands, self.cause))
        if not scene.events:
            raise Refusal("That records no loss.", "Add --masts N, --crew NAME or --hands N.")


class ShipCapture(Command, frozen=True, tag="ship capture"):
    ship: ShipId
    by: ShipId
    positional = ("ship",)

    def decide(self, scene: Scene) -> None:
        ship, _ = scene.afloat(self.ship), scene.afloat(self.by)
        if self.ship == self.by:
            raise Refusal(f"{ship.name} cannot capture herself.", "Name the captor with --by.")
        capture(scene, self.ship, self.by)


class ShipSink(Command, frozen=True, tag="ship sink"):
    ship: ShipId
    positional = ("ship",)

    def decide(self, scene: Scene) -> None:
        sink(scene, scene.afloat(self.ship).id)
