"""Which roll `board run` and `action run` make next."""

from collections.abc import Iterator
from itertools import repeat
from random import Random

from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.engine.runner import Order
from tracker.errors import Refusal
from tracker.game.actions.records import OPEN_ACTIONS, Action, Part
from tracker.game.agenda import Task, tasks_due
from tracker.game.boardings.commands import BoardRoll
from tracker.game.boardings.records import Round
from tracker.presentation.suggestions import Blank, suggest, tip
from tracker.rules.rulebook import OUTCOMES

Seeds = Iterator[int | None]


def seeds_from(seed: int | None) -> Seeds:
    """A seed for each entry of a run. With None, each entry draws its own."""
    if seed is None:
        return repeat(None)
    source = Random(seed)
    return iter(lambda: source.getrandbits(62), None)


def fight_goes_on(narrator: Narrator, entry: int) -> bool:
    """Whether another round is due in the boarding whose latest round is this entry."""
    boarding = narrator.state[Round.id_for(str(entry))].boarding
    tasks = tasks_due(narrator, latest_deeds=1, touching={boarding})
    return any(task.step == "round" for task in tasks)


def belongs_to_an_action(task: Task) -> bool:
    return isinstance(task.subject, Action | Part)


def _action_tasks(narrator: Narrator) -> list[Task]:
    return [task for task in tasks_due(narrator, latest_deeds=1) if belongs_to_an_action(task)]


def check_an_action_can_run(narrator: Narrator, can_ask: bool) -> None:
    """`can_ask` says that someone is there to give an outcome."""
    if not OPEN_ACTIONS.ids(narrator.state):
        raise Refusal("No action is open.", tip("To start one", "action start", Blank("SHIP")))
    tasks = _action_tasks(narrator)
    if not tasks:
        first = suggest("board run")
    elif not can_ask and all(task.step == "outcome" for task in tasks):
        first = suggest("action outcome", Blank("|".join(OUTCOMES)))
    else:
        return
    raise Refusal("Nothing can be rolled until the outcome is known.", first=(first,))


def round_due(narrator: Narrator, order: Order) -> Task | None:
    """The task that a `board roll` would settle."""
    command = BoardRoll.read(Resolver(narrator.state), order.args)
    tasks = tasks_due(narrator, latest_deeds=1, touching={command.boarding})
    return next((task for task in tasks if task.step == "round"), None)


def next_roll(narrator: Narrator, seeds: Seeds) -> tuple[Task, Order] | None:
    """The first injury or event roll that is due in any action."""
    for task in _action_tasks(narrator):
        if isinstance(task.subject, Part) and task.step in ("injury", "event"):
            args = {"character": narrator.name(task.subject.person)}
            return task, Order(task.suggestion.command, args, next(seeds))
    return None
