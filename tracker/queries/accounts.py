"""Accounts."""

from typing import TypedDict

from tracker.game.money.records import Account
from tracker.history.places import Key, public
from tracker.queries.declaring import query
from tracker.queries.view import View


class AccountJson(TypedDict):
    id: Key
    name: str
    ship: str | None
    shares: str | None
    purse: int


@query("account list", "account list")
def accounts(view: View) -> list[AccountJson]:
    """List the accounts, with their purses and their shares in ships."""
    return [
        {
            "id": public(account.when.entry),
            "name": account.name,
            "ship": view.narrator.optional(account.ship),
            "shares": account.shares,
            "purse": account.purse,
        }
        for account in view.state.select(Account)
    ]
