"""Debts as people read them."""

from collections.abc import Sequence

from tracker.game.debts.queries import DebtJson
from tracker.presentation.columns import (
    Column,
    Export,
    Listing,
    Row,
    Writer,
)
from tracker.presentation.suggestions import tip
from tracker.queries.views.phrases import dated_rows, facts


def _ended(owed: Row) -> str | None:
    return "forgiven" if owed["forgiven"] else None if owed["left"] else "settled"


DEBTS = Listing(
    query="debt list",
    columns=(
        Column("id", "No.", "number"),
        Column("date", "When", "date"),
        Column("debtor", "Owed by"),
        Column("creditor", "To"),
        Column("reason", "For", secret=True),
        Column("amount", "Amount", "money"),
        Column("left", "Left", "money", words=_ended),
    ),
    empty="Nothing is owed.",
    actions=lambda owed: [] if _ended(owed) else [tip("Pay", "debt pay", owed["id"])],
    export=Export(
        "debts",
        "The debts that are still owed",
        position=40,
        columns=(
            "id",
            "session",
            "date",
            "debtor",
            "creditor",
            "amount",
            "left",
            "reason",
            "secret",
        ),
        known_by=("id", "session", "debtor", "creditor", "left"),
        history=("id", "session", "date"),
    ),
)


def debt(out: Writer, owed: DebtJson) -> str:
    debtor, creditor, amount = owed["debtor"], owed["creditor"], out.money(owed["amount"])
    why = facts(owed["reason"], owed["secret"] and "a secret")
    if end := _ended(owed):
        return f"{debtor} owed {creditor} {amount} ({why}): {end}"
    if owed["left"] != owed["amount"]:
        amount = f"{out.money(owed['left'])}, left of {amount}"
    return f"{debtor} owes {creditor} {amount} ({why})"


def debt_rows(out: Writer, found: Sequence[DebtJson]) -> None:
    dated_rows(out, "Debts", [(owed, debt(out, owed)) for owed in found])
