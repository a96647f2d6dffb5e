"""Any payment that no other command makes."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.kinds import WHY
from tracker.engine.narrator import Narrator, aside
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.money.inputs import PAYEE, PAYER, THE_AMOUNT, holder
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.secrets.records import SECRET
from tracker.history.state import State
from tracker.support.text import name_key

_ALL = "all"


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
        'purse pay all --from Anne --to Zephyr --reason "for the common chest"',
    )
    inputs = (
        THE_AMOUNT._replace(help="Like 120, 1,200 or 120/5/6; or all that the payer has."),
        WHY,
        PAYER,
        PAYEE,
        SECRET,
    )

    amount: int
    reason: str
    from_: HolderId | None = None
    to: HolderId | None = None
    everything: bool = False  # in place of an amount, so that it follows a correction
    secret: bool = False

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        if name_key(str(args["amount"])) != _ALL:
            return {}
        del args["amount"]
        return {"amount": 0, "everything": True}

    def retyped(self, narrator: Narrator) -> Args:
        return {"amount": _ALL} if self.everything else {}

    def _amount(self, ctx: Context, source: HolderId | None) -> int:
        if not self.everything:
            if not self.amount:
                raise Refusal("A payment must be more than 0.")
            return self.amount
        if not source:
            raise Refusal("All of whose money?", "Say so with --from WHO.")
        if ctx.state[source].purse <= 0:
            raise Refusal(f"{ctx.name(source)} has nothing to pay.")
        return ctx.state[source].purse

    def decide(self, ctx: Context) -> None:
        source, to = holder(ctx, self.from_), holder(ctx, self.to)
        if source == to:
            raise Refusal(
                "The money would not change hands.",
                "Give --from WHO, --to WHO or both; a side left out is the outside world.",
            )
        ctx.emit(MoneyPaid(self._amount(ctx, source), source, to, self.reason))
