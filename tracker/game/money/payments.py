"""Any payment that no other command makes."""

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.kinds import WHY
from tracker.engine.narrator import Narrator, aside
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.money.inputs import PAYEE, PAYER, THE_AMOUNT, holder
from tracker.game.money.ledger import purse_name, transfer
from tracker.history.state import State


class MoneyPaid(Event, frozen=True, tag="money_paid.v1"):
    amount: int
    source: HolderId | None
    to: HolderId | None
    reason: str

    def evolve(self, state: State) -> None:
        transfer(state, "payment", self.amount, source=self.source, to=self.to, memo=self.reason)

    def tell(self, narrator: Narrator) -> str:
        source, to = purse_name(narrator, self.source), purse_name(narrator, self.to)
        return f"{narrator.money(self.amount)} from {source} to {to}{aside(self.reason)}."


class PursePay(Command, frozen=True, tag="purse pay"):
    """Move money. A side left out is the outside world."""

    examples = (
        'purse pay 20 --from Anne --reason "a new cutlass"',
        'purse pay 500 --to Zephyr --reason "cargo sold"',
    )
    inputs = (THE_AMOUNT, WHY, PAYER, PAYEE)

    amount: int
    reason: str
    from_: HolderId | None = None
    to: HolderId | None = None

    def decide(self, ctx: Context) -> None:
        source, to = holder(ctx, self.from_), holder(ctx, self.to)
        if source == to:
            raise Refusal(
                "The money would not change hands.",
                "Give --from WHO, --to WHO or both; a side left out is the outside world.",
            )
        if not self.amount:
            raise Refusal("A payment must be more than 0.")
        ctx.emit(MoneyPaid(self.amount, source, to, self.reason))
