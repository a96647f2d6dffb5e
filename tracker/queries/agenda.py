"""What is due, as JSON."""

from collections.abc import Container
from typing import NotRequired, TypedDict

from tracker.engine.inputs import EVERYONE
from tracker.game.actions.records import Action, Part
from tracker.game.agenda import Task, possible_results, tasks_due
from tracker.game.boardings.records import Boarding
from tracker.game.money.records import Deed
from tracker.history.places import Key, public
from tracker.presentation.messages import Message
from tracker.queries.declaring import query
from tracker.queries.view import View


class TaskJson(TypedDict):
    step: str
    what: str
    command: str
    ship: NotRequired[str]
    boarding: NotRequired[Key]
    round: NotRequired[int]
    action: NotRequired[Key]
    character: NotRequired[str]
    rolls: NotRequired[int]  # made so far, with any result
    results: NotRequired[list[str]]
    feats: NotRequired[list[str]]
    capture_if_lost: NotRequired[bool]
    deed: NotRequired[Key]


def task_json(view: View, task: Task) -> TaskJson:
    name = view.narrator.name
    told: TaskJson = {"step": task.step, "what": task.what, "command": Message(task.suggestion)}
    match task.subject:
        case Boarding() as fight:
            told["boarding"], told["ship"] = public(fight.id), name(fight.attacker)
            told["round"] = fight.rounds + 1
        case Action() as action:
            told["action"], told["ship"] = public(action.id), name(action.ship)
        case Part() as part:
            told["action"], told["ship"] = public(part.action), name(view.state[part.action].ship)
            told["character"] = name(part.person)
            if task.step == "resolve":
                event = view.rules.events[str(part.event)]
                told["results"] = possible_results(view.narrator, part)
                told["feats"], told["capture_if_lost"] = list(event.feats), event.capture_if_lost
            else:
                told["rolls"] = len(part.entries)
        case Deed() as deed:
            told["character"], told["deed"] = name(deed.person), public(deed.id)
    return told


def tasks_touching(view: View, ids: Container[str] | None) -> list[TaskJson]:
    return [task_json(view, task) for task in tasks_due(view.narrator, view.recent or 0, ids)]


@query("agenda", open_to=EVERYONE)
def agenda(view: View) -> list[TaskJson]:
    """What can be typed next."""
    return tasks_touching(view, None)
