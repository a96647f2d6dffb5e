"""A character's roll for injury or for an event, and the dice that a wound then takes."""

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.game.actions.records import Part
from tracker.game.agenda import Task
from tracker.guide.flow import FOR_COMMAND, FOR_STEP, Flow

_WOUND_DICE = ("damage", "location")


class _CharactersRoll(Flow):
    players_answer = True


@FOR_STEP.register("injury", "event")
def roll_due(narrator: Narrator, task: Task) -> Flow:
    assert isinstance(task.subject, Part)
    person = task.subject.person
    return _CharactersRoll(
        task.suggestion.command,
        {"character": narrator.name(person)},
        ask_for=(task.step, *_WOUND_DICE),
        character=person,
    )


@FOR_COMMAND.register("action injury")
def injury_typed(narrator: Narrator, args: Args) -> Flow:
    """Whoever typed the injury roll has the wound's dice on the table too."""
    typed = args.get("dice") or args.get("total")
    return Flow("action injury", args, ask_for=_WOUND_DICE if typed else ())
