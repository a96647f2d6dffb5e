"""All that a chronicle tells, read at one moment."""

from tracker.domain.records import Award
from tracker.history.places import public
from tracker.narration.voice import roll_sum
from tracker.queries import awards, careers, fights, replay, ships, status, voyage
from tracker.queries.entries import control_json, show
from tracker.queries.view import Json, View


def _dice_behind(view: View, award: Award) -> Json | None:
    if not award.deed:
        return None
    part = view.state[view.state[award.deed].part]
    # A part opens with one injury roll; the event roll is the entry after it.
    return {
        "entry": public(part.entries[1]),
        "sum": roll_sum(part.event),
        "attitude": part.attitude,
    }


def chronicle(view: View) -> Json:
    corrections = [
        control_json(view, entry) for entry in view.log.amendments().corrections.values()
    ]
    revised = (e["entry"] for c in corrections for e in c["events"] if e["type"] == "entry_revised")
    told = {
        "status": status.status(view),
        "story": replay.replay(view),
        "ships": ships.ships(view),
        "careers": careers.characters(view),
        "boardings": fights.boardings(view),
        "audit": awards.audit(view),
        "dice": {str(public(a.id)): _dice_behind(view, a) for a in view.state.select(Award)},
        "corrections": corrections,
        "revised": {str(key): show(view, key) for key in dict.fromkeys(revised)},
    }
    view.recent = 0
    return told | {"sessions": voyage.sessions(view)}
