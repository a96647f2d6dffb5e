"""Recording a command, and undo and redo."""

from collections.abc import Callable
from datetime import UTC, datetime

from tracker.domain.records import BOOK
from tracker.domain.referee import Order, Referee
from tracker.history import stack
from tracker.history.entries import (
    GAME,
    UNDO,
    Entry,
    Redone,
    Request,
    Revision,
    Undone,
    controls_of,
    to_json,
)
from tracker.history.places import Place
from tracker.history.state import State
from tracker.narration.doubts import doubts
from tracker.narration.figures import unmet_demand
from tracker.narration.sentences import narrate
from tracker.queries.changes import changes
from tracker.queries.entries import control_lines, events_json
from tracker.queries.money import division_json
from tracker.queries.status import agenda
from tracker.queries.view import Json, View
from tracker.store.projections import Projections
from tracker.text import switch, whole

Clock = Callable[[], datetime]
_RECENT_DEEDS = 20


def system_clock() -> datetime:
    return datetime.now(UTC)


def append(
    books: Projections, clock: Clock, kind: str, state: State, command: object, events: object
) -> Entry:
    recorded_at = clock().astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
    session = state[BOOK].session
    return books.log.append(kind, recorded_at, session, to_json(command), to_json(events))


def what_next(view: View, touching: State) -> list[Json]:
    view.recent = _RECENT_DEEDS
    return agenda(view, touching)


def record(books: Projections, clock: Clock, order: Order, dry_run: bool) -> Json:
    switch(dry_run, "dry_run")
    number = books.log.last + 1
    place: Place = (number,)
    decision = Referee().type_in(order, books.state, place, None)
    after = View(books.log, decision.written)
    result: Json = {
        "entry": None if dry_run else number,
        "events": events_json(to_json(decision.events)),
        "lines": narrate(after.voice, str(number), decision.events, books.state),
        "notes": list(doubts(after.voice, books.state, decision.events)),
    }
    if demanded := unmet_demand(books.state, decision.events[0]) if decision.events else None:
        result["demanded"] = demanded
    if division := decision.written.get(f"division:{number}"):
        result = division_json(after, division) | result | ({"id": None} if dry_run else {})
    if dry_run:
        return result | {"next": []}
    append(books, clock, GAME, decision.written, decision.command, decision.events)
    books.advance(decision.written)
    return result | {"next": what_next(View(books.log, books.state), decision.written)}


def _anchors(entry: Entry) -> list[int]:
    if entry.kind == GAME:
        return [entry.number]
    return [event.place[0] for event in controls_of(entry) if isinstance(event, Revision)]


def _told(view: View, entry: Entry) -> Json:
    game = entry.kind == GAME
    lines = view.lines(view.log.step((entry.number,))) if game else control_lines(entry)
    return {"entry": entry.number, "lines": lines}


def step(books: Projections, clock: Clock, kind: str, count: object) -> Json:
    """Undo or redo."""
    many = whole(count, f"the number of entries to {kind}", 1, 10**9)
    log, undoing = books.log, kind == UNDO
    numbers = (stack.to_undo if undoing else stack.to_redo)(log.newest_first(), many)
    targets = list(filter(None, map(log.get, numbers)))
    # Told in the words of whichever state has them in it.
    told = [_told(View(log, books.state), target) for target in targets] if undoing else []
    events = [(Undone if undoing else Redone)(number) for number in numbers]
    entry = append(books, clock, kind, books.state, Request(kind, count=many), events)
    anchors = [anchor for target in targets for anchor in _anchors(target)]
    old = books.retell(min(anchors, default=entry.number))
    view = View(log, books.state)
    return {
        "entry": entry.number,
        "events": events_json(entry.events),
        "lines": control_lines(entry),
        "undone" if undoing else "redone": told or [_told(view, target) for target in targets],
        "changes": changes(View(log, old), view, old),
        "next": what_next(view, old),
    }
