"""Characters and crew pieces: joining the books, changing ship, and promotion."""

from msgspec.structs import replace

from tracker.domain import names
from tracker.domain.adjustments import adjusted, spell_changes, take_changes
from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, Voice, required
from tracker.domain.kinds import (
    MAX_ABOARD,
    MAX_HP,
    Ability,
    Berth,
    Card,
    CharacterId,
    Duty,
    HitPoints,
    NewName,
    Pick,
    Player,
    Rank,
    ShipId,
    abilities,
)
from tracker.domain.names import CHARACTER
from tracker.domain.records import Milestone, Person, Ship, now, without
from tracker.domain.scene import Event, Scene
from tracker.errors import Refusal
from tracker.history.state import State
from tracker.rules.rulebook import NOTHING
from tracker.text import choose


def mark(state: State, person: str, kind: str, detail: str | None, ship: str | None) -> None:
    """Note a step in a character's service."""
    when = now(state)
    id = f"milestone:{when.entry}/{kind}/{person}"
    state[id] = Milestone(id, person, when, kind, detail, ship)


def _sign_on(state: State, person: str, ship: str | None) -> None:
    if ship:
        state[ship] = replace(state[ship], people=(*state[ship].people, person))


def sign_off(state: State, person: Person) -> None:
    if person.ship:
        ship: Ship = state[person.ship]
        state[ship.id] = replace(ship, people=without(ship.people, person.id))


class CrewAdded(Event, frozen=True, tag="crew_added.v1"):
    person: str
    name: str
    ship: str
    abilities: tuple[str, ...] = ()
    card: str | None = None

    def evolve(self, state: State) -> None:
        state[self.person] = Person(
            self.person, self.name, now(state), True, self.ship, self.abilities, self.card
        )
        _sign_on(state, self.person, self.ship)


class CharacterAdded(Event, frozen=True, tag="character_added.v1"):
    person: str
    name: str
    ship: str | None
    rank: str
    duty: str
    hp: int
    player: str | None = None
    abilities: tuple[str, ...] = ()
    card: str | None = None
    mustered: bool = True  # False for an officer whose ship is already lost

    def evolve(self, state: State) -> None:
        basics = self.person, self.name, now(state), False, self.ship, self.abilities, self.card
        state[self.person] = Person(*basics, self.player, self.rank, self.duty, self.hp)
        names.register(state, CHARACTER, self.name, self.person)
        _sign_on(state, self.person, self.ship if self.mustered else None)
        mark(state, self.person, "joined", self.rank, self.ship)


class PersonPosted(Event, frozen=True, tag="person_posted.v1"):
    person: str
    ship: str | None

    def evolve(self, state: State) -> None:
        person: Person = state[self.person]
        sign_off(state, person)
        _sign_on(state, self.person, self.ship)
        state[self.person] = replace(person, ship=self.ship)
        if not person.piece:
            mark(state, self.person, "posted", person.ship, self.ship)


class CharacterRanked(Event, frozen=True, tag="character_ranked.v1"):
    person: str
    rank: str

    def evolve(self, state: State) -> None:
        state[self.person] = replace(state[self.person], rank=self.rank)
        mark(state, self.person, "ranked", self.rank, state[self.person].ship)


class CharacterEdited(Event, frozen=True, tag="character_edited.v1"):
    """Only what is given changes. An empty player is none."""

    person: str
    name: str | None = None
    duty: str | None = None
    hp: int | None = None
    player: str | None = None
    abilities: tuple[str, ...] | None = None
    was: str | None = None  # the old name, when there is a new one

    def evolve(self, state: State) -> None:
        old: Person = state[self.person]
        if self.name:
            state[names.name_id(CHARACTER, old.name)] = None
            names.register(state, CHARACTER, self.name, self.person)
            mark(state, self.person, "renamed", old.name, old.ship)
        state[self.person] = replace(
            old,
            name=self.name or old.name,
            duty=self.duty or old.duty,
            max_hp=self.hp or old.max_hp,
            player=old.player if self.player is None else self.player or None,
            abilities=old.abilities if self.abilities is None else self.abilities,
        )


def require_room(scene: Scene, id: str, joining: int = 1) -> None:
    ship = scene.afloat(id)
    if len(ship.people) + joining > MAX_ABOARD:
        raise Refusal(
            f"{ship.name} would have {len(ship.people) + joining:,} people aboard; "
            f"the limit is {MAX_ABOARD}.",
            "Count the nameless as hands, with --hands.",
        )


def require_ruled(scene: Scene, what: str, name: str) -> str:
    """A rank or duty, which a correction may have taken out of the rules."""
    if f"action.{what}.{name}.injury" not in scene.rules.values:
        choose(name, scene.rules.names(f"action.{what}"), what)
    return name


class CrewAdd(Command, frozen=True, tag="crew add"):
    ship: ShipId
    name: NewName
    ability: tuple[Ability, ...] = ()
    card_text: Card | None = None
    positional = ("ship", "name")

    def decide(self, scene: Scene) -> None:
        require_room(scene, self.ship)
        id = scene.new_id("person")
        scene.emit(CrewAdded(id, self.name, self.ship, abilities(self.ability), self.card_text))


class CrewMove(Command, frozen=True, tag="crew move"):
    ship: ShipId
    who: Pick
    to: ShipId
    positional = ("ship", "name")

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        ship = binder.ship(required(args, "ship"))
        person = binder.aboard(required(args, "name"), binder.people(ship), f"in {ship.name}")
        del args["name"]
        return {"who": Pick(ship.id, person.id, person.name)}

    def typed(self, voice: Voice) -> Args:
        return {"name": self.who.spelt(voice)}

    def decide(self, scene: Scene) -> None:
        ship: Ship = scene.get(self.ship)
        person = self.who.among([scene.state[id] for id in ship.people])
        if not person:
            raise Refusal(f"{self.who.name} is not in {ship.name}.")
        if self.to == self.ship:
            raise Refusal(f"{person.name} is already in {ship.name}.", "Name another with --to.")
        require_room(scene, self.to)
        scene.emit(PersonPosted(person.id, self.to))


class CharacterAdd(Command, frozen=True, tag="character add"):
    name: NewName
    ship: Berth | None = None
    player: Player | None = None
    rank: Rank | None = None
    duty: Duty | None = None
    hp: HitPoints | None = None
    ability: tuple[Ability, ...] = ()
    card_text: Card | None = None
    positional = ("name",)

    def decide(self, scene: Scene) -> None:
        self.enlist(scene, scene.new_id("person"))

    def enlist(self, scene: Scene, id: str, mustered: bool = True) -> None:
        names.require_free(scene.state, CHARACTER, self.name)
        if self.ship and mustered:
            require_room(scene, self.ship)
        added = CharacterAdded(
            id,
            self.name,
            self.ship or None,
            require_ruled(scene, "rank", self.rank or "sailor"),
            require_ruled(scene, "duty", self.duty or NOTHING),
            self.hp or scene.rules["character.hit_points"],
            self.player or None,
            abilities(self.ability),
            self.card_text,
            mustered,
        )
        scene.emit(added)


class CharacterEdit(Command, frozen=True, tag="character edit"):
    character: CharacterId
    name: NewName | None = None
    ship: Berth | None = None
    rank: Rank | None = None
    duty: Duty | None = None
    hp: HitPoints | None = None
    player: Player | None = None
    ability: tuple[Ability, ...] = ()
    hp_by: int | None = None
    positional = ("character",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        return take_changes(args, "hp")

    def typed(self, voice: Voice) -> Args:
        return spell_changes(hp=self.hp_by)

    def decide(self, scene: Scene) -> None:
        person, hp = scene.character(self.character), self.hp
        if self.hp_by is not None:
            hp = adjusted(f"{person.name}'s full hit points", person.max_hp, self.hp_by, 1, MAX_HP)
        if self.name:
            names.require_free(scene.state, CHARACTER, self.name, person.id)
        duty = self.duty and require_ruled(scene, "duty", self.duty)
        given = abilities(self.ability) if self.ability else None
        edited = CharacterEdited(person.id, self.name, duty, hp, self.player, given)
        if edited != CharacterEdited(person.id):
            scene.emit(replace(edited, was=self.name and person.name))
        if self.ship is not None:
            scene.living(person.id)
            if self.ship:
                require_room(scene, self.ship, person.id not in scene.get(self.ship).people)
            scene.emit(PersonPosted(person.id, self.ship or None))
        if self.rank:
            scene.emit(CharacterRanked(person.id, require_ruled(scene, "rank", self.rank)))
        if not scene.events:
            raise Refusal(
                "Nothing was given to change.",
                "Add --name, --ship, --rank, --duty, --hp, --player or --ability.",
            )
