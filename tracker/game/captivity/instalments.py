"""A ransom that is paid in parts, or out of several purses."""

from msgspec import Struct

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.game.captivity.prisoners import with_this_entry
from tracker.game.ids import CaptivityId, HolderId, PersonId
from tracker.game.money.ledger import purse_name, transfer
from tracker.history.state import State
from tracker.support.text import listed


class Contribution(Struct, frozen=True, gc=False):
    source: HolderId | None
    amount: int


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
