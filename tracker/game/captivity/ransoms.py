"""Demanding and paying ransoms."""

from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument
from tracker.engine.kinds import AMOUNT
from tracker.engine.narrator import POWER, Narrator
from tracker.engine.records import replace
from tracker.errors import Question, Refusal
from tracker.game.captivity.prisoners import AboutPrisoner, set_free, with_this_entry
from tracker.game.ids import CaptivityId, HolderId, PersonId
from tracker.game.money.inputs import PAYEE, PAYER, THE_AMOUNT, holder
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.people.inputs import THE_CHARACTER
from tracker.game.people.records import Person
from tracker.history.state import State
from tracker.suggestions import Blank, shell_line, suggest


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


class RansomDemand(AboutPrisoner, frozen=True, tag="ransom demand"):
    """Name a prisoner's price."""

    examples = ("ransom demand Diego 500",)
    inputs = (THE_CHARACTER, THE_AMOUNT)

    amount: int

    def decide(self, ctx: Context) -> None:
        ctx.emit(RansomDemanded(self.held(ctx).id, self.character, self.amount))


def _is_one_of_ours(state: State, person: Person) -> bool:
    """A player's character, or the shipmate of one."""
    company = state[person.ship].people if person.ship else ()
    shipmates = company if person.id in company else (person.id,)
    return any(state[id].player for id in shipmates)


class RansomPay(AboutPrisoner, frozen=True, tag="ransom pay"):
    """Pay a ransom and free the prisoner.

    By default our people pay from their own purse, theirs from outside, and the captor is paid.
    """

    examples = ("ransom pay Diego", "ransom pay Anne 150 --from Zephyr")
    inputs = (
        THE_CHARACTER,
        argument("amount", AMOUNT, "Default: what was demanded.", required=False),
        PAYER,
        PAYEE,
    )

    amount: int | None = None
    from_: HolderId | None = None
    to: HolderId | None = None

    def decide(self, ctx: Context) -> None:
        captivity, person = self.held(ctx), ctx.get(self.character)
        amount = captivity.ransom if self.amount is None else self.amount
        if amount is None:
            typed = shell_line(suggest("ransom pay", person.name, Blank("AMOUNT")))
            raise Question(
                f"No ransom has been demanded for {person.name}, so it needs an AMOUNT: {typed}",
                "amount",
                "The ransom",
                blank="<amount>",
            )
        own_purse = person.id if _is_one_of_ours(ctx.state, person) else None
        captor = None if captivity.held_by.startswith(POWER) else captivity.held_by
        source, to = holder(ctx, self.from_ or own_purse), holder(ctx, self.to or captor)
        if source and source == to:
            raise Refusal(
                f"{ctx.name(source)} would both pay and be paid.", "Change --from or --to."
            )
        ctx.emit(RansomPaid(captivity.id, person.id, amount, source, to))
        set_free(ctx, person.id, "ransomed")
