"""One entry in full, with its command ready to type again and the versions that it has had."""

from collections.abc import Container
from functools import cache, partial
from itertools import pairwise
from typing import NotRequired, TypedDict

from tracker.engine.inputs import EVERYONE, argument
from tracker.engine.kinds import ENTRY
from tracker.game.catalogue import read_command, read_events
from tracker.history.edits import find
from tracker.history.entries import CORRECTION, GAME, Entry, Revision, controls_of, request_of
from tracker.history.places import Place, parse_key
from tracker.history.story import Step
from tracker.presentation.messages import Message
from tracker.presentation.suggestions import (
    SuggestedEdit,
    Suggestion,
    edit_line,
    shell_line,
    suggest,
)
from tracker.queries.declaring import query
from tracker.queries.entries import EntryJson, control_json, step_json
from tracker.queries.secrecy import unfiltered
from tracker.queries.view import View
from tracker.store.timeline import counterparts

THE_ENTRY = argument("entry", ENTRY, "An entry's number.")


class Version(TypedDict):
    until: int  # the correction that replaced it
    command: str
    lines: list[str]


class ShownJson(EntryJson):
    hash: str | None  # only the game master is told
    command: str | None
    earlier: NotRequired[list[Version]]  # of an entry in the story
    edits: NotRequired[list[str]]  # of a correction, as lines for `correct`
    inserted: NotRequired["ShownJson"]  # a correction's only insert


def typed_as(view: View, step: Step, **instead: object) -> Suggestion:
    command = read_command(step.command).as_played(read_events(step.events))
    return command.as_typed(view.narrator, **instead)


def _with_present_ids(view: View, written_at: int, step: Step) -> Step:
    """A version that no longer stands has the ids of the story as it was then."""
    ids = counterparts(unfiltered(view).log)
    then = cache(partial(ids.as_recorded, written_at, step.place))
    command, events = (ids.carried(text, then, view.state) for text in (step.command, step.events))
    return Step(step.place, command, events, step.removed)


def edits_as_typed(
    view: View, edits: tuple[tuple[str, str], ...], revisions: list[Revision], written_at: int = 0
) -> list[SuggestedEdit]:
    """A correction's edits, each with the command that it put in the story.

    `written_at` is its number, if it has been recorded.
    """
    by_place = {revision.place: revision for revision in revisions}
    inserted = (place for place, revision in by_place.items() if revision.effect == "inserted")
    inserts = iter(sorted(inserted, key=lambda place: place[-1]))
    typed = []
    for verb, target in edits:
        command = None
        if verb in ("insert", "amend"):
            revision = by_place[next(inserts) if verb == "insert" else view.place(target)]
            step = Step(revision.place, revision.command_text, revision.events_text)
            command = typed_as(
                view, _with_present_ids(view, written_at, step) if written_at else step
            )
        typed.append(SuggestedEdit(verb, (target,), command))
    return typed


def consent_for(reason: str, effects: Container[str]) -> dict[str, object]:
    """The options of a correction that has these effects on entries."""
    return {"reason": reason, "recompute": "recomputed" in effects, "cascade": "dropped" in effects}


def _control(view: View, entry: Entry) -> ShownJson:
    request = request_of(entry)
    shown: ShownJson = {**control_json(view, entry), "hash": entry.hash or None, "command": None}  # type: ignore[typeddict-item]
    if entry.kind != CORRECTION:
        shown["command"] = shell_line(suggest(entry.kind, request.count))
        return shown
    revisions = [event for event in controls_of(entry) if isinstance(event, Revision)]
    edits = edits_as_typed(view, request.edits, revisions, entry.number)
    consent = consent_for(request.reason, {revision.effect for revision in revisions})
    if len(edits) == 1:
        shown["command"] = f"tracker {edit_line(edits[0], **consent)}"
    elif edits:
        shown["command"] = shell_line(suggest("correct", "-", **consent))
    shown["edits"] = [edit_line(edit) for edit in edits]
    return shown


def _versions(view: View, entry: Entry, place: Place) -> list[tuple[int, Step]]:
    """Oldest first, each with the entry that wrote it."""
    told = [(entry.number, Step(place, entry.command, entry.events))] if len(place) == 1 else []
    for number, revision in view.log.amendments_at(place).revisions.get(place, ()):
        if revision.in_force:
            told.append((number, Step(place, revision.command_text, revision.events_text)))
    return told


def _earlier(view: View, versions: list[tuple[int, Step]]) -> list[Version]:
    """What it said before each correction that gave it new events."""
    if len(versions) < 2:
        return []
    told = [(number, _with_present_ids(view, number, step)) for number, step in versions]
    return [
        {"until": until, "command": shell_line(typed_as(view, step)), "lines": view.lines(step)}
        for (_, step), (until, following) in pairwise(told)
        if step != following
    ]


def _in_story(view: View, entry: Entry, place: Place) -> ShownJson:
    step, versions = view.log.step(place), _versions(view, entry, place)
    written_at = versions[-1][0] if versions else entry.number
    typed = _with_present_ids(view, written_at, step) if step.removed else step
    return {
        **step_json(view, step),  # type: ignore[typeddict-item]
        "hash": entry.hash or None,
        "command": Message(typed_as(view, typed)),
        "earlier": _earlier(view, versions),
    }


@query("show", "show 17", inputs=(THE_ENTRY,), title="See one entry", open_to=EVERYONE)
def show(view: View, entry: object) -> ShownJson:
    """One entry in full, its corrections, and its command ready to paste."""
    key = parse_key(entry)
    found, place = find(key, view.log.get)
    if place and (found.kind == GAME or key != str(found.number)):
        return _in_story(view, found, place)
    shown = _control(view, found)
    if place:
        shown["inserted"] = _in_story(view, found, place)
    return shown
