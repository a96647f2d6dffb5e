"""How an action went, when no boarding decides it."""

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.game.actions.records import Action
from tracker.game.agenda import Task
from tracker.guide.flow import FOR_STEP, Flow
from tracker.guide.questions import Answers, Ask, pick
from tracker.rules.rulebook import OUTCOMES


@FOR_STEP.register("outcome")
class Outcome(Flow):
    def __init__(self, narrator: Narrator, task: Task) -> None:
        assert isinstance(task.subject, Action)
        self.ship = narrator.name(task.subject.ship)
        super().__init__("action outcome", {"ship": self.ship})

    def questions(self, answers: Answers) -> list[Ask]:
        if "outcome" in answers:
            return []
        return [Ask("outcome", f"How did it go for {self.ship}", "choice", OUTCOMES)]

    def entry(self, answers: Answers) -> tuple[str, Args]:
        return self.command, self.args | {key: pick(answers[key], OUTCOMES) for key in answers}
