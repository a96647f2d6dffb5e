"""Accounts."""

from typing import TypedDict

from tracker.game.money.records import Account
from tracker.history.places import Key, public
from tracker.queries.debts import DebtJson, debts_of
from tracker.queries.declaring import query
from tracker.queries.goods import GoodsJson, goods_of
from tracker.queries.view import View


class AccountJson(TypedDict):
    id: Key
    name: str
    ship: str | None
    shares: str | None
    purse: int
    goods: list[GoodsJson]
    debts: list[DebtJson]


@query("account list", "account list")
def accounts(view: View) -> list[AccountJson]:
    """List the accounts, with their purses and their shares in ships."""
    return [
        {
            "id": public(account.id),
            "name": account.name,
            "ship": view.narrator.optional(account.ship),
            "shares": account.shares,
            "purse": account.purse,
            "goods": goods_of(view, account),
            "debts": debts_of(view, account),
        }
        for account in view.state.select(Account)
    ]
