"""Deeds, the awards that they earn, and the ledger."""

from tracker.engine.records import Record, When
from tracker.game.ids import AwardId, DeedId, DivisionId, HolderId, PartId, PersonId
from tracker.history.state import Id


class Deed(Record, frozen=True):
    prefix, table = "deed", "deeds"
    compared = False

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

    @property
    def kind(self) -> str:
        return "share" if self.shares else "bonus"


class LedgerLine(Record, frozen=True):
    """One movement in one purse or chest."""

    prefix, table = "line", "ledger"
    compared = False

    id: Id["LedgerLine"]
    holder: HolderId
    when: When
    kind: str
    amount: int
    balance: int
    other: HolderId | None  # None is the outside world
    memo: str | None  # a payment's reason, or the id of the award, division or prisoner
