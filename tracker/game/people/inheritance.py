"""Passing on what the dead leave, whenever they have something and a living heir."""

from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import now
from tracker.game.debts.owing import DebtInherited
from tracker.game.goods.trading import hand_over_all
from tracker.game.ids import HolderId, PersonId
from tracker.game.money.ledger import transfer
from tracker.game.people.heirs import ESTATES, living_heir
from tracker.game.people.records import Milestone, Person
from tracker.game.people.terms import HeirNamed
from tracker.history.state import State


def inherit(state: State, dead: PersonId, heir: HolderId, amount: int) -> None:
    """Move the money. An heir who is a character has it in their career."""
    transfer(state, "inheritance", amount, source=dead, to=heir)
    if amount and isinstance(person := state[heir], Person):
        when = now(state)
        id = Milestone.id_for(f"{when.entry}/inherited/{heir}/{dead}")
        amount += earlier.amount if (earlier := state.find(id)) else 0
        state[id] = Milestone(id, person.id, when, "inherited", dead, person.ship, amount)


class PurseInherited(Event, frozen=True, tag="purse_inherited.v1"):
    person: PersonId
    heir: HolderId
    amount: int

    def evolve(self, state: State) -> None:
        inherit(state, self.person, self.heir, self.amount)

    def tell(self, narrator: Narrator) -> str:
        heir, dead = narrator.name(self.heir), narrator.name(self.person)
        return f"{heir} inherits {narrator.money(self.amount)} from {dead}."


def _pass_on(ctx: Context, id: PersonId, heir: HolderId) -> None:
    person = ctx.state[id]
    if person.purse > 0:
        ctx.emit(PurseInherited(id, heir, person.purse))
    hand_over_all(ctx, id, heir, inherited=True)
    for debt in ctx.state.each(person.debts):
        cancels = heir in (debt.debtor, debt.creditor)
        ctx.emit(DebtInherited(debt.id, id, heir, debt.debtor == id, cancels))


def settle_estates(ctx: Context) -> None:
    """Look at each estate that the command touched, or at all if it named an heir."""
    estates = ESTATES.ids(ctx.state)
    if estates and not any(isinstance(event, HeirNamed) for event in ctx.events):
        estates = tuple(id for id in estates if id in ctx.state)
    known: dict[HolderId, HolderId | None] = {}
    for id in estates:
        if heir := living_heir(ctx.state, ctx.state[id], known):
            _pass_on(ctx, id, heir)
