"""A round of a boarding: each side's dice, then the loser's choice."""

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.game.agenda import Task
from tracker.game.boardings.records import Boarding
from tracker.guide.flow import FOR_COMMAND, FOR_STEP, Flow

_EVERYTHING = ("attacker", "defender", "lose")


@FOR_STEP.register("round")
def round_due(narrator: Narrator, task: Task) -> Flow:
    assert isinstance(task.subject, Boarding)
    args = {"ship": narrator.name(task.subject.attacker)}
    return Flow("board roll", args, ask_for=_EVERYTHING, heading=task.what)


@FOR_COMMAND.register("board roll")
def round_typed(narrator: Narrator, args: Args) -> Flow:
    """Whoever typed one side's dice has the other's on the table too."""
    typed = args.get("attacker") or args.get("defender")
    return Flow("board roll", args, ask_for=_EVERYTHING if typed else ("lose",))
