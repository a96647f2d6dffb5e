"""What each button on a screen does. A move returns any notes for whoever made it."""

from collections.abc import Callable

from tracker.engine.commands import Args
from tracker.errors import NotDue, Refusal
from tracker.game.ids import PersonId
from tracker.guide.autoplay import seeds_from
from tracker.history.state import Id
from tracker.web.screens.answers import answer, mark_of
from tracker.web.server.visit import Visit

Move = Callable[[Visit], list[str]]


def _given(visit: Visit, *names: str) -> Args:
    values = {name: str(visit.form.get(name, "")).strip() for name in names}
    return {name: value for name, value in values.items() if value}


def _recording(command: str, *inputs: str) -> Move:
    return lambda visit: visit.campaign.record(command, **_given(visit, *inputs))["notes"]


def _unless_stale(move: Move) -> Move:
    """A button that answers no one question holds only for the log that it was shown with."""

    def checked(visit: Visit) -> list[str]:
        with visit.campaign.batch():
            if visit.form.get("head") != str(visit.ask("status", recent=1)["entries"]):
                raise NotDue("The table has moved on.", "Look at what is due now.")
            return move(visit)

    return checked


def _muster(visit: Visit) -> list[str]:
    if not visit.campaign.guide.open("action start", _given(visit, "ship", "enemy")):
        raise Refusal("Choose the ship whose party goes into action.")
    return []


def _task(visit: Visit) -> str:
    return str(visit.form.get("task", ""))


def _take_back(visit: Visit) -> list[str]:
    named = _given(visit, "character").get("character")
    character: PersonId | None = Id(named) if named else None
    visit.campaign.guide.take_back(_task(visit), character)
    return []


def _withdraw(visit: Visit) -> list[str]:
    visit.campaign.guide.withdraw(_task(visit))
    return []


def _resume(visit: Visit) -> list[str]:
    recorded = visit.campaign.guide.resume(_task(visit)).recorded
    return recorded["notes"] if recorded else []


def _fight_out(visit: Visit) -> list[str]:
    rounds = visit.campaign.guide.fight_out(_given(visit, "ship").get("ship"), seeds_from(None))
    return [note for each in rounds for note in each["notes"]]


def _roll_out(visit: Visit) -> list[str]:
    rolls = visit.campaign.guide.roll_out(seeds_from(None))
    return [note for each in rolls for note in each["notes"]]


def _undo(visit: Visit) -> list[str]:
    guide = visit.campaign.guide
    if visit.form.get("unrecorded", "") != mark_of(guide.unrecorded()):
        raise NotDue("The table has moved on.", "Look at what is due now.")
    if taken := guide.take_back_unrecorded():
        return [f"Took back what was not yet an entry. {taken.what}"]
    (entry,) = visit.campaign.undo()["undone"]
    return [f"Undid entry {entry['entry']}: {' '.join(entry['lines'])}"]


def _redo(visit: Visit) -> list[str]:
    visit.campaign.redo()
    return []


def _asking_first(move: Move) -> Move:
    def careful(visit: Visit) -> list[str]:
        with visit.campaign.guide.asking_first(visit.form.getlist("agreed")):
            return move(visit)

    return careful


PLAYERS_MOVES: dict[str, Move] = {"answer": answer}
# The guide asks its own questions about these.
_GUIDED: dict[str, Move] = {
    "answer": answer,
    "take-back": _take_back,
    "withdraw": _withdraw,
    "resume": _resume,
    "muster": _muster,
}
_DIRECT: dict[str, Move] = {
    "undo": _unless_stale(_undo),
    "redo": _unless_stale(_redo),
    "start-night": _unless_stale(_recording("session start", "title", "date")),
    "end-night": _recording("session end"),
    "start-boarding": _recording("board start", "attacker", "defender"),
    "call-off": _unless_stale(_recording("board call-off", "ship")),
    "turn": _unless_stale(_recording("turn")),
    "fight-out": _unless_stale(_fight_out),
    "roll-out": _unless_stale(_roll_out),
}
GAME_MASTERS_MOVES = _GUIDED | {name: _asking_first(move) for name, move in _DIRECT.items()}
