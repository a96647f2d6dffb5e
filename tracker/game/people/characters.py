"""Entering a character in the books, and changing them afterwards."""

from tracker.engine import names
from tracker.engine.adjustments import Adjustable, spell_changes, take_changes
from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Arrival, Event
from tracker.engine.inputs import option
from tracker.engine.kinds import NEW_NAME, Number, OrNone, TextOrNone
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId, PersonId, ShipId
from tracker.game.people.fields import FIELD, Fields, set_fields
from tracker.game.people.inputs import (
    DUTY,
    MAX_HP,
    RANK,
    THE_CHARACTER,
    character,
    living,
    require_ruled,
)
from tracker.game.people.records import Person
from tracker.game.people.service import CharacterRanked, PersonPosted, add_milestone, sign_on
from tracker.game.people.terms import HEIR, OWN_SHARES, agree_terms
from tracker.game.secrets.records import SECRET
from tracker.game.ships.inputs import (
    ABILITY,
    FROM_A_CARD,
    NAME_OR_CARD,
    REMINDER,
    SHIP,
    abilities,
    kept_card,
    require_room,
)
from tracker.game.ships.reminders import note_reminders
from tracker.game.ships.words import new_abilities, with_card
from tracker.history.state import State
from tracker.rules.rulebook import NOTHING
from tracker.rules.terms import term
from tracker.support.text import listed

_SHIP = option("ship", OrNone(SHIP), "Their ship, or none.")
_PLAYER = option("player", TextOrNone("player's name"), "Who plays them; none for the game master.")
_RANK = option("rank", RANK, "Such as sailor (the default) or captain.")
_DUTY = option("duty", DUTY, "none, sail, gunnery, helm, marines or officers.")
_TERMS = (
    option("shares", OWN_SHARES, "Their own shares, in place of their rank's; none clears them."),
    option("heir", HEIR, "Who takes what they leave; none clears it."),
)
_NEW_HP = Adjustable("hit points", 1, MAX_HP)


class CharacterAdded(Event, frozen=True, tag="character_added.v1"):
    person: PersonId
    name: str
    ship: ShipId | None
    rank: str
    duty: str
    hp: int
    player: str | None = None
    abilities: tuple[str, ...] = ()
    card: str | None = None
    mustered: bool = True  # False for an officer whose ship is already lost

    def evolve(self, state: State) -> None:
        state[self.person] = Person(
            self.person,
            self.name,
            now(state),
            piece=False,
            ship=self.ship,
            abilities=self.abilities,
            card=self.card,
            player=self.player,
            rank=self.rank,
            duty=self.duty,
            max_hp=self.hp,
        )
        names.register(state, Person, self.name, self.person)
        if self.mustered:
            sign_on(state, self.person, self.ship)
        add_milestone(state, self.person, "joined", detail=self.rank, ship=self.ship)

    def arrival(self) -> Arrival:
        return Arrival(self.person, "character", self.name)

    def tell(self, narrator: Narrator) -> str:
        post = term(self.rank) + (f" of {narrator.name(self.ship)}" if self.ship else "")
        remarks = aside(
            self.player and f"played by {self.player}",
            self.duty != NOTHING and f"duty: {term(self.duty)}",
            f"{self.hp} hit points",
            ", ".join(self.abilities),
        )
        return with_card(f"{self.name} enters the books as {post}{remarks}.", self.card)


class CharacterEdited(Event, frozen=True, tag="character_edited.v1"):
    """Only what is given changes. An empty player is none."""

    person: PersonId
    name: str | None = None
    duty: str | None = None
    hp: int | None = None
    player: str | None = None
    abilities: tuple[str, ...] | None = None
    was: str | None = None  # the old name, when there is a new one

    def evolve(self, state: State) -> None:
        old = state[self.person]
        if self.name:
            names.rename(state, old, self.name)
            add_milestone(state, old.id, "renamed", detail=old.name, ship=old.ship)
        state[old.id] = replace(
            old,
            name=self.name or old.name,
            duty=self.duty or old.duty,
            max_hp=self.hp or old.max_hp,
            player=old.player if self.player is None else self.player or None,
            abilities=old.abilities if self.abilities is None else self.abilities,
        )

    def tell(self, narrator: Narrator) -> str:
        changes = []
        if self.name:
            changes.append(f"is now called {self.name}")
        if self.duty:
            changes.append(f"takes the duty: {term(self.duty)}")
        if self.hp:
            changes.append(f"has {self.hp} hit points when whole")
        if self.player is not None:
            changes.append(f"is played by {self.player or 'the game master'}")
        if self.abilities is not None:
            changes.append(new_abilities(self.abilities))
        return f"{self.was or narrator.name(self.person)} {listed(changes)}."


class CharacterAdd(Command, frozen=True, tag="character add"):
    """Enter a character in the books."""

    examples = (
        'character add "Anne Brisk" --ship Zephyr --player Bo --rank boatswain --duty marines',
    )
    inputs = (
        NAME_OR_CARD,
        _SHIP,
        _PLAYER,
        _RANK,
        _DUTY,
        option("hp", Number("hit points", 1, MAX_HP), "Full hit points."),
        ABILITY,
        REMINDER,
        *_TERMS,
        FIELD,
        SECRET,
        *FROM_A_CARD,
    )

    name: str
    ship: ShipId | None = None
    player: str | None = None
    rank: str | None = None
    duty: str | None = None
    hp: int | None = None
    ability: tuple[str, ...] = ()
    card_text: str | None = None
    shares: str | None = None
    heir: HolderId | None = None
    field: Fields = ()
    secret: bool = False
    reminder: tuple[str, ...] = ()

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        return kept_card(cls, resolver, args)

    def decide(self, ctx: Context) -> None:
        self.enlist(ctx, ctx.new_id(Person))

    def enlist(self, ctx: Context, id: PersonId, mustered: bool = True) -> None:
        names.require_free(ctx.state, Person, self.name)
        if self.ship and mustered:
            require_room(ctx, self.ship)
        added = CharacterAdded(
            id,
            self.name,
            ship=self.ship or None,
            rank=require_ruled(ctx, "rank", self.rank or "sailor"),
            duty=require_ruled(ctx, "duty", self.duty or NOTHING),
            hp=self.hp or ctx.rules["character.hit_points"],
            player=self.player or None,
            abilities=abilities(self.ability),
            card=self.card_text,
            mustered=mustered,
        )
        ctx.emit(added)
        note_reminders(ctx, id, self.reminder)
        agree_terms(ctx, id, self.shares or None, self.heir or None)
        set_fields(ctx, id, self.field)


class CharacterEdit(Command, frozen=True, tag="character edit"):
    """Promote, move, rename or otherwise change a character."""

    examples = (
        'character edit Anne --rank captain --ship "El Leon"',
        "character edit Anne --hp +2",
    )
    inputs = (
        THE_CHARACTER,
        option("name", NEW_NAME, "Their new name."),
        _SHIP,
        _RANK,
        _DUTY,
        option("hp", _NEW_HP, "Full hit points; +N or -N changes them."),
        _PLAYER,
        ABILITY,
        *_TERMS,
        FIELD,
    )

    character: PersonId
    name: str | None = None
    ship: ShipId | None = None
    rank: str | None = None
    duty: str | None = None
    hp: int | None = None
    player: str | None = None
    ability: tuple[str, ...] = ()
    hp_by: int | None = None
    shares: str | None = None
    heir: HolderId | None = None
    field: Fields = ()

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        return take_changes(args, "hp")

    def retyped(self, narrator: Narrator) -> Args:
        return spell_changes(hp=self.hp_by)

    def decide(self, ctx: Context) -> None:
        person, hp = character(ctx, self.character), self.hp
        if self.hp_by is not None:
            hp = _NEW_HP.adjusted(f"{person.name}'s full hit points", person.max_hp, self.hp_by)
        if self.name:
            names.require_free(ctx.state, Person, self.name, person.id)
        duty = self.duty and require_ruled(ctx, "duty", self.duty)
        given = abilities(self.ability) if self.ability else None
        edited = CharacterEdited(person.id, self.name, duty, hp, self.player, given)
        if edited != CharacterEdited(person.id):
            ctx.emit(replace(edited, was=person.name if self.name else None))
        if self.ship is not None:
            living(ctx, person.id)
            if self.ship:
                already_aboard = person.id in ctx.get(self.ship).people
                require_room(ctx, self.ship, joining=0 if already_aboard else 1)
            ctx.emit(PersonPosted(person.id, self.ship or None))
        if self.rank:
            ctx.emit(CharacterRanked(person.id, require_ruled(ctx, "rank", self.rank)))
        agree_terms(ctx, person.id, self.shares, self.heir)
        set_fields(ctx, person.id, self.field)
        if not ctx.events:
            raise Refusal(
                "Nothing was given to change.",
                "Add --name, --ship, --rank, --duty, --hp, --player, --ability, "
                "--shares, --heir or --field.",
            )
