"""Ships, and cards that they can be taken from."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render import holdings
from tracker.cli.render.prizes import waiting
from tracker.cli.render.words import balance, dated_rows, facts
from tracker.engine.narrator import aside
from tracker.presentation.suggestions import Blank, shell_line, suggest
from tracker.rules.terms import share_words, term
from tracker.support.text import listed, plural

if TYPE_CHECKING:
    from tracker.formats.cards import CardJson
    from tracker.game.ships.queries import EquipmentJson, FightJson, ShipJson, ShipmateJson

_RESULTS = {"won": "won", "lost": "lost", "called-off": "called off", "open": "still open"}
_MOST_CARDS = 40


def fight(row: FightJson) -> str:
    how = "Boarded" if row["role"] == "attacker" else "Was boarded by"
    return f"{how} {row['enemy']}: {_RESULTS[row['result']]} after {plural(row['rounds'], 'round')}"


def _card_of(out: Out, bearer: ShipmateJson | EquipmentJson) -> None:
    card = bearer["card"] or ""
    if card:
        out.say(card, "quiet", "    ")
    if beyond_it := [text for text in bearer["reminders"] if text not in card]:
        out.say(f"Reminder: {' '.join(beyond_it)}", "quiet", "    ")


def ship(out: Out, her: ShipJson) -> None:
    out.say(her["name"], "title")
    out.say(
        facts(
            her["faction"],
            her["fleet"] and f"of the fleet {her['fleet']}",
            her["status"],
            her["captured_by"] and f"captured by {her['captured_by']}",
            her["secret"] and "a secret",
        )
    )
    out.gap()
    rows = {
        "Masts": f"{her['masts']} of {her['max_masts']}",
        "Boards with": plural(her["dice"], "die", "dice") if her["status"] != "sold" else None,
        "Abilities": ", ".join(her["abilities"]),
        "Hands": f"{her['hands']:,}" if her["hands"] else None,
        "Chest": balance(out, her["chest"]),
        "To divide": listed(waiting(out, prize) for prize in her["prizes"]),
        "Accounts": listed(f"{a['name']} ({share_words(a['shares'])})" for a in her["accounts"]),
        "Prisoners": listed(her["prisoners"]),
        "Pinned to": her["pinned_to"],
        "Card": her["card"],
        "Reminders": " ".join(her["reminders"]),
    }
    for label, text in rows.items():
        if text:
            out.say(text, lead=f"  {label:<13}", lead_style="quiet")
    holdings.sheet(out, her, label_width=13)
    out.heading("Aboard" if her["company"] else "Nobody is aboard.")
    for one in her["company"]:
        remarks = facts(
            term(one["rank"]) if one["rank"] else "crew piece",
            one["player"] and f"played by {one['player']}",
            {"active": "", "out": "out of this fight"}.get(one["status"], one["status"]),
            *one["abilities"],
        )
        out.say(f"{one['name']} ({remarks})", lead="  ")
        _card_of(out, one)
    if her["equipment"]:
        out.heading("Equipment")
    for item in her["equipment"]:
        out.say(item["name"] + aside(", ".join(item["abilities"])), lead="  ")
        _card_of(out, item)
    dated_rows(out, "Latest boardings", [(row, fight(row)) for row in her["boardings"]])


def ships(out: Out, fleet: list[ShipJson]) -> None:
    if not fleet:
        adding = shell_line(suggest("ship add", Blank("NAME"), masts=Blank("N")), out.prefix)
        return out.say(f"There is no ship yet. To add one: {adding}")
    fleets = any(her["fleet"] for her in fleet)
    rows = (
        (
            her["name"],
            *([her["fleet"]] if fleets else []),
            her["faction"],
            f"{her['masts']}/{her['max_masts']}",
            len(her["crew"]),
            her["hands"],
            her["dice"],
            out.currency.brief(her["chest"]),
            facts(her["status"], her["captured_by"] and "a prize", her["secret"] and "secret"),
        )
        for her in fleet
    )
    names = ("Ship", "Fleet") if fleets else ("Ship",)
    return out.table(
        (*names, "Faction", ">Masts", ">Crew", ">Hands", ">Dice", ">Chest", "State"), rows
    )


def cards(out: Out, found: list[CardJson]) -> None:
    for card in found[:_MOST_CARDS]:
        out.heading(card["name"])
        masts = card["masts"] is not None and plural(card["masts"], "mast")
        out.say(
            facts(card["type"], card["faction"], masts, f"{card['set']} {card['number']}".strip()),
            lead="  ",
        )
        if card["text"]:
            out.say(card["text"], "quiet", "  ")
        if card["abilities"]:
            out.say(f"Understood: {listed(card['abilities'])}", lead="  ")
        for sentence in card["not_understood"]:
            out.say(f"Reminder, to apply by hand: {sentence}", "warning", "  ")
    if found[_MOST_CARDS:]:
        out.heading(f"And {len(found) - _MOST_CARDS:,} more. Type more of the name, or add --json.")
    if not found:
        out.say("No card fits. Try less of the name.")
