"""The chain of entries behind an award, a wound, a ransom or a payout."""

from collections.abc import Iterator
from typing import Any

from tracker.domain import records as r
from tracker.domain.action import part_id
from tracker.domain.catalogue import read_events
from tracker.errors import Refusal
from tracker.history.edits import find
from tracker.history.places import key_of, parse_key, public, story_order
from tracker.history.state import State
from tracker.narration.sentences import narrate
from tracker.queries.entries import step_json
from tracker.queries.view import Json, View

# What an event may be about, by the name of its field, the most telling first.
_SUBJECTS = ("division", "award", "deed", "wound", "captivity", "part", "boarding")


def _part(state: State, id: str | None, up_to: tuple[str, ...]) -> Iterator[str]:
    """A character's way through an action, as far as one of these entries."""
    if not id:
        return
    part: r.Part = state[id]
    action: r.Action = state[part.action]
    yield from filter(None, (action.when.entry, action.outcome_entry))
    for key in part.entries:
        yield key
        if key in up_to:
            return


def _chain(state: State, record: Any) -> Iterator[str]:
    match record:
        case r.Division():
            for payout in record.payouts:
                for extra in payout.extras:
                    yield from _chain(state, state[extra.award])
        case r.Award():
            if deed := record.deed and state[record.deed]:
                yield from _part(state, deed.part, (deed.when.entry,))
            if record.paid_by:
                yield state[record.paid_by].when.entry
            if record.revoked:
                yield record.revoked.entry
        case r.Deed():
            yield from _part(state, record.part, (record.when.entry,))
            if record.award:
                yield from _chain(state, state[record.award])
        case r.Wound():
            yield from _part(state, record.part, (record.when.entry,))
            yield from record.healed_by
        case r.Captivity():
            yield from _part(state, record.part, record.entries)
            yield from record.entries
        case r.Boarding():
            yield from (fought.entry for fought in record.rounds)
            yield from filter(None, [record.ended])
        case r.Part():
            yield from _part(state, record.id, ())
            return
    yield record.when.entry


def _subjects(view: View, events: list[Any]) -> list[Any]:
    for field in _SUBJECTS:
        ids = [getattr(event, field, None) for event in events]
        if field == "part":
            rolled = (e for e in events if hasattr(e, "action") and hasattr(e, "person"))
            ids += [part_id(event.action, event.person) for event in rolled]
        if found := [view.state[id] for id in dict.fromkeys(ids) if id and view.state[id]]:
            return found
    return []


def _told(view: View, key: str, people: set[str]) -> Json:
    """An entry, without what it says of anyone else's pay or health."""
    step = view.log.step(view.place(key))
    events = [
        event
        for event in read_events(step.events)
        if not people
        or type(event).__name__ not in ("SharePaid", "WoundPayGiven", "WoundHealed")
        or getattr(event, "person", None) in people
    ]
    return step_json(view, step) | {"lines": narrate(view.voice, key, events)}


def why(view: View, entry: object) -> Json:
    key = parse_key(entry)
    subjects = [
        s for kind in ("award", "wound") if "." in key and (s := view.state[f"{kind}:{key}"])
    ]
    keys: set[str] = set()
    if not subjects:
        found, place = find(key, view.log.get)
        if not place:
            raise Refusal(
                f"Entry {key} is {'an' if found.kind == 'undo' else 'a'} {found.kind}, and no part "
                "of the story.",
                f"To see what it changed: tracker show {key}",
            )
        if view.until and not view.until.covers(place):
            raise Refusal(f"Entry {key} comes after that point.", "Leave out --at.")
        step, keys = view.log.step(place), {key_of(place)}
        subjects = [] if step.removed else _subjects(view, read_events(step.events))
    keys.update(*(_chain(view.state, subject) for subject in subjects))
    ordered = sorted(keys, key=lambda each: story_order(view.place(each)))
    people = {subject.person for subject in subjects if hasattr(subject, "person")}
    return {
        "subject": subjects[0].id.partition(":")[0] if subjects else "entry",
        "entries": [public(each) for each in ordered],
        "story": [_told(view, each, people) for each in ordered],
    }
