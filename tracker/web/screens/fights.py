"""A boarding as a screen shows it: two ships, their dice and the odds."""

from typing import NamedTuple

from tracker.errors import Refusal
from tracker.game.boardings.queries import BoardingJson, BoardOddsJson
from tracker.game.ships.queries import ShipJson
from tracker.services.guide import TaskReport
from tracker.web.server.request_context import RequestContext


class Fight(NamedTuple):
    boarding: BoardingJson
    ships: dict[str, ShipJson]  # by role: attacker, defender
    odds: BoardOddsJson | None
    task: TaskReport | None  # its next round, or the wait for the next turn


def _odds(request: RequestContext, boarding: BoardingJson) -> BoardOddsJson | None:
    if boarding["result"] != "open":
        return None
    try:
        odds: BoardOddsJson = request.ask(
            "odds board", attacker=boarding["attacker"], defender=boarding["defender"]
        )
    except Refusal:  # too many dice to count
        return None
    return odds


def fight(request: RequestContext, boarding: BoardingJson, tasks: list[TaskReport]) -> Fight:
    names = {"attacker": boarding["attacker"], "defender": boarding["defender"]}
    ships = {role: request.ask("ship show", ship=name, recent=0) for role, name in names.items()}
    id = f"boarding:{boarding['id']}"
    task = next((task for task in tasks if task.agenda and task.agenda.subject.id == id), None)
    return Fight(boarding, ships, _odds(request, boarding), task)
