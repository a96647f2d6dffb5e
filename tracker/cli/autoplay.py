"""`board run` and `action run`: an entry for each round, roll or result."""

from collections.abc import Iterator
from itertools import repeat
from random import Random

from tracker.cli.entering import fill_in
from tracker.cli.forms import form_for
from tracker.cli.output import Json
from tracker.cli.render import entries
from tracker.cli.terminal import Terminal
from tracker.errors import Refusal
from tracker.history.places import public
from tracker.suggestions import Blank, suggest


def _seeds(seed: int | None) -> Iterator[int | None]:
    source = Random(seed)
    return repeat(None) if seed is None else iter(lambda: source.getrandbits(62), None)


def _report(terminal: Terminal, results: list[Json], upcoming: list[Json]) -> None:
    if terminal.json:
        terminal.out.json(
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
        entries.recorded(terminal.out, result)
    if not terminal.guided:
        entries.upcoming(terminal.out, upcoming)


def fight_out(terminal: Terminal, ship: str | None, seed: int | None) -> None:
    campaign, results = terminal.campaign, []
    with campaign.batch():
        for each in _seeds(seed):
            results.append(result := campaign.record("board roll", ship=ship, seed=each))
            fight = public(result["events"][0]["boarding"])
            if not any(t["step"] == "round" and t["boarding"] == fight for t in result["next"]):
                break
    _report(terminal, results, results[-1]["next"])


def _due(terminal: Terminal) -> list[Json]:
    return [task for task in terminal.campaign.ask("agenda", recent=1) if "action" in task]


def roll_out(terminal: Terminal, seed: int | None) -> None:
    campaign, seeds = terminal.campaign, _seeds(seed)
    actions = campaign.ask("status", recent=1)["actions"]
    if not actions:
        raise Refusal("No action is open.", "To start one: tracker action start SHIP")
    due = _due(terminal)
    if not due or (not terminal.interactive and all(task["step"] == "outcome" for task in due)):
        first = (
            suggest("action outcome", Blank("victory|draw|defeat")) if due else suggest("board run")
        )
        raise Refusal("Nothing can be rolled until the outcome is known.", first=(first,))
    terminal.piecemeal = terminal.interactive  # then each result is asked for, and written apart
    while True:
        results = []
        with campaign.batch():
            while rolls := [task for task in _due(terminal) if task["step"] in ("injury", "event")]:
                step, who = rolls[0]["step"], rolls[0]["character"]
                results.append(campaign.record(f"action {step}", character=who, seed=next(seeds)))
        if not (terminal.interactive and (due := _due(terminal))) or terminal.guided:
            ours = {action["id"] for action in actions}
            tasks = campaign.ask("agenda", recent=20)
            return _report(
                terminal, results, [t for t in tasks if t.get("action") in ours or "deed" in t]
            )
        _report(terminal, results, [])
        entries.recorded(terminal.out, fill_in(terminal, form_for(due[0])))
