"""Entries of the log."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict, TypeGuard

from tracker.cli.output import Out
from tracker.cli.render import money, payouts
from tracker.cli.render.words import change_note, stand_in_note
from tracker.presentation.suggestions import Blank, shell_line, suggest
from tracker.rules.rulebook import MARK
from tracker.support.text import listed

if TYPE_CHECKING:
    from tracker.queries.agenda import TaskJson
    from tracker.queries.entries import EntryJson
    from tracker.queries.show import ShownJson
    from tracker.queries.why import WhyJson
    from tracker.services.recording import DividedJson, RecordedJson

_MOST_UPCOMING = 8


class Founded(TypedDict):
    """What is shown of a new campaign: its first entry's lines, and its file."""

    lines: list[str]
    file: str


def _is_division(result: RecordedJson) -> TypeGuard[DividedJson]:
    return "gross" in result


def recorded(out: Out, result: RecordedJson) -> None:
    if _is_division(result):
        money.division(out, result)
    else:
        out.entry(result["entry"], result["lines"])
    for note in result["notes"]:
        out.say(note, "warning")
    if result["entry"] is None:
        out.say("This was a dry run: nothing was written.", "warning")


def upcoming(out: Out, tasks: list[TaskJson]) -> None:
    if tasks:
        out.gap()
    for task in tasks[:_MOST_UPCOMING]:
        out.say(task["what"], "quiet")
        out.command(task["command"])
    if tasks[_MOST_UPCOMING:]:
        listing = shell_line(suggest("status", all=True), out.prefix)
        out.say(f"And {len(tasks) - _MOST_UPCOMING} more: {listing}", "quiet")


def founded(out: Out, entry: Founded) -> None:
    out.entry(1, entry["lines"])
    out.gap()
    out.say(f"The campaign is the file {entry['file']}. Next:", "quiet")
    file = None if entry["file"] == "campaign.db" else entry["file"]
    for suggestion in (
        suggest("ship add", Blank("NAME"), masts=Blank("N"), campaign=file),
        suggest("import roster", Blank("FILE"), campaign=file),
        suggest("play", campaign=file),
    ):
        out.command(shell_line(suggestion, out.prefix))


def told(out: Out, entry: EntryJson) -> None:
    style = "quiet" if not entry["in_force"] else "" if entry["kind"] == "game" else "warning"
    lines = list(entry["lines"])
    if entry["removed"]:
        lines[0] = f"({entry['removed']}) {lines[0]}"
    if entry["kind"] != "game":
        lines[0] += f" ({entry['recorded_at'][:10]})"
    if entry["events"] and entry["events"][0]["type"] == "session_started":
        out.gap()
        style = style or "title"
    out.entry(entry["entry"], lines, style)
    margin = " " * max(5, len(f"#{entry['entry']} "))
    if "entered_by" in entry:
        out.say(f"Entered by {entry['entered_by']}.", "quiet", margin)
    for change in entry["corrections"]:
        out.say(change_note(change), "warning", margin)


def log(out: Out, entries: list[EntryJson]) -> None:
    for entry in entries:
        told(out, entry)
    if not entries:
        out.say("No entry fits.")


def show(out: Out, entry: ShownJson) -> None:
    told(out, entry)
    out.gap()
    session = f", in session {entry['session']}" if entry["session"] else ""
    out.say(
        f"Recorded {entry['recorded_at'].replace('T', ' ').replace('Z', ' UTC')}{session}.", "quiet"
    )
    if entry["command"]:
        out.command(entry["command"])
    edits = entry.get("edits", [])
    if len(edits) > 1:  # a single edit is in the command above
        for edit in edits:
            out.command(edit, indent=4)
    for version in reversed(entry.get("earlier", [])):
        out.heading(f"Until correction {version['until']}, it read:")
        out.entry(None, version["lines"], "quiet")
        out.command(version["command"])
    if "inserted" in entry:
        out.heading("The entry that it inserted:")
        show(out, entry["inserted"])


def _story(out: Out, chain: WhyJson) -> None:
    session = None
    for entry in chain["story"]:
        if entry["session"] != session:
            session = entry["session"]
            out.heading(f"Session {session}" if session else "Between sessions")
        told(out, entry)


def why(out: Out, chain: WhyJson) -> None:
    """Asked for one person, it is their reckoning alone, short enough to read out."""
    lines = [line for payout in chain["payouts"] for line in payout["lines"]]
    if chain["who"]:
        payouts.reckoning(out, chain["payouts"][0])
        out.gap()
        out.say(f"It rests on {listed(f'#{entry}' for entry in chain['entries'])}.", "quiet")
    else:
        _story(out, chain)
        lines += [line for entry in chain["story"] for line in entry["lines"]]
        if chain["payouts"]:
            payouts.everyones(out, chain["payouts"])
    if any(MARK in line for line in lines):
        out.gap()
        out.say(stand_in_note(out), "quiet")
