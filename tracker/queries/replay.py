"""The story told again from its stored events, with the state of those involved."""

from collections.abc import Iterator
from typing import Literal, TypedDict, cast

from tracker.engine.inputs import EVERYONE
from tracker.engine.narrator import Narrator
from tracker.game.calendar.queries import ONE_SESSION
from tracker.game.catalogue import read_events
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.history.places import Key, key_of, public
from tracker.queries.declaring import query
from tracker.queries.entries import CorrectionNote, EventJson, corrections_of, events_json
from tracker.queries.view import Frame, View
from tracker.store.timeline import bulk_work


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


def _involved(frame: Frame) -> list[ShipState | CharacterState]:
    before, after, found = Narrator(frame.before), Narrator(frame.after), []
    for record in map(frame.after.lookup, frame.written):
        if not isinstance(record, Ship | Person) or not (facts := record.facts(after)):
            continue
        was = frame.before.lookup(record.id)
        if not isinstance(was, Ship | Person) or was.facts(before) != facts:
            told = {"id": public(record.id), "kind": record.called(), **facts}
            found.append(cast("ShipState | CharacterState", told))
    return found


@query(
    "replay",
    "replay --session 2",
    "replay --step",
    inputs=(ONE_SESSION,),
    title="Replay the story",
    open_to=EVERYONE,
)
@bulk_work()
def replay(view: View, session: object = None) -> list[FrameJson]:
    """Tell the story again from its stored dice, with the state of those involved."""
    night = None if session is None else view.session(session)
    told: Iterator[FrameJson] = (
        {
            "entry": public(key_of(frame.step.place)),
            "session": night.number if night else view.session_at(frame.step.place),
            "events": events_json(read_events(frame.step.events)),
            "lines": View(view.log, frame.after).lines(frame.step),
            "corrections": corrections_of(view, frame.step.place),
            "state": _involved(frame),
        }
        for frame in view.frames(night)
    )
    return view.collect(told)
