"""Divisions and statements."""

from fractions import Fraction

from tracker.cli.output import Json, Out
from tracker.cli.render.words import when
from tracker.rules.coins import mixed_number
from tracker.rules.rulebook import MARK
from tracker.rules.terms import term
from tracker.text import listed, plural


def _cut(prize: Json, label: str) -> str:
    row = f"Cut for {label} ({prize['cut_fractions'][label]})"
    if payee := prize["cut_payees"].get(label):
        return f"{row}, to {payee['name']}'s {'chest' if payee['kind'] == 'ship' else 'purse'}"
    return row


def division(out: Out, prize: Json) -> None:
    source = f", from {prize['from']}" if prize["from"] else ""
    out.entry(
        prize["id"], [f"{prize['ship']} divides a prize of {out.money(prize['gross'])}{source}."]
    )
    coins = out.currency.figures
    rows: list[tuple[str, str, int]] = [("Charges", "", prize["charges"])] * bool(prize["charges"])
    rows += [(_cut(prize, label), "", amount) for label, amount in prize["cuts"].items()]
    rows += [(f"Wound pay for {name}", "", amount) for name, amount in prize["wound_pay"].items()]
    for payout in prize["payouts"]:
        awards = listed(f"#{extra['award']}" for extra in payout["extras"])
        label = f"{payout['name']}, {term(payout['rank'])}{f', with award {awards}' * bool(awards)}"
        rows.append((label, mixed_number(payout["shares"]), payout["amount"]))
    for group, word in ((prize["pieces"], "crew piece"), (prize["hands"], "hand")):
        if count := group["count"]:
            label = f"{plural(count, word)} at {coins(group['each'])}"
            rows.append(
                (label, mixed_number(count * Fraction(group["shares"])), count * group["each"])
            )
    rows.append(("Remainder, to the chest", "", prize["remainder"]))
    rows.append(
        ("In all", mixed_number(prize["total_shares"]) + MARK * prize["stand_in"], prize["gross"])
    )
    headings = "Paid to", ">Shares", f">{out.currency.coins[0].capitalize()}"
    out.table(
        headings, ((label, shares, coins(amount)) for label, shares, amount in rows), indent=5
    )


def divisions(out: Out, prizes: list[Json]) -> None:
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
    out.table(headings, rows) if prizes else out.say("No prize has been divided yet.")


def purse(out: Out, statement: Json) -> None:
    coins, lines = out.currency.figures, statement["lines"]
    debt = ", a debt" * (statement["balance"] < 0)
    out.say(f"{statement['name']}: {out.money(statement['balance'])}{debt}", "title")
    rows = [
        (
            f"#{x['entry']}",
            when(x),
            x["description"],
            "+" * (x["amount"] > 0) + coins(x["amount"]),
            coins(x["balance"]),
        )
        for x in lines
    ]
    if lines and (opening := lines[0]["balance"] - lines[0]["amount"]):
        rows.insert(0, ("", "", "brought forward (--all shows it)", "", coins(opening)))
    if rows:
        out.table(("Entry", "When", "What", ">Change", ">Balance"), rows)
