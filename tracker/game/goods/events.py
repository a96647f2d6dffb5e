"""The events by which goods come, change hands and go."""

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace, without
from tracker.game.goods.records import Goods, Lot, goods_id
from tracker.game.ids import GoodsId, HolderId, PrizeId
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.prizes.muster import bank_proceeds, prize_title
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.rules.terms import counted_goods


def _receive(
    state: State, holder: HolderId, name: str, lots: tuple[Lot, ...], value: int | None
) -> None:
    id = goods_id(holder, name)
    goods = state.find(id)
    if not goods or not goods.held:
        goods = Goods(id, now(state), name, holder)
        state[holder] = replace(state[holder], goods=(*state[holder].goods, id))
    merged = list(goods.lots)
    for lot in lots:
        if merged and merged[-1].prize == lot.prize:
            lot = Lot(merged.pop().count + lot.count, lot.prize)
        merged.append(lot)
    state[id] = replace(
        goods,
        lots=tuple(merged),
        value=goods.value if value is None else value,
        entries=(*goods.entries, key_of(state.place)),
    )


def _give_up(state: State, holder: HolderId, name: str, count: int) -> tuple[Lot, ...]:
    goods = state[goods_id(holder, name)]
    taken, kept = goods.split(count)
    state[goods.id] = replace(goods, lots=kept, entries=(*goods.entries, key_of(state.place)))
    if not kept:
        state[holder] = replace(state[holder], goods=without(state[holder].goods, goods.id))
    return taken


class _AboutGoods(Event, frozen=True):
    name: str
    holder: HolderId
    count: int

    @property
    def goods(self) -> GoodsId:
        return goods_id(self.holder, self.name)

    @property
    def counted(self) -> str:
        return counted_goods(self.count, self.name)

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        had, left = before.find(self.goods), narrator.state[self.goods].count
        if not (had and had.held and left):
            return self.tell(narrator)
        return f"{self.tell(narrator)}\n{narrator.name(self.holder)} now has {left:,}."


class GoodsAdded(_AboutGoods, frozen=True, tag="goods_added.v1"):
    value: int | None = None
    prize: PrizeId | None = None

    def evolve(self, state: State) -> None:
        _receive(state, self.holder, self.name, (Lot(self.count, self.prize),), self.value)

    def tell(self, narrator: Narrator) -> str:
        each = " each" if self.count > 1 else ""
        worth = self.value is not None and f"worth {narrator.money(self.value)}{each}"
        prize = self.prize and "part of the prize"
        return f"{narrator.name(self.holder)} has {self.counted}{aside(worth, prize)}."


class GoodsMoved(_AboutGoods, frozen=True, tag="goods_moved.v1"):
    to: HolderId
    inherited: bool = False

    def evolve(self, state: State) -> None:
        value = state[self.goods].value
        lots = _give_up(state, self.holder, self.name, self.count)
        if not self.to.startswith("ship:"):  # what is given to someone is no longer the company's
            lots = (Lot(self.count),)
        _receive(state, self.to, self.name, lots, value)

    def tell(self, narrator: Narrator) -> str:
        holder, to = narrator.name(self.holder), narrator.name(self.to)
        if self.inherited:
            return f"{to} inherits {self.counted} from {holder}."
        return f"{holder} hands {self.counted} over to {to}."


class GoodsLost(_AboutGoods, frozen=True, tag="goods_lost.v1"):
    cause: str | None = None

    def evolve(self, state: State) -> None:
        _give_up(state, self.holder, self.name, self.count)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.holder)} loses {self.counted}{aside(self.cause)}."


class GoodsSold(_AboutGoods, frozen=True, tag="goods_sold.v1"):
    amount: int
    prize: PrizeId | None = None  # whose proceeds the price joins

    def evolve(self, state: State) -> None:
        _give_up(state, self.holder, self.name, self.count)
        if self.prize:
            bank_proceeds(state, self.prize, self.amount)
        else:
            transfer(state, "goods", self.amount, to=self.holder, memo=self.counted)

    def tell(self, narrator: Narrator) -> str:
        sold = (
            f"{narrator.name(self.holder)} sells {self.counted} for {narrator.money(self.amount)}"
        )
        if not self.prize:
            return f"{sold}."
        prize = narrator.state.find(self.prize)
        chest = f" in {purse_name(narrator, prize.captor)}" if prize else ""
        return f"{sold}, which wait{chest} for those who took {prize_title(narrator, self.prize)}."
