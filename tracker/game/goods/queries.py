"""Who holds which goods."""

from typing import TypedDict

from tracker.engine.inputs import EVERYONE, argument
from tracker.engine.records import kind_of
from tracker.game.goods.records import Goods
from tracker.game.money.inputs import WHO, AnyHolder
from tracker.game.prizes.muster import prize_title
from tracker.queries.declaring import query
from tracker.queries.view import View


class GoodsJson(TypedDict):
    name: str
    holder: str
    holder_kind: str
    count: int
    value: int | None  # of one
    prizes: list[str]  # whose proceeds their price would join


def goods_json(view: View, goods: Goods) -> GoodsJson:
    prizes = dict.fromkeys(lot.prize for lot in goods.lots if lot.prize)
    return {
        "name": goods.name,
        "holder": view.narrator.name(goods.holder),
        "holder_kind": kind_of(goods.holder).called(),
        "count": goods.count,
        "value": goods.value,
        "prizes": [prize_title(view.narrator, prize) for prize in prizes],
    }


def goods_of(view: View, holder: AnyHolder) -> list[GoodsJson]:
    return [goods_json(view, goods) for goods in view.state.each(holder.goods)]


@query(
    "goods list",
    "goods list",
    "goods list Zephyr",
    inputs=(argument("who", WHO, "Only what they hold.", required=False),),
    title="See the goods",
    open_to=EVERYONE,
)
def goods(view: View, who: object = None) -> list[GoodsJson]:
    """List the goods, and who holds them."""
    if who is not None:
        return goods_of(view, WHO.record(view.resolver, who))
    return [goods_json(view, each) for each in view.state.select(Goods, held=True)]
