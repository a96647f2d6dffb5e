"""Asking for what a command can do without, but should not when someone is there to say."""

from functools import partial

from tracker.engine.commands import Args, Command
from tracker.engine.narrator import Narrator
from tracker.game.catalogue import COMMANDS
from tracker.guide.flow import FOR_COMMAND, Flow
from tracker.guide.questions import Answers, Ask


class Unsaid(Flow):
    def questions(self, answers: Answers) -> list[Ask]:
        question = COMMANDS[self.command].unsaid(self.args)
        if not question or question.key in answers:
            return []
        return [Ask(question.key, question.prompt, "number")]


def _flow(command: str, _: Narrator, args: Args) -> Flow:
    return Unsaid(command, args)


for _name, _command in COMMANDS.items():
    if _command.unsaid.__code__ is not Command.unsaid.__code__:
        FOR_COMMAND.register(_name)(partial(_flow, _name))
