"""Careers and prisoners."""

from tracker.cli.output import Json, Out
from tracker.cli.render.awards import award_words
from tracker.cli.render.fights import event_words
from tracker.cli.render.ships import fight
from tracker.cli.render.words import dated_rows, facts
from tracker.rules.coins import mixed_number
from tracker.rules.rulebook import GENERAL, NOTHING
from tracker.rules.terms import term
from tracker.text import plural


def held(out: Out, captivity: Json) -> str:
    ransom, ended = captivity["ransom"], captivity["ended"]
    price = ransom is not None and out.money(ransom)
    if ended == "ransomed":
        return f"held by {captivity['by']}, ransomed for {price}"
    return facts(f"held by {captivity['by']}", price and f"ransom {price}", ended)


def _wound(wound: Json) -> str:
    left = wound["damage"] - wound["healed"]
    where = "" if wound["location"] == GENERAL else f" to the {term(wound['location'])}"
    state = "healed" if not left else f"{left} unhealed"
    return facts(f"{wound['damage']} damage{where}", wound["cause"]) + f" ({state})"


def _action(part: Json) -> str:
    against = f" against {part['enemy']}" if part["enemy"] else ""
    event = part["event"] and part["event"]["kind"] != NOTHING and event_words(part["event"])
    head = f"{(part['outcome'] or 'action').capitalize()}{against}, {part['attitude']}"
    return f"{head}; {event}" if event else head


def _deed(deed: Json) -> str:
    reward = f"award {deed['award']}" if deed["award"] else "not yet rewarded"
    return f"{deed['description'].capitalize()} ({reward})"


def character(out: Out, who: Json) -> None:
    out.say(who["name"], "title")
    rank = term(who["rank"]).capitalize() + (
        f" of {who['ship']}" if who["ship"] else ", with no ship"
    )
    duty = who["duty"] != NOTHING and f"duty: {term(who['duty'])}"
    out.say(facts(rank, duty, who["player"] and f"played by {who['player']}", *who["abilities"]))
    out.gap()
    unpaid = f" ({mixed_number(who['unpaid_shares'])} unpaid)" * (who["unpaid_shares"] != "0")
    tally = who["tally"]
    for label, text in {
        "State": f"{who['status']}, {who['hp']} of {who['max_hp']} hit points",
        "Purse": out.money(who["purse"]) + " (a debt)" * (who["purse"] < 0),
        "Extra shares": mixed_number(who["extra_shares"]) + unpaid,
        "Bonuses": out.money(who["bonuses"]),
        "Has seen": facts(*(plural(count, word[:-1]) for word, count in tally.items())),
    }.items():
        out.say(text, lead=f"  {label:<14}", lead_style="quiet")
    for title, key, tell in (
        ("Service", "service", lambda step: step["description"]),
        ("Boardings", "boardings", fight),
        ("Actions", "actions", _action),
        ("Wounds", "wounds", _wound),
        (
            "Captivities",
            "captivities",
            lambda c: "Was " + held(out, c) if c["ended"] else "Is " + held(out, c),
        ),
        ("Prisoners taken", "prisoners", lambda c: f"{c['name']}, {held(out, c)}"),
        ("Deeds", "deeds", _deed),
        ("Awards", "awards", lambda award: award_words(out, award)),
    ):
        dated_rows(out, title, [(row, tell(row)) for row in who[key]], tally.get(key, 0))
    if who["cut_short"]:
        out.gap()
        out.say("Only the latest are listed. For the whole career, add --all.", "quiet")


def characters(out: Out, people: list[Json]) -> None:
    if not people:
        return out.say("There is no character yet. To add one: tracker character add NAME")
    rows = (
        (
            who["name"],
            who["ship"],
            term(who["rank"]),
            f"{who['hp']}/{who['max_hp']}",
            out.currency.brief(who["purse"]),
            mixed_number(who["extra_shares"]),
            who["status"],
        )
        for who in people
    )
    return out.table(("Character", "Ship", "Rank", ">HP", ">Purse", ">Extra", "State"), rows)


def prisoners(out: Out, found: list[Json]) -> None:
    dated_rows(out, "Prisoners", [(row, f"{row['name']}, {held(out, row)}") for row in found])
    if not found:
        out.say("Nobody is a prisoner.")
