"""One entry in full: its events, its sentences and what has become of it."""

from itertools import pairwise
from typing import Any

import msgspec

from tracker.domain.catalogue import read_command, read_events
from tracker.domain.command import spell
from tracker.history.edits import find
from tracker.history.entries import (
    CORRECTION,
    UNDO,
    CorrectionRevised,
    Entry,
    Revision,
    controls_of,
    request_of,
)
from tracker.history.places import Place, key_of, number_of, parse_key, public
from tracker.history.story import Step
from tracker.queries.view import Json, View
from tracker.text import listed, plural, quote

_MOST_NAMED = 8


def _event(event: Json) -> Json:
    name, _, version = event.pop("type").rpartition(".v")
    if "place" in event:
        event = {"entry": public(key_of(tuple(event["place"]))), "fate": event["fate"]}
    return {"type": name, "version": int(version), **event}


def events_json(text: str) -> list[Json]:
    return [_event(event) for event in msgspec.json.decode(text)]


def typed_as(view: View, step: Step, **instead: Any) -> str:
    command = read_command(step.command).as_played(read_events(step.events))
    return spell(command, view.voice, card_text=None, **instead)


def _change(view: View, number: int, fate: str) -> Json:
    """What the undo or correction with this number did to an entry."""
    reason = None if fate == "undone" else view.log.amendments(number).request(number).reason
    return {
        "entry": number,
        "fate": fate,
        "recorded_at": view.log.recorded_at(number),
        "reason": reason,
    }


def corrections_of(view: View, place: Place) -> list[Json]:
    """Each change to an entry that has not been undone, oldest first."""
    amendments = view.log.amendments(place[0])
    undo = amendments.undone.get(place[0]) if len(place) == 1 else None
    revised = [
        _change(view, n, revision.fate) for n, revision in amendments.revisions.get(place, ())
    ]
    return [_change(view, undo, "undone"), *revised] if undo else revised


def step_json(view: View, step: Step) -> Json:
    key = key_of(step.place)
    return {
        "entry": public(key),
        "kind": "game",
        "recorded_at": view.log.recorded_at(number_of(key)),
        "session": view.session_at(step.place),
        "in_force": not step.removed,
        "removed": step.removed or None,
        "lines": view.lines(step),
        "events": events_json(step.events),
        "corrections": corrections_of(view, step.place),
    }


def some_entries(keys: list[Any]) -> str:
    """`entry 4`, `entries 4 and 5`, or a count and a span when there are many."""
    if len(keys) > _MOST_NAMED:
        return f"{plural(len(keys), 'entry', 'entries')} from {keys[0]} to {keys[-1]}"
    return f"{'entry' if len(keys) == 1 else 'entries'} {listed(map(str, keys))}"


def control_lines(entry: Entry) -> list[str]:
    events, request = controls_of(entry), request_of(entry)
    if entry.kind != CORRECTION:
        targets = sorted(event.entry for event in events if not isinstance(event, Revision))
        return [f"{'Undid' if entry.kind == UNDO else 'Redid'} {some_entries(targets)}."]
    fates: dict[str, list[str]] = {}
    lines = [f"Correction: {request.reason}"]
    for event in events:
        if isinstance(event, CorrectionRevised):
            lines.append(f"{event.fate.capitalize()} correction {event.entry}.")
        elif isinstance(event, Revision) and event.fate == "inserted":
            before = key_of(event.place[:-2])
            lines.append(f"Inserted entry {key_of(event.place)} before entry {before}.")
        elif isinstance(event, Revision):
            fates.setdefault(event.fate, []).append(key_of(event.place))
    return lines + [f"{fate.capitalize()} {some_entries(keys)}." for fate, keys in fates.items()]


def control_json(view: View, entry: Entry) -> Json:
    amendments, removed, changes = view.log.amendments(entry.number), None, []
    if entry.kind == CORRECTION:
        changes = [_change(view, *verdict) for verdict in amendments.verdicts.get(entry.number, ())]
        if undo := amendments.undone.get(entry.number):
            changes.append(_change(view, undo, "undone"))
        if entry.number not in amendments.in_force:
            removed = "undone" if undo else "voided"
    return {
        "entry": entry.number,
        "kind": entry.kind,
        "recorded_at": entry.recorded_at,
        "session": view.session_at((entry.number,)),
        "in_force": not removed,
        "removed": removed,
        "reason": request_of(entry).reason or None,
        "events": events_json(entry.events),
        "lines": control_lines(entry),
        "corrections": changes,
    }


def edit_lines(
    view: View, edits: tuple[tuple[str, str], ...], revisions: list[Revision]
) -> list[str]:
    """A correction's edits as lines for `correct`."""
    by_place = {revision.place: revision for revision in revisions}
    inserts = iter(
        sorted((p for p, r in by_place.items() if r.fate == "inserted"), key=lambda p: p[-1])
    )
    lines = []
    for verb, target in edits:
        place = next(inserts) if verb == "insert" else view.place(target) if verb == "amend" else ()
        line = f"{verb} {target}"
        if place:
            version = Step(place, by_place[place].command_text, by_place[place].events_text)
            line += f" -- {typed_as(view, version)}"
        lines.append(line)
    return lines


def consent_flags(reason: str, fates: set[str]) -> str:
    """The flags of a correction that gives entries these fates."""
    needed = {"recomputed": "--recompute", "dropped": "--cascade"}
    return " ".join([f"--reason {quote(reason)}", *(needed[f] for f in needed if f in fates)])


def _control_command(view: View, entry: Entry) -> Json:
    request = request_of(entry)
    if entry.kind != CORRECTION:
        return {"command": f"tracker {entry.kind} {request.count}"}
    revisions = [event for event in controls_of(entry) if isinstance(event, Revision)]
    edits = edit_lines(view, request.edits, revisions)
    reason = consent_flags(request.reason, {revision.fate for revision in revisions})
    if len(edits) == 1:
        edit, dashes, typed = edits[0].partition(" -- ")
        return {"command": f"tracker {edit} {reason}{dashes}{typed}", "edits": edits}
    return {"command": f"tracker correct - {reason}" if edits else None, "edits": edits}


def _versions(view: View, entry: Entry, place: Place) -> list[Json]:
    """What it said before each correction that gave it new events."""
    told = [(entry.number, Step(place, entry.command, entry.events))] if len(place) == 1 else []
    for number, revision in view.log.amendments(place[0]).revisions.get(place, ()):
        if revision.in_force:
            told.append((number, Step(place, revision.command_text, revision.events_text)))
    return [
        {
            "until": until,
            "command": f"tracker {typed_as(view, step)}",
            "lines": view.lines(step),
        }
        for (_, step), (until, following) in pairwise(told)
        if step != following
    ]


def show(view: View, entry: object) -> Json:
    key = parse_key(entry)
    found, place = find(key, view.log.get)
    told: Json = {"hash": found.hash}
    if place:
        step = view.log.step(place)
        told |= step_json(view, step)
        told["command"] = f"tracker {typed_as(view, step)}"
        told["earlier"] = _versions(view, found, place)
    if found.kind == "game" or key != str(found.number):
        return told
    control = control_json(view, found) | _control_command(view, found) | {"hash": found.hash}
    return control | ({"inserted": told} if place else {})
