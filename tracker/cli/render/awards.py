"""Deeds and the audit."""

from tracker.cli.output import Json, Out
from tracker.cli.render.words import change_note, dated_rows
from tracker.rules.rulebook import MARK
from tracker.rules.terms import share_words
from tracker.text import listed


def _in_session(number: int | None) -> str:
    return f", session {number}" if number else ""


def award_words(out: Out, award: Json) -> str:
    share = award["kind"] == "share"
    what = (
        share_words(award["shares"], "extra share")
        if share
        else f"Bonus of {out.money(award['amount'])}"
    )
    if award["deed"]:
        deed = f"deed {award['deed']}{_in_session(award['deed_session'])}"
        grounds = f"{award['deed_description']} ({deed})"
    else:
        grounds = f"{award['reason']} (discretionary)"
    if award["revoked"]:
        fate = f"Revoked at #{award['revoked_by']}: {award['revoked_for']}"
    elif award["paid_by"]:
        division = f"division {award['paid_by']}{_in_session(award['paid_in_session'])}"
        fate = f"Paid in {division}: {out.money(award['amount'])}"
    else:
        fate = "Not yet paid" if share else "Paid at once"
    return f"{what}: {grounds}. {fate}."


def _deed(deed: Json) -> str:
    return f"{deed['character']} {deed['description']}"


def deeds(out: Out, found: list[Json]) -> None:
    rows = [
        (d, f"{_deed(d)} ({'award {}'.format(d['award']) if d['award'] else 'pending'})")
        for d in found
    ]
    dated_rows(out, "Deeds", rows) if found else out.say("There is no such deed.")


def _second_look(out: Out, report: Json) -> list[str]:
    lines = [f"Deed {d['id']} is not yet rewarded: {_deed(d)}." for d in report["pending"]]
    for award in report["awards"]:
        whose = f"Award {award['id']} to {award['character']}"
        lines += [f"{whose} is discretionary: {award['reason']}."] * award["discretionary"]
        lines += [f"{whose} was revoked: {award['revoked_for']}."] * award["revoked"]
    for deed in report["on_stand_ins"]:
        used = listed(f"{modifier}{MARK}" for modifier in deed["stand_ins"])
        lines.append(f"Deed {deed['id']} ({deed['character']}) was rolled with a stand-in: {used}.")
    return lines + [
        f"{debt['name']} is {out.money(debt['amount'])} in debt." for debt in report["debts"]
    ]


def audit(out: Out, report: Json) -> None:
    for who in report["characters"]:
        shares = (
            share_words(who["extra_shares"], "extra share")
            if who["extra_shares"] != "0"
            else "no extra share"
        )
        bonuses = f"{out.money(who['bonuses'])} in bonuses" if who["bonuses"] else "no bonus"
        theirs = [award for award in report["awards"] if award["character"] == who["name"]]
        dated_rows(
            out, f"{who['name']}: {shares}, {bonuses}", [(a, award_words(out, a)) for a in theirs]
        )
    if not report["awards"]:
        out.say("No extra share or bonus stands on the books.")
    if lines := _second_look(out, report):
        out.heading("Worth a second look")
    for line in lines:
        out.say(line, lead="  - ")
    if report["corrected"]:
        out.heading("Corrected since")
    for entry in report["corrected"]:
        out.entry(entry["entry"], entry["lines"], "" if entry["in_force"] else "quiet", indent=2)
        for change in entry["corrections"]:
            out.say(change_note(change), "warning", " " * 7)
    if report["awards"]:
        out.gap()
        out.say(f"To trace one to its dice: {out.prefix}why {report['awards'][-1]['id']}", "quiet")
