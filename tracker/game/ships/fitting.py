"""Entering a ship in the books, and changing her afterwards."""

from tracker.engine import names
from tracker.engine.adjustments import Adjustable, spell_changes, take_changes
from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Arrival, Event
from tracker.engine.inputs import Kind, option, supplied
from tracker.engine.kinds import NEW_NAME, TextOrNone, several
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.fleets.joining import FLEET, FleetJoined
from tracker.game.ids import ShipId
from tracker.game.people.crew import CrewAdded
from tracker.game.people.fields import FIELD, Fields, set_fields
from tracker.game.people.records import Person
from tracker.game.secrets.records import SECRET
from tracker.game.ships.equipment import equip
from tracker.game.ships.inputs import (
    ABILITY,
    FROM_A_CARD,
    HANDS,
    MASTS,
    MAX_HANDS,
    MAX_MASTS,
    NAME_OR_CARD,
    REMINDER,
    THE_SHIP,
    abilities,
    afloat,
    kept_card,
    read_pieces,
    require_room,
)
from tracker.game.ships.masts import release_rammers
from tracker.game.ships.records import Piece, Ship
from tracker.game.ships.reminders import note_reminders
from tracker.game.ships.words import new_abilities, with_card
from tracker.history.state import State
from tracker.support.text import listed, plural

_FACTION = option("faction", TextOrNone("faction"), "Such as Pirate or Spanish; none clears it.")
_NEW_HANDS, _NEW_MASTS = Adjustable("hands", 0, MAX_HANDS), Adjustable("masts", 0, MAX_MASTS)


class ShipAdded(Event, frozen=True, tag="ship_added.v1"):
    ship: ShipId
    name: str
    masts: int
    faction: str | None = None
    hands: int = 0
    abilities: tuple[str, ...] = ()
    card: str | None = None

    def evolve(self, state: State) -> None:
        state[self.ship] = Ship(
            self.ship,
            self.name,
            now(state),
            faction=self.faction,
            masts=self.masts,
            max_masts=self.masts,
            hands=self.hands,
            abilities=self.abilities,
            card=self.card,
        )
        names.register(state, Ship, self.name, self.ship)

    def arrival(self) -> Arrival:
        return Arrival(self.ship, "ship", self.name)

    def tell(self, narrator: Narrator) -> str:
        fittings = [plural(self.masts, "mast")]
        if self.hands:
            fittings.append(plural(self.hands, "hand"))
        described = ", ".join([*fittings, *self.abilities])
        return with_card(
            f"{self.name}{aside(self.faction)} enters the books: {described}.", self.card
        )


class ShipEdited(Event, frozen=True, tag="ship_edited.v1"):
    """Only what is given changes. An empty faction is none."""

    ship: ShipId
    name: str | None = None
    faction: str | None = None
    hands: int | None = None
    masts: int | None = None  # her full number; those she has lost stay lost
    abilities: tuple[str, ...] | None = None
    was: str | None = None  # her old name, when she gets a new one

    def evolve(self, state: State) -> None:
        old = state[self.ship]
        if self.name:
            names.rename(state, old, self.name)
        full = old.max_masts if self.masts is None else self.masts
        state[old.id] = replace(
            old,
            name=self.name or old.name,
            faction=old.faction if self.faction is None else self.faction or None,
            hands=old.hands if self.hands is None else self.hands,
            masts=max(0, old.masts + full - old.max_masts),
            max_masts=full,
            abilities=old.abilities if self.abilities is None else self.abilities,
        )

    def tell(self, narrator: Narrator) -> str:
        changes = []
        if self.name:
            changes.append(f"is renamed {self.name}")
        if self.faction is not None:
            changes.append(f"sails for {self.faction or 'no faction'}")
        if self.hands is not None:
            changes.append(f"musters {plural(self.hands, 'hand')}")
        if self.masts is not None:
            changes.append(f"is rigged for {plural(self.masts, 'mast')}")
        if self.abilities is not None:
            changes.append(new_abilities(self.abilities))
        return f"{self.was or narrator.name(self.ship)} {listed(changes)}."


class ShipAdd(Command, frozen=True, tag="ship add"):
    """Enter a ship in the books."""

    examples = (
        "ship add Zephyr --masts 1 --faction Pirate --crew Oarsman --ability extra-die",
        'ship add --card "Sea Wasp" --cards cards.csv',
    )
    inputs = (
        NAME_OR_CARD,
        option("masts", MASTS, "Required without --card."),
        _FACTION,
        option("crew", NEW_NAME, "A crew piece; repeat for several.", label="NAME", many=True),
        option("equipment", NEW_NAME, "Repeat for several.", label="NAME", many=True),
        option("hands", HANDS, "Nameless hands, who share but do not board."),
        ABILITY,
        REMINDER,
        FLEET,
        FIELD,
        SECRET,
        *FROM_A_CARD,
        supplied("pieces", Kind()),
    )

    name: str
    masts: int
    faction: str | None = None
    crew: tuple[str, ...] = ()
    hands: int | None = None
    ability: tuple[str, ...] = ()
    card_text: str | None = None
    fleet: str | None = None
    field: Fields = ()
    secret: bool = False
    reminder: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    pieces: tuple[Piece, ...] = ()  # what the cards say of her crew and equipment, by name

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        old = resolver.amending
        # Printed for an amendment, the command names the pieces but not their cards.
        pieces = old.pieces if isinstance(old, ShipAdd) else ()
        if "pieces" in args:
            pieces = read_pieces(args.pop("pieces"))
        aboard = [*several(args.get("crew")), *several(args.get("equipment"))]
        kept = tuple(piece for piece in pieces if piece.name in aboard)
        return {**kept_card(cls, resolver, args), "pieces": kept}

    def decide(self, ctx: Context) -> None:
        self.launch(ctx)

    def launch(self, ctx: Context, *row: int) -> ShipId:
        """`row` is her place in a roster, which becomes part of her id."""
        id = ctx.new_id(Ship, *row)
        names.require_free(ctx.state, Ship, self.name)
        added = ShipAdded(
            id,
            self.name,
            self.masts,
            faction=self.faction or None,
            hands=self.hands or 0,
            abilities=abilities(self.ability),
            card=self.card_text,
        )
        ctx.emit(added)
        note_reminders(ctx, id, self.reminder)
        require_room(ctx, id, len(self.crew))
        carded = {piece.name: piece for piece in self.pieces}
        for part, name in enumerate(self.crew, 1):
            person, piece = ctx.new_id(Person, *row, part), carded.get(name, Piece(name))
            ctx.emit(CrewAdded(person, name, id, piece.abilities, piece.card))
            note_reminders(ctx, person, piece.reminders)
        for name in self.equipment:
            equip(ctx, id, carded.get(name, Piece(name)))
        if self.fleet:
            ctx.emit(FleetJoined(id, self.fleet))
        set_fields(ctx, id, self.field)
        return id


class ShipEdit(Command, frozen=True, tag="ship edit"):
    """Change a ship. Abilities or reminders given replace hers; none clears them."""

    examples = ('ship edit "El Leon" --name Fortune --hands 20', "ship edit Zephyr --hands +20")
    inputs = (
        THE_SHIP,
        option("name", NEW_NAME, "Her new name."),
        _FACTION,
        option("hands", _NEW_HANDS, "Her nameless hands; +N or -N changes their number."),
        option("masts", _NEW_MASTS, "Her full number, or +N or -N. Lost masts stay lost."),
        ABILITY,
        REMINDER,
        FLEET,
        FIELD,
    )

    ship: ShipId
    name: str | None = None
    faction: str | None = None
    hands: int | None = None
    masts: int | None = None
    ability: tuple[str, ...] = ()
    hands_by: int | None = None
    masts_by: int | None = None
    fleet: str | None = None
    field: Fields = ()
    reminder: tuple[str, ...] = ()

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        return take_changes(args, "hands", "masts")

    def retyped(self, narrator: Narrator) -> Args:
        return spell_changes(hands=self.hands_by, masts=self.masts_by)

    def decide(self, ctx: Context) -> None:
        ship, hands, masts = ctx.get(self.ship), self.hands, self.masts
        if self.hands_by is not None:
            hands = _NEW_HANDS.adjusted(f"{ship.name}'s hands", ship.hands, self.hands_by)
        if self.masts_by is not None:
            masts = _NEW_MASTS.adjusted(f"{ship.name}'s masts", ship.max_masts, self.masts_by)
        if hands is not None or masts is not None:
            afloat(ctx, ship.id)
        if self.name:
            names.require_free(ctx.state, Ship, self.name, ship.id)
        given = abilities(self.ability) if self.ability else None
        edited = ShipEdited(ship.id, self.name, self.faction, hands, masts, given)
        if edited != ShipEdited(ship.id):
            ctx.emit(replace(edited, was=ship.name if self.name else None))
        if self.fleet is not None:
            ctx.emit(FleetJoined(ship.id, self.fleet or None))
        note_reminders(ctx, ship.id, self.reminder)
        set_fields(ctx, ship.id, self.field)
        if not ctx.events:
            raise Refusal(
                "Nothing was given to change.",
                "Add --name, --faction, --hands, --masts, --ability, --fleet or --field.",
            )
        if not ctx.state[ship.id].masts:
            release_rammers(ctx, ship.id)
