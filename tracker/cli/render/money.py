"""Divisions and statements."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render.words import marked, when
from tracker.rules.coins import mixed_number
from tracker.rules.terms import term
from tracker.text import listed, plural

if TYPE_CHECKING:
    from tracker.queries.divisions import DivisionJson
    from tracker.queries.purses import PurseJson


def _cut(prize: DivisionJson, label: str) -> str:
    row = f"Cut for {label} ({prize['cut_fractions'][label]})"
    if payee := prize["cut_payees"].get(label):
        return f"{row}, to {payee['name']}'s {'chest' if payee['kind'] == 'ship' else 'purse'}"
    return row


def division(out: Out, prize: DivisionJson) -> None:
    source = f", from {prize['from']}" if prize["from"] else ""
    out.entry(
        prize["id"], [f"{prize['ship']} divides a prize of {out.money(prize['gross'])}{source}."]
    )
    coins = out.currency.figures
    rows: list[tuple[str, str, int]] = []
    if prize["charges"]:
        rows.append(("Charges", "", prize["charges"]))
    rows += [(_cut(prize, label), "", amount) for label, amount in prize["cuts"].items()]
    rows += [(f"Wound pay for {name}", "", amount) for name, amount in prize["wound_pay"].items()]
    for payout in prize["payouts"]:
        label = f"{payout['name']}, {term(payout['rank'] or 'account')}"
        if awards := listed(f"#{extra['award']}" for extra in payout["extras"]):
            label += f", with award {awards}"
        rows.append((label, mixed_number(payout["shares"]), payout["amount"]))
    for group, word in ((prize["pieces"], "crew piece"), (prize["hands"], "hand")):
        if count := group["count"]:
            label = f"{plural(count, word)} at {coins(group['each'])}"
            rows.append(
                (label, mixed_number(count * Fraction(group["shares"])), count * group["each"])
            )
    rows.append(("Remainder, to the chest", "", prize["remainder"]))
    total = marked(mixed_number(prize["total_shares"]), stand_in=prize["stand_in"])
    rows.append(("In all", total, prize["gross"]))
    headings = "Paid to", ">Shares", f">{out.currency.coins[0].capitalize()}"
    out.table(
        headings, ((label, shares, coins(amount)) for label, shares, amount in rows), indent=5
    )


def divisions(out: Out, prizes: list[DivisionJson]) -> None:
    rows = (
        (
            p["id"],
            when(p),
            p["ship"],
            out.currency.figures(p["gross"]),
            mixed_number(p["total_shares"]),
        )
        for p in prizes
    )
    headings = ">No.", "When", "Ship", ">Gross", ">Shares"
    if prizes:
        out.table(headings, rows)
    else:
        out.say("No prize has been divided yet.")


def purse(out: Out, statement: PurseJson) -> None:
    coins, lines = out.currency.figures, statement["lines"]
    debt = ", a debt" if statement["balance"] < 0 else ""
    out.say(f"{statement['name']}: {out.money(statement['balance'])}{debt}", "title")
    rows = [
        (
            f"#{x['entry']}",
            when(x),
            x["description"],
            f"+{coins(x['amount'])}" if x["amount"] > 0 else coins(x["amount"]),
            coins(x["balance"]),
        )
        for x in lines
    ]
    if lines and (opening := lines[0]["balance"] - lines[0]["amount"]):
        rows.insert(0, ("", "", "brought forward (--all shows it)", "", coins(opening)))
    if rows:
        out.table(("Entry", "When", "What", ">Change", ">Balance"), rows)
