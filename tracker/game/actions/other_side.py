"""Noticing when the two sides of one fight have been given outcomes that do not agree."""

from collections.abc import Iterator

from tracker.game.actions.records import OPEN_ACTIONS, Action
from tracker.game.boardings.records import Boarding
from tracker.history.state import State

_OTHER_SIDE = {"victory": "defeat", "draw": "draw", "defeat": "victory"}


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


def clashing_outcomes(before: State, ours: Action) -> Iterator[Action]:
    # The other side's action is still open, or else was one of the last two.
    latest = [action.id for action in before.select(Action, 2)]
    for theirs in before.each(dict.fromkeys((*OPEN_ACTIONS.ids(before), *latest))):
        clash = theirs.outcome and _OTHER_SIDE[theirs.outcome] != ours.outcome
        if clash and _one_fight(before, ours, theirs):
            yield theirs
