"""An entry that has just been recorded."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict, TypeGuard

from tracker.cli.output import Out
from tracker.presentation.suggestions import Blank, suggest
from tracker.queries.views.history import told as told
from tracker.queries.views.history import upcoming as upcoming

if TYPE_CHECKING:
    from tracker.services.recording import DividedJson, RecordedJson


class Founded(TypedDict):
    """What is shown of a new campaign: its first entry's lines, and its file."""

    lines: list[str]
    file: str


def _is_division(result: RecordedJson) -> TypeGuard[DividedJson]:
    return "gross" in result


def recorded(out: Out, result: RecordedJson) -> None:
    if _is_division(result):
        from tracker.game.prizes.views.divisions import division

        division(out, result)
    else:
        out.entry(result["entry"], result["lines"])
    for note in result["notes"]:
        out.say(note, "warning")
    if result["entry"] is None:
        out.say("This was a dry run: nothing was written.", "warning")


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
        out.command(suggestion)
