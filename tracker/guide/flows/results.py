"""The result of a special event, and what came with it: a feat, a foe, a ransom, a wound."""

from collections.abc import Iterator

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.game.actions.records import Part
from tracker.game.agenda import Task, possible_results
from tracker.guide.flow import FOR_STEP, Flow
from tracker.guide.questions import Answers, Ask, pick


@FOR_STEP.register("resolve")
class Result(Flow):
    def __init__(self, narrator: Narrator, task: Task) -> None:
        part = task.subject
        assert isinstance(part, Part)
        self.name = narrator.name(part.person)
        self.event = narrator.rules.events[str(part.event)]
        self.results = tuple(possible_results(narrator, part))
        args = {"character": self.name}
        super().__init__("action resolve", args, character=part.person, heading=task.what)

    def _in_turn(self, answers: Answers) -> Iterator[Ask]:
        yield Ask("result", f"The result for {self.name}", "choice", self.results)
        if self.event.feats:
            yield Ask("feat", "Which feat", "choice", tuple(self.event.feats), blank="skips")
        if "subdued" in self.results:
            yield Ask("foe", "The officer's name", "text", blank="skips")
        result = pick(answers["result"], self.results)
        if result in ("captured", "subdued") or (result == "lost" and self.event.capture_if_lost):
            yield Ask("ransom", "Ransom demanded", "amount", blank="for none")
        yield Ask("damage", f"Damage that {self.name} took", "number", blank="for none")
        if answers["damage"] not in ("", "0"):
            yield Ask("location", "Where", "text", blank="skips")

    def questions(self, answers: Answers) -> list[Ask]:
        for ask in self._in_turn(answers):
            if ask.key not in answers:
                return [ask._replace(character=self.character)]
        return []

    def entry(self, answers: Answers) -> tuple[str, Args]:
        choices = {"result": self.results, "feat": self.event.feats}
        given = {key: pick(text, choices.get(key, ())) for key, text in answers.items() if text}
        return self.command, self.args | given
