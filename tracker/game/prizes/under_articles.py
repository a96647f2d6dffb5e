"""The further events of a division that is of a prize, or under standing articles."""

from collections.abc import Iterator

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.game.ids import AccountId, DivisionId, HolderId, MaimingId, PersonId, PrizeId
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.people.inheritance import inherit
from tracker.game.prizes.cuts import doubts_of_new_payee
from tracker.game.prizes.proceeds import prize_title
from tracker.game.prizes.records import Charge, ClassPart, Payout, StepTaken, payout_id
from tracker.history.state import State
from tracker.rules.terms import share_words, term
from tracker.support.text import listed


class ProceedsDivided(Event, frozen=True, tag="proceeds_divided.v1"):
    division: DivisionId
    prize: PrizeId
    amount: int

    def evolve(self, state: State) -> None:
        prize = state[self.prize]
        divisions = (*prize.divisions, self.division)
        state[prize.id] = replace(prize, proceeds=prize.proceeds - self.amount, divisions=divisions)
        state[self.division] = replace(state[self.division], prize=prize.id)

    def tell(self, narrator: Narrator) -> str:
        return f"It is the proceeds of {prize_title(narrator, self.prize)}, for those who took her."


class ChargesItemised(Event, frozen=True, tag="charges_itemised.v1"):
    division: DivisionId
    charges: tuple[Charge, ...]

    def evolve(self, state: State) -> None:
        state[self.division] = replace(state[self.division], itemised=self.charges)

    def tell(self, narrator: Narrator) -> str:
        items = (f"{narrator.money(c.amount)} for {c.label or 'the rest'}" for c in self.charges)
        return f"The charges are {listed(items)}."


class StepPaid(Event, frozen=True, tag="step_paid.v1"):
    """The wound pay's step only marks its place; `WoundPayGiven` moves the money."""

    division: DivisionId
    step: StepTaken

    def evolve(self, state: State) -> None:
        division = state[self.division]
        state[division.id] = replace(division, steps=(*division.steps, self.step))
        transfer(state, "step", self.step.amount, to=self.step.to, memo=division.id)

    def tell(self, narrator: Narrator) -> str:
        step = self.step
        take = f" ({step.take} of what is left)" if step.take else ""
        payee = f", paid to {purse_name(narrator, step.to)}" if step.to else ""
        return f"For {step.name}{take}: {narrator.money(step.amount)}{payee}."

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        if self.step.to and not before.find(self.step.to):
            yield from doubts_of_new_payee(narrator, self.step.to)


class MaimingPaid(Event, frozen=True, tag="maiming_paid.v1"):
    """It says what part of a character's wound pay was for, and moves no money of its own."""

    division: DivisionId
    maiming: MaimingId
    person: PersonId
    part: str
    amount: int

    def evolve(self, state: State) -> None:
        state[self.maiming] = replace(
            state[self.maiming], paid_by=self.division, amount=self.amount
        )

    def tell(self, narrator: Narrator) -> str:
        lost = f"{narrator.name(self.person)}'s lost {term(self.part)}"
        return f"The tariff for {lost} is {narrator.money(self.amount)}."


class ClassesDrawn(Event, frozen=True, tag="classes_drawn.v1"):
    division: DivisionId
    classes: tuple[ClassPart, ...]

    def evolve(self, state: State) -> None:
        state[self.division] = replace(state[self.division], classes=self.classes)

    def tell(self, narrator: Narrator) -> str:
        parts = (f"{term(c.name)} {c.part} among {share_words(c.shares)}" for c in self.classes)
        return f"By class: {'; '.join(parts)}."


class AccountPaid(Event, frozen=True, tag="account_paid.v1"):
    division: DivisionId
    account: AccountId
    shares: str
    amount: int

    def evolve(self, state: State) -> None:
        id, account = payout_id(self.division, self.account), self.account
        state[id] = Payout(
            id, self.division, account, None, self.shares, self.amount, extras=(), paid_to=account
        )
        transfer(state, "share", self.amount, to=account, memo=self.division)

    def tell(self, narrator: Narrator) -> str:
        paid = f"{narrator.money(self.amount)} for {share_words(self.shares)}"
        return f"The account of {narrator.name(self.account)} receives {paid}."


class PayoutInherited(Event, frozen=True, tag="payout_inherited.v1"):
    division: DivisionId
    person: PersonId
    heir: HolderId
    amount: int

    def evolve(self, state: State) -> None:
        id = payout_id(self.division, self.person)
        state[id] = replace(state[id], paid_to=self.heir)
        inherit(state, self.person, self.heir, self.amount)

    def tell(self, narrator: Narrator) -> str:
        dead, heir = narrator.name(self.person), narrator.name(self.heir)
        return f"{dead} is dead, so those {narrator.money(self.amount)} go to the heir, {heir}."
