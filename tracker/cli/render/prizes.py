"""Prizes and accounts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render.words import facts, when
from tracker.presentation.suggestions import Blank, shell_line, suggest
from tracker.rules.coins import mixed_number
from tracker.rules.terms import share_words, term
from tracker.support.text import listed, plural

if TYPE_CHECKING:
    from tracker.game.money.queries.purses import AccountJson
    from tracker.game.prizes.queries.pending import PrizeJson

_A_BACKLOG = 4  # prizes


def waiting(out: Out, prize: PrizeJson) -> str:
    return f"{out.money(prize['proceeds'])} from {prize['name']} (#{prize['id']})"


def chest(out: Out, prize: PrizeJson) -> str:
    """Proceeds are only counted, so the coin itself can be spent or seized."""
    short = f", which is {out.money(prize['missing'])} short" if prize["missing"] else ""
    return f"{prize['captor']}'s chest{short}"


def _left(prize: PrizeJson) -> int:
    return prize["proceeds"] - prize["missing"]


def _dividing(out: Out, prize: PrizeJson) -> str:
    """No more can be divided than the chest still holds."""
    amount = out.currency.typed(_left(prize)) if prize["missing"] else None
    dividing = suggest("prize divide", prize["captor"], amount, prize=prize["id"])
    return shell_line(dividing, out.prefix)


def to_divide(out: Out, found: list[PrizeJson]) -> None:
    found = [prize for prize in found if _left(prize)]
    if found:
        out.gap()
    for prize in found:
        part = "what is left of " if prize["missing"] else ""
        out.say(f"To divide {part}the {waiting(out, prize)}:", "quiet")
        out.command(_dividing(out, prize))


def backlog(out: Out, found: list[PrizeJson]) -> None:
    """A campaign that has always divided by hand has a prize pending for every capture."""
    if sum(prize["status"] == "pending" for prize in found) >= _A_BACKLOG:
        out.gap()
        closing = shell_line(suggest("prize close", all=True), out.prefix)
        out.say(f"If all these prizes were settled some other way: {closing}", "quiet")


def _muster(prize: PrizeJson) -> str:
    sharers = [
        f"{one['name']} ({share_words(one['shares']) if one['shares'] else term(one['rank'])})"
        for one in prize["company"]
    ]
    sharers += [f"{one['name']} ({share_words(one['shares'])})" for one in prize["accounts"]]
    for count, word in ((prize["pieces"], "crew piece"), (prize["hands"], "hand")):
        if count:
            sharers.append(plural(count, word))
    return listed(sharers) or "nobody"


def prizes(out: Out, found: list[PrizeJson]) -> None:
    if not found:
        out.say("No prize is pending.")
    for prize in found:
        out.gap()
        taken = facts(f"{prize['name']}, taken by {listed(prize['ships'])}", when(prize))
        out.entry(prize["id"], [taken], "title")
        lines = [f"Muster: {_muster(prize)}."]
        lines += [f"{each['name']} forfeited: {each['reason']}." for each in prize["forfeits"]]
        if prize["divisions"]:
            lines.append(f"Divided at {listed(f'#{entry}' for entry in prize['divisions'])}.")
        if prize["proceeds"]:
            wait = "should be" if prize["missing"] else "wait"
            lines.append(f"{out.money(prize['proceeds'])} {wait} in {chest(out, prize)}.")
        elif prize["status"] != "divided":
            lines.append("Closed." if prize["status"] == "closed" else "No proceeds yet.")
        out.entry(None, lines)
        if prize["for_sale"] and prize["status"] == "pending":
            out.command(
                shell_line(suggest("ship sell", prize["name"], Blank("AMOUNT")), out.prefix), 7
            )
        if _left(prize):
            out.command(_dividing(out, prize), 7)
        elif prize["missing"]:
            out.command(shell_line(suggest("prize close", prize["id"]), out.prefix), 7)
    backlog(out, found)


def accounts(out: Out, found: list[AccountJson]) -> None:
    if not found:
        add = shell_line(suggest("account add", Blank("NAME")), out.prefix)
        return out.say(f"There is no account yet. To open one: {add}")
    rows = (
        (
            each["name"],
            each["ship"],
            mixed_number(each["shares"]) if each["shares"] else "",
            out.currency.brief(each["purse"]),
        )
        for each in found
    )
    return out.table(("Account", "Shares in", ">Shares", ">Purse"), rows)
