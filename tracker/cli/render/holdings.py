"""Debts, goods and standings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render.words import dated_rows, facts
from tracker.presentation.suggestions import Blank, shell_line, suggest
from tracker.rules.coins import mixed_number
from tracker.rules.terms import counted_goods
from tracker.support.text import listed

if TYPE_CHECKING:
    from tracker.game.debts.queries import DebtJson
    from tracker.game.fleets.queries import CharacterStanding, StandingsJson
    from tracker.game.goods.queries import GoodsJson
    from tracker.game.people.queries import CareerJson
    from tracker.game.ships.queries import ShipJson

_MOST_STANDINGS = 30


def debt(out: Out, owed: DebtJson) -> str:
    debtor, creditor, amount = owed["debtor"], owed["creditor"], out.money(owed["amount"])
    why = facts(owed["reason"], owed["secret"] and "a secret")
    if owed["forgiven"] or not owed["left"]:
        end = "forgiven" if owed["forgiven"] else "settled"
        return f"{debtor} owed {creditor} {amount} ({why}): {end}"
    if owed["left"] != owed["amount"]:
        amount = f"{out.money(owed['left'])}, left of {amount}"
    return f"{debtor} owes {creditor} {amount} ({why})"


def debt_rows(out: Out, found: Sequence[DebtJson]) -> None:
    dated_rows(out, "Debts", [(owed, debt(out, owed)) for owed in found])


def debts(out: Out, found: list[DebtJson]) -> None:
    debt_rows(out, found)
    if not found:
        out.say("Nothing is owed.")


def lot(out: Out, held: GoodsJson) -> str:
    """`40 chests of cochineal (25 pounds each, cargo of Galleon)`."""
    several = held["count"] > 1
    worth = held["value"] is not None and out.money(held["value"]) + (" each" if several else "")
    aside = facts(worth, held["prizes"] and f"cargo of {listed(held['prizes'])}")
    name = counted_goods(held["count"], held["name"])
    return f"{name} ({aside})" if aside else name


def goods_rows(out: Out, found: Sequence[GoodsJson]) -> None:
    if found:
        out.heading("Goods")
    for held in found:
        out.say(lot(out, held), lead="  ")


def sheet(out: Out, holder: CareerJson | ShipJson, label_width: int) -> None:
    """The sections that a career and a ship's sheet share."""
    for key, value in holder["fields"].items():
        if len(key) < label_width:
            out.say(value, lead=f"  {key:<{label_width}}", lead_style="quiet")
        else:
            out.say(f"{key}: {value}", lead="  ")
    goods_rows(out, holder["goods"])
    debt_rows(out, holder["debts"])


def goods(out: Out, found: list[GoodsJson]) -> None:
    if not found:
        adding = shell_line(suggest("goods add", Blank("NAME"), to=Blank("WHO")), out.prefix)
        return out.say(f"There are no goods. To add some: {adding}")
    rows = (
        (
            held["name"],
            held["holder"],
            f"{held['count']:,}",
            None if held["value"] is None else out.currency.brief(held["value"]),
            listed(held["prizes"]),
        )
        for held in found
    )
    return out.table(("Goods", "Held by", ">Count", ">Each", "Cargo of"), rows)


def standings(out: Out, table: StandingsJson) -> None:
    brief, people = out.currency.brief, table["characters"]
    out.say(
        f"Standings of session {table['session']}" if table["session"] else "Standings", "title"
    )
    if table["fleets"]:
        out.gap()
        out.table(
            ("Fleet", ">Ships", ">Taken", ">Lost", ">Gold"),
            (
                (f["name"], f["ships"], f["taken"], f["lost"], brief(f["gold"]))
                for f in table["fleets"]
            ),
        )
    shown = [who for place, who in enumerate(people) if place < _MOST_STANDINGS or _playing(who)]
    if shown:
        out.gap()
        out.table(
            ("Character", "Player", ">Deeds", ">Extra", ">Prize money"),
            (
                (
                    f"{who['name']} (dead)" if who["dead"] else who["name"],
                    who["player"],
                    who["deeds"],
                    mixed_number(who["extra_shares"]),
                    brief(who["prize_money"]),
                )
                for who in shown
            ),
        )
    if len(people) > len(shown):
        out.say(f"And {len(people) - len(shown):,} more, which --json lists.", "quiet")
    if not people and not table["fleets"]:
        out.say("No fleet or player's character is on the books yet.")


def _playing(who: CharacterStanding) -> bool:
    return bool(who["player"]) and not who["dead"]
