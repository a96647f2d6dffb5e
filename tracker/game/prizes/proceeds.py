"""A prize's proceeds. They lie in her captor's chest, and the prize only counts them."""

from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.game.ids import PrizeId
from tracker.game.money.ledger import transfer
from tracker.game.prizes.records import Prize
from tracker.history.places import key_of
from tracker.history.state import State


def prize_title(narrator: Narrator, id: PrizeId) -> str:
    if prize := narrator.state.find(id):
        return prize.title(narrator)
    key, slash, _ = id.partition(":")[2].partition("/")
    return narrator.name(f"ship:{key}") if slash else f"the prize from entry {key}"


def with_this_entry(state: State, id: PrizeId) -> Prize:
    """The prize, with the entry being applied added to its trail."""
    prize, key = state[id], key_of(state.place)
    return prize if key in prize.entries[-1:] else replace(prize, entries=(*prize.entries, key))


def bank_proceeds(state: State, id: PrizeId, amount: int) -> None:
    """Money from outside, for the prize or for her goods."""
    prize = with_this_entry(state, id)
    state[id] = replace(prize, proceeds=prize.proceeds + amount, closed=False)
    transfer(state, "proceeds", amount, to=prize.captor, memo=id)
