"""`board run` and `action run`: an entry for each round, roll or result."""

from collections.abc import Iterator
from itertools import repeat
from random import Random

from tracker.cli.entering import fill_in
from tracker.cli.forms import form_for
from tracker.cli.output import Json
from tracker.cli.render import entries
from tracker.cli.table import Table
from tracker.errors import Refusal
from tracker.history.places import public


def _seeds(seed: int | None) -> Iterator[int | None]:
    source = Random(seed)
    return repeat(None) if seed is None else iter(lambda: source.getrandbits(62), None)


def _report(table: Table, results: list[Json], upcoming: list[Json]) -> None:
    if table.json:
        table.out.json(
            {
                "entry": results[-1]["entry"] if results else None,
                "entries": [result["entry"] for result in results],
                "events": [event for result in results for event in result["events"]],
                "lines": [line for result in results for line in result["lines"]],
                "next": upcoming,
            }
        )
        return
    for result in results:
        entries.recorded(table.out, result)
    if not table.guided:
        entries.upcoming(table.out, upcoming)


def fight_out(table: Table, ship: str | None, seed: int | None) -> None:
    campaign, results = table.campaign, []
    with campaign.batch():
        for each in _seeds(seed):
            results.append(result := campaign.record("board roll", ship=ship, seed=each))
            fight = public(result["events"][0]["boarding"])
            if not any(t["step"] == "round" and t["boarding"] == fight for t in result["next"]):
                break
    _report(table, results, results[-1]["next"])


def _due(table: Table) -> list[Json]:
    return [task for task in table.campaign.ask("agenda", recent=1) if "action" in task]


def roll_out(table: Table, seed: int | None) -> None:
    campaign, seeds = table.campaign, _seeds(seed)
    actions = campaign.ask("status", recent=1)["actions"]
    if not actions:
        raise Refusal("No action is open.", "To start one: tracker action start SHIP")
    due = _due(table)
    if not due or (not table.interactive and all(task["step"] == "outcome" for task in due)):
        first = "action outcome victory|draw|defeat" if due else "board run"
        raise Refusal("Nothing can be rolled until the outcome is known.", first=(first,))
    table.piecemeal = table.interactive  # then each result is asked for, and written apart
    while True:
        results = []
        with campaign.batch():
            while rolls := [task for task in _due(table) if task["step"] in ("injury", "event")]:
                step, who = rolls[0]["step"], rolls[0]["character"]
                results.append(campaign.record(f"action {step}", character=who, seed=next(seeds)))
        if not (table.interactive and (due := _due(table))) or table.guided:
            ours = {action["id"] for action in actions}
            tasks = campaign.ask("agenda", recent=20)
            return _report(
                table, results, [t for t in tasks if t.get("action") in ours or "deed" in t]
            )
        _report(table, results, [])
        entries.recorded(table.out, fill_in(table, form_for(due[0])))
