"""Divisions and statements."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render.words import marked, when
from tracker.rules.coins import mixed_number
from tracker.rules.terms import share_words, term
from tracker.support.text import listed, plural

if TYPE_CHECKING:
    from tracker.game.money.queries.purses import PurseJson
    from tracker.game.prizes.queries.divisions import DivisionJson, PayoutJson


def _cut(prize: DivisionJson, label: str) -> str:
    row = f"Cut for {label} ({prize['cut_fractions'][label]})"
    if payee := prize["cut_payees"].get(label):
        return f"{row}, to {payee['name']}'s {'chest' if payee['kind'] == 'ship' else 'purse'}"
    return row


def _deductions(prize: DivisionJson) -> Iterator[tuple[str, int]]:
    """All that comes off before the shares, in the order that it was taken."""
    for charge in prize["itemised_charges"]:
        label = charge["label"]
        yield f"Charges for {label}" if label else "Other charges", charge["amount"]
    if prize["charges"] and not prize["itemised_charges"]:
        yield "Charges", prize["charges"]
    yield from ((_cut(prize, label), amount) for label, amount in prize["cuts"].items())
    wound_pay = [(f"Wound pay for {name}", amount) for name, amount in prize["wound_pay"].items()]
    for step in prize["steps"]:
        if step["wounds"]:
            yield from wound_pay
        else:
            take = f" ({step['take']})" if step["take"] else ""
            payee = f", to {step['to']}" if step["to"] else ""
            yield f"For {step['name']}{take}{payee}", step["amount"]
    if not any(step["wounds"] for step in prize["steps"]):
        yield from wound_pay


def _sharer(payout: PayoutJson) -> str:
    label = f"{payout['name']}, {term(payout['rank'] or 'account')}"
    if awards := listed(f"#{extra['award']}" for extra in payout["extras"]):
        label += f", with award {awards}"
    if payout["paid_to"] != payout["name"]:
        label += f", to the heir {payout['paid_to']}"
    return label


def _headline(out: Out, prize: DivisionJson) -> str:
    ship, gross = prize["ship"], out.money(prize["gross"])
    if prize["prize"]:
        return f"{ship} divides {gross} from {prize['prize']} among those who took her."
    source = f", from {prize['from']}" if prize["from"] else ""
    return f"{ship} divides a prize of {gross}{source}."


def division(out: Out, prize: DivisionJson) -> None:
    out.entry(prize["id"], [_headline(out, prize)])
    coins = out.currency.figures
    rows = [(label, "", amount) for label, amount in _deductions(prize)]
    rows += [(_sharer(p), mixed_number(p["shares"]), p["amount"]) for p in prize["payouts"]]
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
    if prize["classes"]:
        parts = (
            f"{term(each['name'])} {each['part']} among {share_words(each['shares'])}"
            for each in prize["classes"]
        )
        out.entry(None, [f"The {out.money(prize['pot'])} go by class: {'; '.join(parts)}."])
    for paid in prize["collected"]:
        amount = out.money(paid["amount"])
        out.entry(
            None, [f"{paid['debtor']} pays {paid['creditor']} {amount} of debt {paid['debt']}."]
        )


def divisions(out: Out, prizes: list[DivisionJson]) -> None:
    rows = (
        (
            p["id"],
            when(p),
            f"{p['ship']}, for {p['prize']}" if p["prize"] else p["ship"],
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
