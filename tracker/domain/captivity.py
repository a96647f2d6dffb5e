"""Prisoners and ransoms."""

from typing import Annotated

from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, required
from tracker.domain.kinds import Amount, Captor, CharacterId, Purse, one_of
from tracker.domain.people import PersonPosted
from tracker.domain.purses import holder, transfer
from tracker.domain.records import Captivity, Person, now, without
from tracker.domain.scene import POWER, Event, Scene
from tracker.errors import Question, Refusal
from tracker.history.places import key_of
from tracker.history.state import State

FREEDOMS = ("released", "escaped", "rescued", "exchanged")


def _hold(state: State, captor: str, person: str, held: bool) -> None:
    if not captor.startswith(POWER):
        others = without(state[captor].prisoners, person)
        state[captor] = replace(state[captor], prisoners=(*others, person) if held else others)


def _note(state: State, id: str, **changes: object) -> None:
    entries = (*state[id].entries, key_of(state.place))
    state[id] = replace(state[id], entries=entries, **changes)


class PrisonerTaken(Event, frozen=True, tag="prisoner_taken.v1"):
    captivity: str
    person: str
    by: str
    ransom: int | None = None
    part: str | None = None

    def evolve(self, state: State) -> None:
        id, when = self.captivity, now(state)
        terms = self.by, self.ransom, self.part
        state[id] = Captivity(id, self.person, when, *terms, (when.entry,), self.by)
        state[self.person] = replace(state[self.person], captivity=id)
        _hold(state, self.by, self.person, True)


class PrisonerHandedOver(Event, frozen=True, tag="prisoner_handed_over.v1"):
    captivity: str
    person: str
    to: str
    part: str | None = None

    def evolve(self, state: State) -> None:
        old: Captivity = state[self.captivity]
        _hold(state, old.by, self.person, False)
        _hold(state, self.to, self.person, True)
        taken_by = self.to if self.part else old.taken_by
        _note(state, self.captivity, by=self.to, part=self.part or old.part, taken_by=taken_by)


class RansomDemanded(Event, frozen=True, tag="ransom_demanded.v1"):
    captivity: str
    person: str
    amount: int

    def evolve(self, state: State) -> None:
        _note(state, self.captivity, ransom=self.amount)


class RansomPaid(Event, frozen=True, tag="ransom_paid.v1"):
    captivity: str
    person: str
    amount: int
    source: str | None
    to: str | None

    def evolve(self, state: State) -> None:
        state[self.captivity] = replace(state[self.captivity], ransom=self.amount)
        transfer(state, "ransom", self.amount, self.source, self.to, self.person)


class CaptivityEnded(Event, frozen=True, tag="captivity_ended.v1"):
    captivity: str
    person: str
    how: str  # one of FREEDOMS, ransomed or died

    def evolve(self, state: State) -> None:
        _hold(state, state[self.captivity].by, self.person, False)
        _note(state, self.captivity, ended=self.how)
        state[self.person] = replace(state[self.person], captivity=None)


def take_prisoner(
    scene: Scene, id: str, by: str, ransom: int | None = None, part: str | None = None
) -> None:
    person = scene.living(id)
    if person.captivity:
        raise Refusal(
            f"{person.name} is already a prisoner of "
            f"{scene.name(scene.state[person.captivity].by)}.",
            first=(f"prisoner free {scene.word(id)} --how released",),
        )
    if by == id:
        raise Refusal(f"{person.name} cannot be their own prisoner.", "Name the captor with --by.")
    scene.name(by)  # refuses a captor who has left the story
    # The prisoner is part of the id, so it holds however many others are taken with them.
    captivity = f"{scene.new_id('captivity')}/{id.partition(':')[2]}"
    scene.emit(PrisonerTaken(captivity, id, by, ransom, part))


def set_free(scene: Scene, id: str, how: str) -> None:
    person: Person = scene.state[id]
    scene.emit(CaptivityEnded(str(person.captivity), id, how))
    if how != "died" and person.ship and id not in scene.state[person.ship].people:
        scene.emit(PersonPosted(id, None))  # their ship was lost meanwhile


class CharacterCapture(Command, frozen=True, tag="character capture"):
    character: CharacterId
    by: Captor
    ransom: Amount | None = None
    positional = ("character",)

    def decide(self, scene: Scene) -> None:
        if self.by.startswith("ship:"):
            scene.afloat(self.by)
        elif not self.by.startswith(POWER):
            scene.living(self.by)
        take_prisoner(scene, self.character, self.by, self.ransom)


class _AboutPrisoner(Command, frozen=True):
    character: CharacterId
    captivity: str

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        person = binder.character(required(args, "character"))
        if not person.captivity:
            raise Refusal(
                f"{person.name} is not a prisoner.", "To see who is: tracker prisoner list"
            )
        return {"captivity": person.captivity}

    def held(self, scene: Scene) -> Captivity:
        captivity: Captivity = scene.get(self.captivity)
        if captivity.ended:
            raise Refusal(f"{scene.name(self.character)} is no longer held ({captivity.ended}).")
        return captivity


class PrisonerFree(_AboutPrisoner, frozen=True, tag="prisoner free"):
    how: Annotated[str, one_of("way of being freed", *FREEDOMS)]
    positional = ("character",)

    def decide(self, scene: Scene) -> None:
        set_free(scene, self.held(scene).person, self.how)


class RansomDemand(_AboutPrisoner, frozen=True, tag="ransom demand"):
    amount: Amount
    positional = ("character", "amount")

    def decide(self, scene: Scene) -> None:
        scene.emit(RansomDemanded(self.held(scene).id, self.character, self.amount))


def _one_of_ours(scene: Scene, person: Person) -> bool:
    """A player's character, or the shipmate of one."""
    company = scene.state[person.ship].people if person.ship else ()
    shipmates = company if person.id in company else (person.id,)
    return any(scene.state[id].player for id in shipmates)


class RansomPay(_AboutPrisoner, frozen=True, tag="ransom pay"):
    amount: Amount | None = None
    from_: Purse | None = None
    to: Purse | None = None
    positional = ("character", "amount")

    def decide(self, scene: Scene) -> None:
        captivity, person = self.held(scene), scene.get(self.character)
        amount = captivity.ransom if self.amount is None else self.amount
        if amount is None:
            raise Question(
                f"No ransom has been demanded for {person.name}, so it needs an AMOUNT: "
                f"tracker ransom pay {scene.word(person.id)} AMOUNT",
                "amount",
                "The ransom",
                blank="<amount>",
            )
        own_purse = person.id if _one_of_ours(scene, person) else None
        captor = None if captivity.by.startswith(POWER) else captivity.by
        source, to = holder(scene, self.from_ or own_purse), holder(scene, self.to or captor)
        if source and source == to:
            raise Refusal(
                f"{scene.name(source)} would both pay and be paid.", "Change --from or --to."
            )
        scene.emit(RansomPaid(captivity.id, person.id, amount, source, to))
        set_free(scene, person.id, "ransomed")
