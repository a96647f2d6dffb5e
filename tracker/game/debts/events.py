"""The events of a debt: it is incurred, paid, forgiven or inherited."""

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace, without
from tracker.game.debts.records import Debt
from tracker.game.ids import DebtId, DivisionId, HolderId, PersonId
from tracker.game.money.ledger import transfer
from tracker.game.prizes.records import Collection
from tracker.game.secrets.records import let_in, secret_behind
from tracker.history.places import key_of, public
from tracker.history.state import State


def _store(state: State, debt: Debt) -> None:
    """Each party lists its open debts, so that a death or a division finds them by id."""
    old = state.find(debt.id)
    for id in (old.debtor, old.creditor) if old else ():
        if not debt.open or id not in (debt.debtor, debt.creditor):
            state[id] = replace(state[id], debts=without(state[id].debts, debt.id))
    for id in (debt.debtor, debt.creditor) if debt.open else ():
        if debt.id not in state[id].debts:
            state[id] = replace(state[id], debts=(*state[id].debts, debt.id))
    state[debt.id] = replace(debt, entries=(*debt.entries, key_of(state.place))) if old else debt


class DebtIncurred(Event, frozen=True, tag="debt_incurred.v1"):
    debt: DebtId
    debtor: HolderId
    creditor: HolderId
    amount: int
    reason: str
    lent: bool = False  # the money changed hands there and then

    def evolve(self, state: State) -> None:
        debtor, creditor, amount = self.debtor, self.creditor, self.amount
        id, when = self.debt, now(state)
        _store(state, Debt(id, when, debtor, creditor, amount, amount, self.reason, state.place))
        if self.lent:
            transfer(state, "loan", amount, source=creditor, to=debtor, memo=self.debt)

    def known_to(self) -> tuple[HolderId, ...]:
        return self.debtor, self.creditor

    def tell(self, narrator: Narrator) -> str:
        debtor, creditor = narrator.name(self.debtor), narrator.name(self.creditor)
        money = narrator.money(self.amount)
        told = (
            f"{creditor} lends {debtor} {money}"
            if self.lent
            else f"{debtor} owes {creditor} {money}"
        )
        return f"Debt {public(self.debt)}: {told}{aside(self.reason)}."


class DebtPaid(Event, frozen=True, tag="debt_paid.v1"):
    debt: DebtId
    debtor: HolderId
    creditor: HolderId
    amount: int
    collected_in: DivisionId | None = None

    def evolve(self, state: State) -> None:
        debt = state[self.debt]
        _store(state, replace(debt, left=debt.left - self.amount))
        transfer(
            state, "repayment", self.amount, source=self.debtor, to=self.creditor, memo=debt.id
        )
        if division := state.find(self.collected_in):
            taken = Collection(debt.id, self.debtor, self.creditor, self.amount)
            state[division.id] = replace(division, collected=(*division.collected, taken))

    def tell(self, narrator: Narrator) -> str:
        paid = f"{narrator.name(self.creditor)} {narrator.money(self.amount)}"
        return f"{narrator.name(self.debtor)} pays {paid} of debt {public(self.debt)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        left = narrator.state[self.debt].left
        rest = f"{narrator.money(left)} are still owed." if left else "That settles it."
        return f"{self.tell(narrator)} {rest}"


class DebtForgiven(Event, frozen=True, tag="debt_forgiven.v1"):
    debt: DebtId
    debtor: HolderId
    creditor: HolderId
    amount: int  # which was left

    def evolve(self, state: State) -> None:
        _store(state, replace(state[self.debt], left=0, forgiven=True))

    def tell(self, narrator: Narrator) -> str:
        owed = f"the {narrator.money(self.amount)} left of debt {public(self.debt)}"
        return f"{narrator.name(self.creditor)} forgives {narrator.name(self.debtor)} {owed}."


class DebtInherited(Event, frozen=True, tag="debt_inherited.v1"):
    incidental_to = "debt"

    debt: DebtId
    person: PersonId
    heir: HolderId
    owed_by_them: bool  # as against owed to them
    cancels: bool = False  # the heir was the other party

    def evolve(self, state: State) -> None:
        debt = state[self.debt]
        if self.cancels:
            _store(state, replace(debt, left=0))
        elif self.owed_by_them:
            _store(state, replace(debt, debtor=self.heir))
        else:
            _store(state, replace(debt, creditor=self.heir))
        if secret := secret_behind(state, debt):
            let_in(state, secret, self.heir)

    def tell(self, narrator: Narrator) -> str:
        heir, dead, number = narrator.name(self.heir), narrator.name(self.person), public(self.debt)
        if self.cancels:
            return f"Debt {number} was between {dead} and their heir, {heir}, and ends."
        whose = f"which {dead} owed" if self.owed_by_them else f"which was owed to {dead}"
        return f"{heir} inherits debt {number}, {whose}."
