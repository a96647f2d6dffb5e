"""Warning the game master when a public entry rests on secret coin."""

from collections.abc import Iterator

from tracker.engine.narrator import Narrator
from tracker.game.money.ledger import purse_name
from tracker.game.money.records import LedgerLine
from tracker.game.secrets.records import HiddenCoin, secret_behind
from tracker.history.state import State


def what_will_show(narrator: Narrator, before: State) -> Iterator[str]:
    """The narrator's state holds just what a new entry wrote, over the state `before` it."""
    after = narrator.state
    lines = [line for line in after.values() if isinstance(line, LedgerLine) and line.amount < 0]
    if not lines or secret_behind(after, lines[0]):
        return
    for holder in dict.fromkeys(line.holder for line in lines):
        held, coin = after[holder].purse, after.find(HiddenCoin.id_for(holder))
        seen = held - sum(hoard.amount for hoard in coin.hoards) if coin else held
        had = getattr(before.lookup(holder), "purse", 0)
        if held < had and seen != held and (seen < 0 or held == 0):
            yield (
                f"this rests on a secret payment. The table will see {narrator.money(seen)} left "
                f"for {purse_name(narrator, holder)}, where there are {narrator.money(held)}."
            )
