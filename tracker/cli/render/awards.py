"""Deeds and the audit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.cli.render import payouts
from tracker.cli.render.words import change_note, dated_rows
from tracker.presentation.suggestions import shell_line, suggest
from tracker.rules.rulebook import MARK
from tracker.rules.terms import share_words
from tracker.support.text import listed

if TYPE_CHECKING:
    from tracker.game.money.queries.awards import AuditJson, AwardJson, DeedJson


def _in_session(number: int | None) -> str:
    return f", session {number}" if number else ""


def award_words(out: Out, award: AwardJson) -> str:
    shares, amount = award["shares"], out.money(award["amount"] or 0)
    what = share_words(shares, "extra share") if shares else f"Bonus of {amount}"
    if award["deed"]:
        deed = f"deed {award['deed']}{_in_session(award['deed_session'])}"
        grounds = f"{award['deed_description']} ({deed})"
    else:
        grounds = f"{award['reason']} (discretionary)"
    if award["revoked"]:
        outcome = f"Revoked at #{award['revoked_by']}: {award['revoked_for']}"
    elif award["paid_by"]:
        division = f"division {award['paid_by']}{_in_session(award['paid_in_session'])}"
        outcome = f"Paid in {division}: {amount}"
    else:
        outcome = "Not yet paid" if shares else "Paid at once"
    return f"{what}: {grounds}. {outcome}."


def _deed(deed: DeedJson) -> str:
    return f"{deed['character']} {deed['description']}"


def deeds(out: Out, found: list[DeedJson]) -> None:
    if not found:
        out.say("There is no such deed.")
    rows = []
    for deed in found:
        reward = f"award {deed['award']}" if deed["award"] else "pending"
        rows.append((deed, f"{_deed(deed)} ({reward})"))
    dated_rows(out, "Deeds", rows)


def _second_look(out: Out, report: AuditJson) -> list[str]:
    lines = [f"Deed {d['id']} is not yet rewarded: {_deed(d)}." for d in report["pending"]]
    for award in report["awards"]:
        whose = f"Award {award['id']} to {award['character']}"
        if award["discretionary"]:
            lines.append(f"{whose} is discretionary: {award['reason']}.")
        if award["revoked"]:
            lines.append(f"{whose} was revoked: {award['revoked_for']}.")
    for deed in report["on_stand_ins"]:
        used = listed(f"{modifier}{MARK}" for modifier in deed["stand_ins"])
        lines.append(f"Deed {deed['id']} ({deed['character']}) was rolled with a stand-in: {used}.")
    return lines + [
        f"{debt['name']} is {out.money(debt['amount'])} in debt." for debt in report["debts"]
    ]


def audit(out: Out, report: AuditJson) -> None:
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
    payouts.latest(out, report["payouts"])
    if report["forfeits"]:
        out.heading("Forfeits")
    for forfeit in report["forfeits"]:
        lost = f"{forfeit['name']} has no share of {forfeit['prize']}: {forfeit['reason']}."
        out.entry(forfeit["entry"], [lost], indent=2)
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
        tracing = shell_line(suggest("why", report["awards"][-1]["id"]), out.prefix)
        out.say(f"To trace one to its dice: {tracing}", "quiet")
