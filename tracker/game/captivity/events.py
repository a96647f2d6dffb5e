"""The events of a captivity: a prisoner is taken, handed over, ransomed or freed."""

from msgspec import Struct

from tracker.engine.events import Event
from tracker.engine.narrator import POWER, Narrator
from tracker.engine.records import now, replace, without
from tracker.game.captivity.records import Captivity
from tracker.game.ids import CaptivityId, HolderId, PartId, PersonId
from tracker.game.money.ledger import purse_name, transfer
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.support.text import listed

_ENDINGS = {
    "released": "is released",
    "escaped": "escapes",
    "rescued": "is rescued",
    "exchanged": "is freed in an exchange",
    "ransomed": "goes free",
    "died": "dies a prisoner",
}


class Contribution(Struct, frozen=True, gc=False):
    source: HolderId | None
    amount: int


def with_this_entry(state: State, id: CaptivityId) -> Captivity:
    """The captivity, with the entry being applied added to its trail."""
    captivity = state[id]
    return replace(captivity, entries=(*captivity.entries, key_of(state.place)))


class RansomRaised(Event, frozen=True, tag="ransom_raised.v1"):
    captivity: CaptivityId
    person: PersonId
    contributions: tuple[Contribution, ...]
    to: HolderId | None
    settles: bool  # else it is an instalment, and they stay captive

    @property
    def amount(self) -> int:
        return sum(each.amount for each in self.contributions)

    def evolve(self, state: State) -> None:
        # The entry that frees them joins the trail as the captivity ends.
        captivity = (
            state[self.captivity] if self.settles else with_this_entry(state, self.captivity)
        )
        paid = captivity.paid + self.amount
        ransom = paid if self.settles else captivity.ransom
        state[captivity.id] = replace(captivity, paid=paid, ransom=ransom)
        for each in self.contributions:
            transfer(state, "ransom", each.amount, source=each.source, to=self.to, memo=self.person)

    def unmet_demand(self, before: State) -> int | None:
        """What was still due, if this frees them for less."""
        due = before[self.captivity].due
        return due if self.settles and due and self.amount < due else None

    def tell(self, narrator: Narrator) -> str:
        money, name = narrator.money, narrator.name(self.person)
        payers = listed(
            f"{money(each.amount)} from {purse_name(narrator, each.source)}"
            for each in self.contributions
        )
        payee = f" to {purse_name(narrator, self.to)}" if self.to else ""
        what = f"{name}'s ransom" if self.settles else f"Part of {name}'s ransom"
        return f"{what} is paid{payee}: {payers}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        told, money = self.tell(narrator), narrator.money
        if demanded := self.unmet_demand(before):
            return f"{told}\n{money(self.amount)} settled the {money(demanded)} still due."
        due = narrator.state[self.captivity].due
        return f"{told}\n{money(due)} are still due, and they stay captive." if due else told


def _lock_up(state: State, captor: HolderId, person: PersonId) -> None:
    if not captor.startswith(POWER):
        jailer = state[captor]
        state[captor] = replace(jailer, prisoners=(*without(jailer.prisoners, person), person))


def _let_out(state: State, captor: HolderId, person: PersonId) -> None:
    if not captor.startswith(POWER):
        jailer = state[captor]
        state[captor] = replace(jailer, prisoners=without(jailer.prisoners, person))


class PrisonerTaken(Event, frozen=True, tag="prisoner_taken.v1"):
    moneyless = True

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


class RansomDemanded(Event, frozen=True, tag="ransom_demanded.v1"):
    captivity: CaptivityId
    person: PersonId
    amount: int

    def evolve(self, state: State) -> None:
        state[self.captivity] = replace(with_this_entry(state, self.captivity), ransom=self.amount)

    def tell(self, narrator: Narrator) -> str:
        price = narrator.money(self.amount)
        return f"A ransom of {price} is demanded for {narrator.name(self.person)}."


class RansomPaid(Event, frozen=True, tag="ransom_paid.v1"):
    captivity: CaptivityId
    person: PersonId
    amount: int
    source: HolderId | None
    to: HolderId | None

    def evolve(self, state: State) -> None:
        state[self.captivity] = replace(state[self.captivity], ransom=self.amount)
        transfer(state, "ransom", self.amount, source=self.source, to=self.to, memo=self.person)

    def tell(self, narrator: Narrator) -> str:
        own = self.source == self.person
        payer = "their own purse" if own else purse_name(narrator, self.source)
        payee = f" to {purse_name(narrator, self.to)}" if self.to else ""
        ransom = f"{narrator.name(self.person)}'s ransom of {narrator.money(self.amount)}"
        return f"{ransom} is paid from {payer}{payee}."

    def unmet_demand(self, before: State) -> int | None:
        """The ransom that was demanded, if this pays less."""
        demanded = before[self.captivity].ransom
        return demanded if demanded and self.amount < demanded else None

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        told, money = self.tell(narrator), narrator.money
        if demanded := self.unmet_demand(before):
            return f"{told}\n{money(self.amount)} settled the {money(demanded)} demanded."
        return told
