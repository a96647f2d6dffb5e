"""Careers and prisoners."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render import holdings
from tracker.cli.render.awards import award_words
from tracker.cli.render.fights import event_words
from tracker.cli.render.ships import fight
from tracker.cli.render.words import balance, dated_rows, facts
from tracker.presentation.suggestions import Blank, shell_line, suggest
from tracker.rules.coins import mixed_number
from tracker.rules.rulebook import GENERAL, NOTHING
from tracker.rules.terms import term
from tracker.support.text import plural

if TYPE_CHECKING:
    from tracker.game.captivity.queries import CaptivityJson
    from tracker.game.money.queries.awards import DeedJson
    from tracker.game.people.queries import ActionSeenJson, CareerJson, MaimingJson, WoundJson


def held(out: Out, captivity: CaptivityJson) -> str:
    ransom, ended = captivity["ransom"], captivity["ended"]
    price = ransom is not None and out.money(ransom)
    if ended == "ransomed":
        return f"held by {captivity['by']}, ransomed for {price}"
    part_paid = captivity["paid"] and not ended and f"of which {out.money(captivity['due'])} due"
    return facts(f"held by {captivity['by']}", price and f"ransom {price}", part_paid, ended)


def _wound(wound: WoundJson) -> str:
    left = wound["damage"] - wound["healed"]
    where = "" if wound["location"] == GENERAL else f" to the {term(wound['location'])}"
    state = "healed" if not left else f"{left} unhealed"
    return facts(f"{wound['damage']} damage{where}", wound["cause"]) + f" ({state})"


def _maiming(out: Out, maiming: MaimingJson) -> str:
    lost = facts(f"{term(maiming['part']).capitalize()} lost", maiming["cause"])
    if not maiming["paid_by"]:
        return f"{lost} ({'not paid for' if maiming['amount'] is None else 'already paid for'})"
    return f"{lost} ({out.money(maiming['amount'] or 0)} in division {maiming['paid_by']})"


def _action(part: ActionSeenJson) -> str:
    against = f" against {part['enemy']}" if part["enemy"] else ""
    event = part["event"] and part["event"]["kind"] != NOTHING and event_words(part["event"])
    head = f"{(part['outcome'] or 'action').capitalize()}{against}, {part['attitude']}"
    return f"{head}; {event}" if event else head


def _deed(deed: DeedJson) -> str:
    reward = f"award {deed['award']}" if deed["award"] else "not yet rewarded"
    return f"{deed['description'].capitalize()} ({reward})"


def _captivity(out: Out, captivity: CaptivityJson) -> str:
    return f"{'Was' if captivity['ended'] else 'Is'} {held(out, captivity)}"


def _history(out: Out, who: CareerJson) -> None:
    tally = who["tally"]
    dated_rows(out, "Service", [(step, step["description"]) for step in who["service"]])
    dated_rows(out, "Boardings", [(b, fight(b)) for b in who["boardings"]], tally["boardings"])
    dated_rows(out, "Actions", [(a, _action(a)) for a in who["actions"]], tally["actions"])
    dated_rows(out, "Wounds", [(w, _wound(w)) for w in who["wounds"]], tally["wounds"])
    dated_rows(out, "Maimings", [(m, _maiming(out, m)) for m in who["maimings"]])
    dated_rows(out, "Captivities", [(c, _captivity(out, c)) for c in who["captivities"]])
    taken = [
        (prisoner, f"{prisoner['name']}, {held(out, prisoner)}") for prisoner in who["prisoners"]
    ]
    dated_rows(out, "Prisoners taken", taken)
    dated_rows(out, "Deeds", [(deed, _deed(deed)) for deed in who["deeds"]], tally["deeds"])
    dated_rows(out, "Awards", [(award, award_words(out, award)) for award in who["awards"]])


def character(out: Out, who: CareerJson) -> None:
    out.say(who["name"], "title")
    rank = term(who["rank"]).capitalize() + (
        f" of {who['ship']}" if who["ship"] else ", with no ship"
    )
    duty = who["duty"] != NOTHING and f"duty: {term(who['duty'])}"
    player = who["player"] and f"played by {who['player']}"
    out.say(facts(rank, duty, player, *who["abilities"], who["secret"] and "a secret"))
    if who["card"]:
        out.say(who["card"], "quiet")
    out.gap()
    shares = mixed_number(who["extra_shares"])
    if who["unpaid_shares"] != "0":
        shares += f" ({mixed_number(who['unpaid_shares'])} unpaid)"
    tally = who["tally"]
    seen = facts(
        plural(tally["boardings"], "boarding"),
        plural(tally["actions"], "action"),
        plural(tally["wounds"], "wound"),
        plural(tally["deeds"], "deed"),
    )
    for label, text in {
        "State": f"{who['status']}, {who['hp']} of {who['max_hp']} hit points",
        "Purse": balance(out, who["purse"]),
        "Prize money": out.money(who["prize_money"]) if who["prize_money"] else None,
        "Own shares": mixed_number(who["shares"]) if who["shares"] else None,
        "Extra shares": shares,
        "Bonuses": out.money(who["bonuses"]),
        "Heir": who["heir"],
        "Has seen": seen,
    }.items():
        if text:
            out.say(text, lead=f"  {label:<14}", lead_style="quiet")
    holdings.sheet(out, who, label_width=14)
    _history(out, who)
    if who["cut_short"]:
        out.gap()
        out.say("Only the latest are listed. For the whole career, add --all.", "quiet")


def characters(out: Out, people: list[CareerJson]) -> None:
    if not people:
        adding = shell_line(suggest("character add", Blank("NAME")), out.prefix)
        return out.say(f"There is no character yet. To add one: {adding}")
    rows = (
        (
            who["name"],
            who["ship"],
            term(who["rank"]),
            f"{who['hp']}/{who['max_hp']}",
            out.currency.brief(who["purse"]),
            mixed_number(who["extra_shares"]),
            facts(who["status"], who["secret"] and "secret"),
        )
        for who in people
    )
    return out.table(("Character", "Ship", "Rank", ">HP", ">Purse", ">Extra", "State"), rows)


def prisoners(out: Out, found: list[CaptivityJson]) -> None:
    dated_rows(out, "Prisoners", [(row, f"{row['name']}, {held(out, row)}") for row in found])
    if not found:
        out.say("Nobody is a prisoner.")
