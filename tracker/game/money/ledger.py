"""Every coin moves through `transfer`, which writes the ledger."""

from tracker.engine.context import Context
from tracker.engine.narrator import Narrator
from tracker.engine.records import now, replace
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.money.inputs import WHO
from tracker.game.money.records import LedgerLine
from tracker.history.state import Id, State
from tracker.suggestions import suggest


def transfer(
    state: State,
    kind: str,
    amount: int,
    *,
    source: HolderId | None = None,
    to: HolderId | None = None,
    memo: str | None = None,
) -> None:
    """Move money between purses. A side left out is the outside world."""
    if not amount:
        return
    when = now(state)
    for holder, change, other in ((source, -amount, to), (to, amount, source)):
        if holder:
            record = state[holder]
            balance = record.purse + change
            state[holder] = replace(record, purse=balance)
            id = LedgerLine.id_for(f"{when.entry}/{kind}/{holder}")
            while state.get(id):  # this entry has already moved such money for them
                id = Id(f"{id}+")
            state[id] = LedgerLine(id, holder, when, kind, change, balance, other, memo)


def purse_name(narrator: Narrator, id: HolderId | None) -> str:
    name = narrator.name(id)
    return f"{name}'s chest" if id and id.startswith("ship:") else name


def refuse_overdraft(ctx: Context) -> None:
    """Refuse a newly typed command that has taken more out of a purse than was in it."""
    for line in ctx.state.values():
        if not isinstance(line, LedgerLine) or line.amount >= 0 or line.balance >= 0:
            continue
        if not ctx.state.below.find(line.holder):  # a roster may bring a debt with it
            continue
        spell, name, short = ctx.currency.spell, ctx.name(line.holder), -line.balance
        payee = WHO.spell(Narrator(ctx.state), line.holder)
        raise Refusal(
            f"{name} has {spell(line.balance - line.amount)}, which is {spell(short)} short.",
            first=[suggest("purse pay", ctx.currency.typed(short), to=payee, reason="a loan")],
        )
