"""An action once it has started: its outcome, each character's rolls, and their results."""

from collections.abc import Iterator

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.game.actions.records import Action, Part
from tracker.game.agenda import Task, possible_results
from tracker.guide.flow import FOR_COMMAND, FOR_STEP, Flow
from tracker.guide.questions import Answers, Ask, pick
from tracker.rules.rulebook import OUTCOMES

_WOUND_DICE = ("damage", "location")


@FOR_STEP.register("outcome")
class Outcome(Flow):
    """How an action went, when no boarding decides it."""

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


class _CharactersRoll(Flow):
    """For injury or for an event, with the dice that a wound then takes."""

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


@FOR_STEP.register("resolve")
class Result(Flow):
    """Of a special event, with what came of it: a feat, a foe, a ransom, a wound."""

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
