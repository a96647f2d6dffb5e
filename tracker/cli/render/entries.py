"""Entries of the log."""

from tracker.cli.output import Json, Out
from tracker.cli.render import money
from tracker.cli.render.words import STAND_IN, change_note
from tracker.rules.rulebook import MARK
from tracker.shell import quote

_MOST_UPCOMING = 8


def recorded(out: Out, result: Json) -> None:
    money.division(out, result) if "gross" in result else out.entry(
        result["entry"], result["lines"]
    )
    for note in result["notes"]:
        out.say(note, "warning")
    if result["entry"] is None:
        out.say("This was a dry run: nothing was written.", "warning")


def upcoming(out: Out, tasks: list[Json]) -> None:
    if tasks:
        out.gap()
    for task in tasks[:_MOST_UPCOMING]:
        out.say(task["what"], "quiet")
        out.command(task["command"])
    if tasks[_MOST_UPCOMING:]:
        out.say(f"And {len(tasks) - _MOST_UPCOMING} more: tracker status --all", "quiet")


def founded(out: Out, entry: Json) -> None:
    out.entry(1, entry["lines"])
    out.gap()
    out.say(f"The campaign is the file {entry['file']}. Next:", "quiet")
    where = f" --campaign {quote(entry['file'])}" * (entry["file"] != "campaign.db")
    for command in ("ship add NAME --masts N", "import roster FILE", "play"):
        out.command(f"tracker {command}{where}")


def told(out: Out, entry: Json) -> None:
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
    for change in entry["corrections"]:
        out.say(change_note(change), "warning", margin)


def log(out: Out, entries: list[Json]) -> None:
    for entry in entries:
        told(out, entry)
    if not entries:
        out.say("No entry fits.")


def show(out: Out, entry: Json) -> None:
    told(out, entry)
    out.gap()
    session = f", in session {entry['session']}" if entry["session"] else ""
    out.say(
        f"Recorded {entry['recorded_at'].replace('T', ' ').replace('Z', ' UTC')}{session}.", "quiet"
    )
    if entry["command"]:
        out.command(entry["command"])
    for edit in entry["edits"] if len(entry.get("edits", ())) > 1 else ():
        out.command(edit, indent=4)
    for version in reversed(entry.get("earlier", ())):
        out.heading(f"Until correction {version['until']}, it read:")
        out.entry(None, version["lines"], "quiet")
        out.command(version["command"])
    if "inserted" in entry:
        out.heading("The entry that it inserted:")
        show(out, entry["inserted"])


def why(out: Out, chain: Json) -> None:
    session = None
    for entry in chain["story"]:
        if entry["session"] != session:
            session = entry["session"]
            out.heading(f"Session {session}" if session else "Between sessions")
        told(out, entry)
    if any(MARK in line for entry in chain["story"] for line in entry["lines"]):
        out.gap()
        out.say(STAND_IN, "quiet")
