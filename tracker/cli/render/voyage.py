"""The state of the campaign, its game sessions and its rules."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render import careers, entries, holdings, prizes
from tracker.cli.render.words import facts
from tracker.presentation.suggestions import Blank, shell_line, suggest
from tracker.rules.rulebook import MARK, setting
from tracker.support.text import listed, plural

if TYPE_CHECKING:
    from tracker.game.calendar.queries import RulesJson, SessionJson
    from tracker.queries.status import StatusJson


def status(out: Out, now: StatusJson) -> None:
    out.say(now["name"], "title")
    title = f": {now['session_title']}" if now["session_title"] else ""
    session = f"Session {now['session']}{title}" if now["session"] else "No session open"
    out.say(
        facts(
            session,
            now["date"],
            now["turn"] > 1 and f"turn {now['turn']}",
            plural(now["entries"], "entry", "entries"),
        )
    )
    sections = {
        "Open fights": [
            f"Boarding {b['id']}: {b['attacker']} against {b['defender']}, "
            f"{plural(len(b['rounds']), 'round')} fought"
            for b in now["boardings"]
        ]
        + [
            f"Action {a['id']}: {a['ship']}, {a['outcome'] or 'outcome not yet known'}"
            for a in now["actions"]
        ],
        "Pending deeds": [
            f"Deed {d['id']}: {d['character']} {d['description']}" for d in now["pending"]
        ],
        "Prizes to divide": [
            f"{prizes.waiting(out, p)}, in {prizes.chest(out, p)}" for p in now["prizes"]
        ],
        "Prisoners": [f"{p['name']}, {careers.held(out, p)}" for p in now["prisoners"]],
        "Wounded": [
            facts(
                f"{w['name']}: {w['hp']} of {w['max_hp']} hit points",
                w["status"] != "active" and w["status"],
            )
            for w in now["wounded"]
        ],
        "Debts": [f"{debt['name']} owes {out.money(debt['amount'])}" for debt in now["debts"]]
        + [f"Debt {owed['id']}: {holdings.debt(out, owed)}" for owed in now["owed"]],
        "Goods": [f"{held['holder']}: {holdings.lot(out, held)}" for held in now["goods"]],
    }
    for heading, lines in sections.items():
        if lines:
            out.heading(heading)
        for line in lines:
            out.say(line, lead="  ")
    if now["secrets"]:  # by number alone, since players may be looking at the screen
        out.gap()
        out.say(f"Still secret: {listed(f'#{entry}' for entry in now['secrets'])}.", "quiet")
    if now["cut_short"]:
        listing = shell_line(suggest("status", all=True), out.prefix)
        out.say(f"Only the latest are listed. For the rest: {listing}", "quiet")
    prizes.backlog(out, now["prizes"])
    if not any(sections.values()):
        out.say("All is quiet: no fight is open, and nothing is due.")
    entries.upcoming(out, now["next"])


def sessions(out: Out, found: list[SessionJson]) -> None:
    rows = (
        (
            s["number"],
            s["date"],
            f"#{s['first_entry']}",
            facts(s["title"], s["open"] and "still open"),
        )
        for s in found
    )
    if found:
        out.table((">Session", "Date", "From", "Title"), rows)
    else:
        starting = shell_line(suggest("session start"), out.prefix)
        out.say(f"There is no game session yet. To start one: {starting}")


def session(out: Out, found: SessionJson) -> None:
    entries.log(out, found["entries"])


def _section(key: str) -> list[str]:
    """Rules are grouped by their first word, and the many for actions by their first two."""
    words = key.split(".")
    return words[:2] if words[0] == "action" else words[:1]


def _rule_lines(key: str, value: object) -> list[str]:
    """The articles' steps and classes get a line each."""
    if value and isinstance(value, dict):
        return [f"{key}:", *(f"  {name} = {setting(terms)}" for name, terms in value.items())]
    if value and isinstance(value, list) and isinstance(value[0], dict):
        return [f"{key}:", *(f"  {setting(step)}" for step in value)]
    return [f"{key} = {setting(value)}"]


def rules(out: Out, answer: RulesJson) -> None:
    stand_ins = set(answer["stand_ins"])
    for _, keys in groupby(answer["rules"], _section):
        out.gap()
        for key in keys:
            for line in _rule_lines(key, answer["rules"][key]):
                out.say(f"{line} {MARK}" if key in stand_ins else line)
    if answer["unset"]:
        out.gap()
    for key in answer["unset"]:
        out.say(f"{key} = true {MARK}")
    out.gap()
    out.say(
        f"{MARK} A stand-in: our sources do not give it. It loses the mark once you set it:",
        "quiet",
    )
    out.command(shell_line(suggest("rules set", Blank("KEY=VALUE")), out.prefix))
