"""Ships: entering them in the books, refitting and repair."""

from typing import Annotated

from msgspec.structs import replace

from tracker.domain import names
from tracker.domain.adjustments import adjusted, spell_changes, take_changes
from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, Voice
from tracker.domain.kinds import (
    MAX_HANDS,
    MAX_MASTS,
    Ability,
    Card,
    Faction,
    Hands,
    Masts,
    NewName,
    ShipId,
    abilities,
    number,
)
from tracker.domain.names import SHIP
from tracker.domain.people import CrewAdded, require_room
from tracker.domain.records import Ship, now, without
from tracker.domain.scene import Event, Scene
from tracker.errors import Refusal
from tracker.history.state import State
from tracker.text import plural


class ShipAdded(Event, frozen=True, tag="ship_added.v1"):
    ship: str
    name: str
    masts: int
    faction: str | None = None
    hands: int = 0
    abilities: tuple[str, ...] = ()
    card: str | None = None

    def evolve(self, state: State) -> None:
        fittings = self.masts, self.masts, self.hands, self.abilities, self.card
        state[self.ship] = Ship(self.ship, self.name, now(state), self.faction, *fittings)
        names.register(state, SHIP, self.name, self.ship)


class ShipEdited(Event, frozen=True, tag="ship_edited.v1"):
    """Only what is given changes. An empty faction is none."""

    ship: str
    name: str | None = None
    faction: str | None = None
    hands: int | None = None
    masts: int | None = None  # her full number; those she has lost stay lost
    abilities: tuple[str, ...] | None = None
    was: str | None = None  # her old name, when she gets a new one

    def evolve(self, state: State) -> None:
        old: Ship = state[self.ship]
        if self.name:
            state[names.name_id(SHIP, old.name)] = None
            names.register(state, SHIP, self.name, self.ship)
        full = old.max_masts if self.masts is None else self.masts
        state[self.ship] = replace(
            old,
            name=self.name or old.name,
            faction=old.faction if self.faction is None else self.faction or None,
            hands=old.hands if self.hands is None else self.hands,
            masts=max(0, old.masts + full - old.max_masts),
            max_masts=full,
            abilities=old.abilities if self.abilities is None else self.abilities,
        )


class MastsLost(Event, frozen=True, tag="masts_lost.v1"):
    ship: str
    masts: int
    cause: str | None = None

    def evolve(self, state: State) -> None:
        ship: Ship = state[self.ship]
        state[self.ship] = replace(ship, masts=ship.masts - self.masts)


class MastsRepaired(Event, frozen=True, tag="masts_repaired.v1"):
    ship: str
    masts: int

    def evolve(self, state: State) -> None:
        ship: Ship = state[self.ship]
        state[self.ship] = replace(ship, masts=ship.masts + self.masts)


class ShipPinned(Event, frozen=True, tag="ship_pinned.v1"):
    ship: str
    to: str

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], pinned_to=self.to)
        state[self.to] = replace(state[self.to], pinning=(*state[self.to].pinning, self.ship))


class PinReleased(Event, frozen=True, tag="pin_released.v1"):
    ship: str
    by: str

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], pinned_to=None)
        state[self.by] = replace(state[self.by], pinning=without(state[self.by].pinning, self.ship))


def release_rammers(scene: Scene, id: str) -> None:
    for rammer in scene.state[id].pinning:
        scene.emit(PinReleased(rammer, id))


def lose_masts(scene: Scene, id: str, masts: int, cause: str | None = None) -> None:
    ship: Ship = scene.state[id]
    if masts > ship.masts:
        raise Refusal(
            f"{ship.name} has {plural(ship.masts, 'mast')} standing, so cannot lose {masts}."
        )
    if masts:
        scene.emit(MastsLost(id, masts, cause))
        if masts == ship.masts:
            release_rammers(scene, id)


class ShipAdd(Command, frozen=True, tag="ship add"):
    name: NewName
    masts: Masts
    faction: Faction | None = None
    crew: tuple[NewName, ...] = ()
    hands: Hands | None = None
    ability: tuple[Ability, ...] = ()
    card_text: Card | None = None
    positional = ("name",)

    def decide(self, scene: Scene) -> None:
        self.launch(scene)

    def launch(self, scene: Scene, *row: int) -> str:
        """Returns her id. `row` is her place in a roster."""
        id = scene.new_id("ship", *row)
        names.require_free(scene.state, SHIP, self.name)
        fittings = self.faction or None, self.hands or 0, abilities(self.ability), self.card_text
        scene.emit(ShipAdded(id, self.name, self.masts, *fittings))
        require_room(scene, id, len(self.crew))
        for part, name in enumerate(self.crew, 1):
            scene.emit(CrewAdded(scene.new_id("person", *row, part), name, id))
        return id


class ShipEdit(Command, frozen=True, tag="ship edit"):
    ship: ShipId
    name: NewName | None = None
    faction: Faction | None = None
    hands: Hands | None = None
    masts: Masts | None = None
    ability: tuple[Ability, ...] = ()
    hands_by: int | None = None
    masts_by: int | None = None
    positional = ("ship",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        return take_changes(args, "hands", "masts")

    def typed(self, voice: Voice) -> Args:
        return spell_changes(hands=self.hands_by, masts=self.masts_by)

    def decide(self, scene: Scene) -> None:
        ship: Ship = scene.get(self.ship)
        was, hands, masts = ship.name, self.hands, self.masts
        if self.hands_by is not None:
            hands = adjusted(f"{was}'s hands", ship.hands, self.hands_by, 0, MAX_HANDS)
        if self.masts_by is not None:
            masts = adjusted(f"{was}'s masts", ship.max_masts, self.masts_by, 0, MAX_MASTS)
        if hands is not None or masts is not None:
            scene.afloat(self.ship)
        if self.name:
            names.require_free(scene.state, SHIP, self.name, self.ship)
        given = abilities(self.ability) if self.ability else None
        edited = ShipEdited(self.ship, self.name, self.faction, hands, masts, given)
        if edited == ShipEdited(self.ship):
            raise Refusal(
                "Nothing was given to change.",
                "Add --name, --faction, --hands, --masts or --ability.",
            )
        scene.emit(replace(edited, was=self.name and was))
        if not scene.state[self.ship].masts:
            release_rammers(scene, self.ship)


class ShipRepair(Command, frozen=True, tag="ship repair"):
    ship: ShipId
    masts: Annotated[int, number("masts", 1, MAX_MASTS)] | None = None
    positional = ("ship",)

    def decide(self, scene: Scene) -> None:
        ship, masts = scene.afloat(self.ship), self.masts or 1
        if masts > ship.max_masts - ship.masts:
            raise Refusal(
                f"{ship.name} has lost {plural(ship.max_masts - ship.masts, 'mast')}, "
                f"so {masts} cannot be repaired.",
                f"To give her more: tracker ship edit {scene.word(ship.id)} --masts N",
            )
        scene.emit(MastsRepaired(ship.id, masts))
