"""Purses and chests. Every coin moves through `transfer`, which writes the ledger."""

from msgspec.structs import replace

from tracker.domain.command import Command
from tracker.domain.kinds import OUTSIDE, Amount, Purse, Reason, spell_who
from tracker.domain.records import Line, now
from tracker.domain.scene import Event, Scene
from tracker.errors import Refusal
from tracker.history.state import State
from tracker.text import quote


def transfer(
    state: State, kind: str, amount: int, source: str | None, to: str | None, memo: str | None
) -> None:
    """Move money between purses; None is the outside world."""
    if not amount:
        return
    when = now(state)
    for holder, change, other in ((source, -amount, to), (to, amount, source)):
        if holder:
            record = state[holder]
            balance = record.purse + change
            state[holder] = replace(record, purse=balance)
            id = f"line:{when.entry}/{kind}/{holder}"
            state[id] = Line(id, holder, when, kind, change, balance, other, memo)


def holder(scene: Scene, purse: str | None) -> str | None:
    """The id behind a purse that a command names, or None for outside."""
    if purse is None or purse == OUTSIDE:
        return None
    return scene.character(purse).id if purse.startswith("person:") else str(scene.get(purse).id)


def refuse_overdraft(scene: Scene) -> None:
    """A caution, for a command that has been decided."""
    for line in scene.state.values():
        overdrawn = isinstance(line, Line) and line.amount < 0 and line.balance < 0
        if overdrawn and scene.state.below[line.holder]:  # a roster may bring a debt with it
            spell, name = scene.currency.spell, scene.name(line.holder)
            short = scene.currency.brief(-line.balance).replace(",", "")
            payee = quote(spell_who(scene, line.holder))
            raise Refusal(
                f"{name} has {spell(line.balance - line.amount)}, which is "
                f"{spell(-line.balance)} short.",
                first=(f'purse pay {short} --to {payee} --reason "a loan"',),
            )


class MoneyPaid(Event, frozen=True, tag="money_paid.v1"):
    amount: int
    source: str | None
    to: str | None
    reason: str

    def evolve(self, state: State) -> None:
        transfer(state, "payment", self.amount, self.source, self.to, self.reason)


class PursePay(Command, frozen=True, tag="purse pay"):
    amount: Amount
    reason: Reason
    from_: Purse | None = None
    to: Purse | None = None
    positional = ("amount",)

    def decide(self, scene: Scene) -> None:
        source, to = holder(scene, self.from_), holder(scene, self.to)
        if source == to:
            raise Refusal(
                "The money would not change hands.",
                "Give --from WHO, --to WHO or both; a side left out is the outside world.",
            )
        if not self.amount:
            raise Refusal("A payment must be more than 0.")
        scene.emit(MoneyPaid(self.amount, source, to, self.reason))
