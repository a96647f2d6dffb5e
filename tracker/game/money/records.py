"""Deeds and the awards that they earn, accounts, and the ledger."""

from tracker.engine.names import Named
from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, Record, When
from tracker.game.ids import (
    AccountId,
    AwardId,
    DebtId,
    DeedId,
    DivisionId,
    GoodsId,
    HolderId,
    PartId,
    PersonId,
    ShipId,
)
from tracker.history.state import Id


class Deed(Record, frozen=True):
    prefix, table = "deed", "deeds"
    compared = False
    money = ("award",)

    id: DeedId
    person: PersonId
    when: When
    kind: str
    part: PartId
    award: AwardId | None = None


class Award(Record, frozen=True):
    """An extra share, or a bonus."""

    prefix, table, listed_by = "award", "awards", "audit"
    compared = False
    only_history = ("reason", "revoked_for")
    all_money = True

    id: AwardId
    person: PersonId
    when: When
    deed: DeedId | None
    reason: str | None
    shares: str | None = None  # None for a bonus
    amount: int | None = None  # the bonus, or what the shares came to
    paid_by: DivisionId | None = None
    revoked_by: str | None = None  # an entry
    revoked_for: str | None = None
    source: HolderId | None = None  # who paid a bonus; None for the outside world

    @property
    def kind(self) -> str:
        return "share" if self.shares else "bonus"


class Account(Named, frozen=True):
    """Someone with a purse and no part in the fighting: owners, the Crown, a moneylender."""

    prefix, table = "account", "accounts"
    position = 30
    styles = {"purse": "balance", "shares": "shares"}
    not_compared = ("prisoners", "goods", "debts")
    money = ("purse", "debts", "shares")

    id: AccountId
    name: str
    when: When
    ship: ShipId | None = None  # in whose divisions it takes part
    shares: str | None = None
    purse: int = 0
    prisoners: tuple[PersonId, ...] = ()
    goods: tuple[GoodsId, ...] = ()
    debts: tuple[DebtId, ...] = ()  # the open ones, either way

    @property
    def in_debt(self) -> bool:
        return self.purse < 0

    @classmethod
    def described(cls, id: str) -> str:
        return "The account that the articles opened" if "/" in id else super().described(id)

    def facts(self, narrator: Narrator) -> Facts:
        return self.with_other_fields({"name": self.name, "ship": narrator.optional(self.ship)})


class LedgerLine(Record, frozen=True):
    """One movement in one purse or chest."""

    prefix, table = "line", "ledger"
    compared = False
    only_history = ("memo",)
    all_money = True

    id: Id["LedgerLine"]
    holder: HolderId
    when: When
    kind: str
    amount: int
    balance: int
    other: HolderId | None  # None is the outside world
    memo: str | None  # a payment's reason, or the id of the award, division or prisoner

    @property
    def session(self) -> int | None:
        return self.when.session
