"""What one holder has of one kind of goods."""

from msgspec import Struct

from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, Record, When, replace
from tracker.game.ids import GoodsId, HolderId, PrizeId
from tracker.history.state import State
from tracker.support.text import name_key

MAX_COUNT = 10**9


class Lot(Struct, frozen=True, gc=False):
    """Some of the goods, with the prize that they came out of, whose proceeds their price joins."""

    count: int
    prize: PrizeId | None = None


class Goods(Record, frozen=True):
    prefix = table = "goods"
    position = 40
    styles = {"count": "count", "value": "money"}
    not_compared = ("holder", "lots", "entries")
    money = ("value",)

    id: GoodsId
    when: When
    name: str
    holder: HolderId
    lots: tuple[Lot, ...] = ()  # oldest first, which is the order that they leave in
    value: int | None = None  # of one, as an estimate
    entries: tuple[str, ...] = ()  # that brought or took some, since the holder last had none

    @property
    def count(self) -> int:
        return sum(lot.count for lot in self.lots)

    @property
    def held(self) -> bool:
        return bool(self.lots)

    def split(self, count: int) -> tuple[tuple[Lot, ...], tuple[Lot, ...]]:
        """The oldest so many, and the rest."""
        taken, kept = [], []
        for lot in self.lots:
            part = min(count, lot.count)
            count -= part
            if part:
                taken.append(Lot(part, lot.prize))
            if part < lot.count:
                kept.append(Lot(lot.count - part, lot.prize))
        return tuple(taken), tuple(kept)

    def facts(self, narrator: Narrator) -> Facts:
        if not self.held:
            return {}
        name = f"{narrator.name(self.holder)}'s {self.name}"
        return self.with_other_fields({"name": name, "count": self.count, "value": self.value or 0})


def goods_id(holder: HolderId, name: str) -> GoodsId:
    return Goods.id_for(f"{holder}/{name_key(name)}")


def seize_cargo(state: State, ids: tuple[GoodsId, ...], prize: PrizeId | None) -> None:
    """All that a captured ship carries belongs to the prize, whatever it came from before."""
    for goods in state.each(ids):
        state[goods.id] = replace(goods, lots=(Lot(goods.count, prize),))
