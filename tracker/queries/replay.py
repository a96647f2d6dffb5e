"""The story told again from its stored events, with the state of those involved."""

from tracker.domain.records import BOOK
from tracker.domain.referee import fold
from tracker.history.places import key_of, public, story_order
from tracker.history.state import Overlay, State
from tracker.queries.changes import facts
from tracker.queries.entries import corrections_of, events_json
from tracker.queries.view import Json, View
from tracker.store.projections import bulk_work


def _involved(before: View | None, after: View, written: State) -> list[Json]:
    found = []
    for id, record in written.items():
        now = facts(after, record) if id.startswith(("ship:", "person:")) else None
        if now and (not before or now != facts(before, before.state[id])):
            found.append(
                {"id": public(id), "kind": "ship" if "masts" in now else "character", **now}
            )
    return found


@bulk_work()
def replay(view: View, session: object = None) -> list[Json]:
    state, steps = State(), view.story()
    if session is not None:
        night = view.session(session)
        start = story_order(night.start)
        fold(state, (s for s in view.story(1, night.start[0]) if story_order(s.place) < start))
        steps = view.steps_of(night)
    frames = []
    for step in steps:
        if step.removed:
            continue
        written = fold(Overlay(state), [step])
        before, after = View(view.log, state) if state[BOOK] else None, View(view.log, written)
        frames.append(
            {
                "entry": public(key_of(step.place)),
                "session": view.session_at(step.place),
                "events": events_json(step.events),
                "lines": after.lines(step),
                "corrections": corrections_of(view, step.place),
                "state": _involved(before, after, written),
            }
        )
        state.update(written)
    return frames
