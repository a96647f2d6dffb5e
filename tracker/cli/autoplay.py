"""`board run` and `action run`: an entry for each round, roll or result."""

from tracker.cli.entering import ask_until_done
from tracker.cli.render import entries
from tracker.cli.terminal import Terminal
from tracker.guide.autoplay import belongs_to_an_action, seeds_from
from tracker.queries.agenda import TaskJson
from tracker.services.recording import RecordedJson


def _report(terminal: Terminal, results: list[RecordedJson], upcoming: list[TaskJson]) -> None:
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
    results = terminal.campaign.guide.fight_out(ship, seeds_from(seed))
    _report(terminal, results, results[-1]["next"])


def _task_to_ask(terminal: Terminal) -> str | None:
    """An outcome or a result. Guided play asks for these itself, once the run is over."""
    if terminal.interactive and not terminal.guided:
        for task in terminal.campaign.guide.due():
            if task.agenda and belongs_to_an_action(task.agenda):
                return task.id
    return None


def roll_out(terminal: Terminal, seed: int | None) -> None:
    campaign, seeds = terminal.campaign, seeds_from(seed)
    guide = campaign.guide
    guide.check_an_action_can_run(can_ask=terminal.interactive)
    actions = {action["id"] for action in campaign.ask("status", recent=1)["actions"]}
    terminal.piecemeal = terminal.interactive  # then each result is asked for, and written apart
    results = guide.roll_out(seeds)
    while task := _task_to_ask(terminal):
        _report(terminal, results, [])
        if answered := ask_until_done(terminal, guide.resume(task)).recorded:
            entries.recorded(terminal.out, answered)
        results = guide.roll_out(seeds)
    tasks = campaign.ask("agenda", recent=20)
    _report(terminal, results, [t for t in tasks if t.get("action") in actions or "deed" in t])
