"""Warnings about a new entry that is allowed, but is probably a slip."""

from collections.abc import Iterable, Iterator

from tracker.domain.action import OutcomeKnown
from tracker.domain.records import BOOK, Action, Boarding
from tracker.domain.scene import Event
from tracker.domain.voyage import SessionStarted
from tracker.history.places import public
from tracker.history.state import State
from tracker.narration.voice import Narrator

_OTHER_SIDE = {"victory": "defeat", "draw": "draw", "defeat": "victory"}
_IF_A_SLIP = "If that is a slip: tracker undo"


def _one_fight(before: State, ours: Action, theirs: Action) -> bool:
    same_day = (ours.when.session, ours.when.date) == (theirs.when.session, theirs.when.date)
    if ours.ship == theirs.ship or not (theirs.open or same_day):
        return False
    if ours.enemy or theirs.enemy:
        return ours.enemy == theirs.ship or theirs.enemy == ours.ship
    return any(
        {latest.attacker, latest.defender} == {ours.ship, theirs.ship}
        and latest.when.session == ours.when.session
        for latest in before.select(Boarding, 1)
    )


def _clashes(voice: Narrator, before: State, ours: Action) -> Iterator[str]:
    # The other side's action is still open, or else was one of the last two.
    recent = [action.id for action in before.select(Action, 2)]
    for id in dict.fromkeys((*before[BOOK].actions, *recent)):
        theirs: Action = before[id]
        clash = theirs.outcome and _OTHER_SIDE[theirs.outcome] != ours.outcome
        if clash and _one_fight(before, ours, theirs):
            yield (
                f"Warning: {voice.name(ours.ship)} has a {ours.outcome}, but the other side, "
                f"{voice.name(theirs.ship)}, has a {theirs.outcome} in action {public(id)}. "
                f"{_IF_A_SLIP}"
            )


def doubts(voice: Narrator, before: State, events: Iterable[Event]) -> Iterator[str]:
    """The voice has the books after the entry."""
    last_date = before[BOOK].date
    for event in events:
        match event:
            case SessionStarted(number, _, date) if date and last_date and date < last_date:
                yield (
                    f"Warning: session {number} is dated {date}, before the last date in the log, "
                    f"{last_date}. {_IF_A_SLIP}"
                )
            case OutcomeKnown(action, boarding=None):
                yield from _clashes(voice, before, voice.state[action])
