"""A boarding as a screen shows it: two ships, their dice and the odds."""

from typing import NamedTuple

from tracker.errors import Refusal
from tracker.guiding import Progress
from tracker.queries.boardings import BoardingJson
from tracker.queries.odds import BoardOddsJson
from tracker.queries.ships import ShipJson
from tracker.web.server.visit import Visit


class Fight(NamedTuple):
    boarding: BoardingJson
    ships: dict[str, ShipJson]  # by role: attacker, defender
    odds: BoardOddsJson | None
    task: Progress | None  # its next round, or the wait for the next turn


def _odds(visit: Visit, boarding: BoardingJson) -> BoardOddsJson | None:
    if boarding["result"] != "open":
        return None
    try:
        odds: BoardOddsJson = visit.ask(
            "odds board", attacker=boarding["attacker"], defender=boarding["defender"]
        )
    except Refusal:  # too many dice to count
        return None
    return odds


def fight(visit: Visit, boarding: BoardingJson, tasks: list[Progress]) -> Fight:
    names = {"attacker": boarding["attacker"], "defender": boarding["defender"]}
    ships = {role: visit.ask("ship show", ship=name, recent=0) for role, name in names.items()}
    id = f"boarding:{boarding['id']}"
    task = next((task for task in tasks if task.agenda and task.agenda.subject.id == id), None)
    return Fight(boarding, ships, _odds(visit, boarding), task)
