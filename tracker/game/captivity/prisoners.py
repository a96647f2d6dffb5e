"""Taking, handing over and freeing prisoners."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import option
from tracker.engine.kinds import Choice, several
from tracker.engine.narrator import POWER, Narrator
from tracker.engine.records import now, replace, without
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.captivity.inputs import CAPTOR, RANSOM
from tracker.game.captivity.records import Captivity
from tracker.game.ids import CaptivityId, HolderId, PartId, PersonId
from tracker.game.people.inputs import THE_CHARACTER, living
from tracker.game.people.records import Person
from tracker.game.people.service import PersonPosted
from tracker.game.ships.inputs import afloat
from tracker.game.ships.records import Ship
from tracker.history.places import key_of
from tracker.history.state import Id, State
from tracker.presentation.suggestions import suggest, tip

FREEDOMS = ("released", "escaped", "rescued", "exchanged")
_ENDINGS = {
    "released": "is released",
    "escaped": "escapes",
    "rescued": "is rescued",
    "exchanged": "is freed in an exchange",
    "ransomed": "goes free",
    "died": "dies a prisoner",
}


def _lock_up(state: State, captor: HolderId, person: PersonId) -> None:
    if not captor.startswith(POWER):
        jailer = state[captor]
        state[captor] = replace(jailer, prisoners=(*without(jailer.prisoners, person), person))


def _let_out(state: State, captor: HolderId, person: PersonId) -> None:
    if not captor.startswith(POWER):
        jailer = state[captor]
        state[captor] = replace(jailer, prisoners=without(jailer.prisoners, person))


def with_this_entry(state: State, id: CaptivityId) -> Captivity:
    """The captivity, with the entry being applied added to its trail."""
    captivity = state[id]
    return replace(captivity, entries=(*captivity.entries, key_of(state.place)))


def captivity_of(state: State, prisoner: PersonId) -> CaptivityId:
    captivity = state[prisoner].captivity
    assert captivity, f"{prisoner} is not a prisoner"
    return captivity


class PrisonerTaken(Event, frozen=True, tag="prisoner_taken.v1"):
    captivity: CaptivityId
    person: PersonId
    by: HolderId
    ransom: int | None = None
    part: PartId | None = None

    def evolve(self, state: State) -> None:
        when = now(state)
        state[self.captivity] = Captivity(
            self.captivity,
            self.person,
            when,
            held_by=self.by,
            taken_by=self.by,
            ransom=self.ransom,
            part=self.part,
            entries=(when.entry,),
        )
        state[self.person] = replace(state[self.person], captivity=self.captivity)
        _lock_up(state, self.by, self.person)

    def tell(self, narrator: Narrator) -> str:
        price = "" if self.ransom is None else f", for a ransom of {narrator.money(self.ransom)}"
        return f"{narrator.name(self.person)} is taken prisoner by {narrator.name(self.by)}{price}."


class PrisonerHandedOver(Event, frozen=True, tag="prisoner_handed_over.v1"):
    captivity: CaptivityId
    person: PersonId
    to: HolderId
    part: PartId | None = None  # given when it was `to` who beat them, and so gets the credit

    def evolve(self, state: State) -> None:
        captivity = with_this_entry(state, self.captivity)
        _let_out(state, captivity.held_by, self.person)
        _lock_up(state, self.to, self.person)
        if self.part:
            captivity = replace(captivity, part=self.part, taken_by=self.to)
        state[captivity.id] = replace(captivity, held_by=self.to)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} is now the prisoner of {narrator.name(self.to)}."


class CaptivityEnded(Event, frozen=True, tag="captivity_ended.v1"):
    captivity: CaptivityId
    person: PersonId
    how: str  # one of FREEDOMS, ransomed or died

    def evolve(self, state: State) -> None:
        captivity = with_this_entry(state, self.captivity)
        _let_out(state, captivity.held_by, self.person)
        state[captivity.id] = replace(captivity, ended=self.how)
        state[self.person] = replace(state[self.person], captivity=None)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} {_ENDINGS[self.how]}."


def take_prisoner(
    ctx: Context, id: PersonId, by: HolderId, ransom: int | None = None, part: PartId | None = None
) -> None:
    person = living(ctx, id)
    if person.captivity:
        captor = ctx.name(ctx.state[person.captivity].held_by)
        raise Refusal(
            f"{person.name} is already a prisoner of {captor}.",
            first=[suggest("prisoner free", person.name, how="released")],
        )
    if by == id:
        raise Refusal(f"{person.name} cannot be their own prisoner.", "Name the captor with --by.")
    ctx.name(by)  # refuses a captor who has left the story
    # The prisoner is part of the id, so it holds however many others are taken with them.
    captivity = Id[Captivity](f"{ctx.new_id(Captivity)}/{id.partition(':')[2]}")
    ctx.emit(PrisonerTaken(captivity, id, by, ransom, part))


def require_captor(ctx: Context, id: HolderId) -> None:
    """Refuse one who is dead, sunk or sold."""
    captor = None if id.startswith(POWER) else ctx.get(id)
    if isinstance(captor, Ship):
        afloat(ctx, captor.id)
    elif isinstance(captor, Person):
        living(ctx, captor.id)


def set_free(ctx: Context, id: PersonId, how: str) -> None:
    ship = ctx.state[id].ship
    ctx.emit(CaptivityEnded(captivity_of(ctx.state, id), id, how))
    if how != "died" and ship and id not in ctx.state[ship].people:
        ctx.emit(PersonPosted(id, None))  # their ship was lost meanwhile


class CharacterCapture(Command, frozen=True, tag="character capture"):
    """Record that someone is taken prisoner."""

    examples = ('character capture Anne --by "the Governor" --ransom 200',)
    inputs = (
        THE_CHARACTER,
        option("by", CAPTOR, "A character, a ship or an outside power.", required=True),
        RANSOM,
    )

    character: PersonId
    by: HolderId
    ransom: int | None = None

    def decide(self, ctx: Context) -> None:
        require_captor(ctx, self.by)
        take_prisoner(ctx, self.character, self.by, self.ransom)


def _prisoner(resolver: Resolver, name: object) -> tuple[PersonId, CaptivityId]:
    person = resolver.named(name, Person)
    if not person.captivity:
        raise Refusal(f"{person.name} is not a prisoner.", tip("To see who is", "prisoner list"))
    return person.id, person.captivity


def _still_held(ctx: Context, person: PersonId, id: CaptivityId) -> Captivity:
    captivity = ctx.get(id)
    if captivity.ended:
        raise Refusal(f"{ctx.name(person)} is no longer held ({captivity.ended}).")
    return captivity


class AboutPrisoner(Command, frozen=True):
    """A command about the captivity that someone was in when it was typed."""

    character: PersonId
    captivity: CaptivityId

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        return {"captivity": _prisoner(resolver, args["character"])[1]}

    def held(self, ctx: Context) -> Captivity:
        return _still_held(ctx, self.character, self.captivity)


class PrisonerFree(AboutPrisoner, frozen=True, tag="prisoner free"):
    """End a captivity, or several, without a ransom."""

    examples = ("prisoner free Anne --how escaped", "prisoner free Anne Diego --how exchanged")
    inputs = (
        THE_CHARACTER._replace(help="One or more.", many=True),
        option("how", Choice("way of being freed", *FREEDOMS), "How it ended.", required=True),
    )

    how: str
    others: tuple[tuple[PersonId, CaptivityId], ...] = ()

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        prisoners = (_prisoner(resolver, name) for name in several(args.pop("character")))
        (character, captivity), *others = dict(prisoners).items()
        return {"character": character, "captivity": captivity, "others": tuple(others)}

    def retyped(self, narrator: Narrator) -> Args:
        ids = (self.character, *(id for id, _ in self.others))
        return {"character": [narrator.name(id) for id in ids]}

    def decide(self, ctx: Context) -> None:
        for person, captivity in ((self.character, self.captivity), *self.others):
            set_free(ctx, _still_held(ctx, person, captivity).person, self.how)


class PrisonerMove(AboutPrisoner, frozen=True, tag="prisoner move"):
    """Hand a prisoner over. Any ransom is then paid to whoever holds them."""

    examples = ('prisoner move Diego --to "the Governor"',)
    inputs = (
        THE_CHARACTER,
        option("to", CAPTOR, "A character, a ship, an account or an outside power.", required=True),
    )

    to: HolderId

    def decide(self, ctx: Context) -> None:
        captivity, name = self.held(ctx), ctx.name(self.character)
        require_captor(ctx, self.to)
        if self.to == self.character:
            raise Refusal(f"{name} cannot be their own prisoner.", "Name another with --to.")
        if self.to == captivity.held_by:
            raise Refusal(f"{name} is already the prisoner of {ctx.name(self.to)}.")
        ctx.emit(PrisonerHandedOver(captivity.id, self.character, self.to))
