"""The story told again from its stored events, with the state of those involved."""

from typing import Literal, TypedDict, cast

from tracker.engine.narrator import Narrator
from tracker.game.catalogue import fold, read_events
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.history.places import Key, Point, key_of, public
from tracker.history.state import Overlay, State
from tracker.queries.declaring import query
from tracker.queries.entries import CorrectionNote, EventJson, corrections_of, events_json
from tracker.queries.sessions import ONE_SESSION
from tracker.queries.view import View
from tracker.store.timeline import bulk_work, state_at


class ShipState(TypedDict):
    id: Key
    kind: Literal["ship"]
    name: str
    status: str
    faction: str | None
    captured_by: str | None
    masts: int
    crew: list[str]
    hands: int
    abilities: list[str]
    chest: int


class CharacterState(TypedDict):
    id: Key
    kind: Literal["character"]
    name: str
    status: str
    ship: str | None
    rank: str
    duty: str
    player: str | None
    hp: int
    abilities: list[str]
    purse: int
    deeds: int
    deeds_pending: int
    extra_shares: str
    unpaid_shares: str
    bonuses: int


class FrameJson(TypedDict):
    entry: Key
    session: int | None
    events: list[EventJson]
    lines: list[str]
    corrections: list[CorrectionNote]
    state: list[ShipState | CharacterState]  # of those whom the entry changed


def _involved(before: Narrator, after: Narrator) -> list[ShipState | CharacterState]:
    found = []
    for record in after.state.values():
        if not isinstance(record, Ship | Person) or not (facts := record.facts(after)):
            continue
        was = before.state.lookup(record.id)
        if not isinstance(was, Ship | Person) or was.facts(before) != facts:
            told = {"id": public(record.id), "kind": record.called(), **facts}
            found.append(cast("ShipState | CharacterState", told))
    return found


@query("replay", "replay --session 2", "replay --step", inputs=(ONE_SESSION,))
@bulk_work()
def replay(view: View, session: object = None) -> list[FrameJson]:
    """Tell the story again from its stored dice, with the state of those involved."""
    state, steps = State(), view.story()
    if session is not None:
        night = view.session(session)
        state, steps = state_at(view.log, Point(night.start, inclusive=False)), view.steps_of(night)
    frames: list[FrameJson] = []
    for step in steps:
        if step.removed:
            continue
        written = fold(Overlay(state), [step])
        after = View(view.log, written)
        frames.append(
            {
                "entry": public(key_of(step.place)),
                "session": view.session_at(step.place),
                "events": events_json(read_events(step.events)),
                "lines": after.lines(step),
                "corrections": corrections_of(view, step.place),
                "state": _involved(Narrator(state), after.narrator),
            }
        )
        state.update(written)
    return frames
