"""The state of the campaign, its game sessions and its rules."""

from itertools import groupby

from tracker.cli.output import Json, Out
from tracker.cli.render import careers, entries
from tracker.cli.render.words import facts
from tracker.rules.rulebook import MARK, setting
from tracker.text import plural


def status(out: Out, now: Json) -> None:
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
        "Prisoners": [f"{p['name']}, {careers.held(out, p)}" for p in now["prisoners"]],
        "Wounded": [
            facts(
                f"{w['name']}: {w['hp']} of {w['max_hp']} hit points",
                w["status"] != "active" and w["status"],
            )
            for w in now["wounded"]
        ],
        "Debts": [f"{debt['name']} owes {out.money(debt['amount'])}" for debt in now["debts"]],
    }
    for heading, lines in sections.items():
        if lines:
            out.heading(heading)
        for line in lines:
            out.say(line, lead="  ")
    if now["cut_short"]:
        out.say("Only the latest are listed. For the rest: tracker status --all", "quiet")
    if not any(sections.values()):
        out.say("All is quiet: no fight is open, and nothing is due.")
    entries.upcoming(out, now["next"])


def sessions(out: Out, found: list[Json]) -> None:
    rows = (
        (s["number"], s["date"], f"#{s['first_entry']}", facts(s["title"], s["open"] and "(open)"))
        for s in found
    )
    out.table((">Session", "Date", "From", "Title"), rows) if found else out.say(
        "There is no game session yet. To start one: tracker session start"
    )


def session(out: Out, found: Json) -> None:
    entries.log(out, found["entries"])


def rules(out: Out, answer: Json) -> None:
    marked = set(answer["stand_ins"])
    for _, keys in groupby(
        answer["rules"], lambda key: key.split(".")[: 1 + key.startswith("action.")]
    ):
        out.gap()
        for key in keys:
            out.say(f"{key} = {setting(answer['rules'][key])}{f' {MARK}' * (key in marked)}")
    out.gap()
    out.say(
        f"{MARK} A stand-in: our sources do not give it. It loses the mark once you set it:",
        "quiet",
    )
    out.command("tracker rules set KEY=VALUE")
