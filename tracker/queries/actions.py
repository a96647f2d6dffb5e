"""Actions, character by character."""

from typing import TypedDict

from tracker.engine.inputs import argument
from tracker.engine.kinds import ByNumber
from tracker.errors import Refusal
from tracker.game.actions.course import TO_START_ONE
from tracker.game.actions.records import Action, Part, TableRoll
from tracker.game.actions.rolls import roll_sum
from tracker.history.places import Key, public
from tracker.queries.declaring import query
from tracker.queries.view import Dated, View, dated, number


class RollJson(TypedDict):
    dice: list[int]
    modifier: int
    total: int
    kind: str
    typed: bool
    sum: str


class InjuryJson(RollJson):
    damage: int


class SpecialEventJson(RollJson):
    result: str | None
    foe: str | None
    feat: str | None


class PartJson(TypedDict):
    name: str
    attitude: str
    duty: str
    due: str | None
    lapsed: bool
    injuries: list[InjuryJson]
    event: SpecialEventJson | None


class ActionHead(Dated):
    id: Key
    ship: str
    enemy: str | None
    outcome: str | None
    boarding: Key | None
    open: bool


class ActionJson(ActionHead):
    party: list[PartJson]


def _roll(roll: TableRoll) -> RollJson:
    return {
        "dice": list(roll.dice),
        "modifier": sum(modifier.value for modifier in roll.modifiers),
        "total": roll.total,
        "kind": roll.row,
        "typed": roll.typed,
        "sum": roll_sum(roll),
    }


def part_json(view: View, part: Part) -> PartJson:
    event: SpecialEventJson | None = None
    if part.event_roll:
        event = {
            **_roll(part.event_roll),
            "result": part.result,
            "foe": part.foe,
            "feat": part.feat,
        }
    return {
        "name": view.narrator.name(part.person),
        "attitude": part.attitude,
        "duty": part.duty,
        "due": part.due(view.state[part.action]),
        "lapsed": part.lapsed,
        "injuries": [{**_roll(injury.roll), "damage": injury.damage} for injury in part.injuries],
        "event": event,
    }


def action_head(view: View, action: Action) -> ActionHead:
    return {
        "id": public(action.id),
        **dated(action.when),
        "ship": view.narrator.name(action.ship),
        "enemy": view.narrator.optional(action.enemy),
        "outcome": action.outcome,
        "boarding": number(action.boarding),
        "open": action.open,
    }


def action_json(view: View, action: Action) -> ActionJson:
    party = [part_json(view, part) for part in view.state.each(action.parts)]
    return {**action_head(view, action), "party": party}


@query(
    "action show",
    "action show",
    "action show 14",
    inputs=(argument("action", ByNumber(Action), "Default: the latest.", required=False),),
)
def action(view: View, action: object = None) -> ActionJson:
    """An action, character by character."""
    if action is not None:
        return action_json(view, view.resolver.numbered(action, Action))
    if latest := view.state.select(Action, 1):
        return action_json(view, latest[0])
    raise Refusal("There has been no action yet.", TO_START_ONE)


@query("action list", "action list")
def actions(view: View) -> list[ActionJson]:
    """List the actions."""
    return [action_json(view, each) for each in view.state.select(Action)]
