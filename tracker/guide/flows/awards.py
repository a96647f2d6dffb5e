"""The offer of an extra share or a bonus for a deed."""

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.game.agenda import Task
from tracker.game.money.records import Deed
from tracker.guide.flow import FOR_STEP, Flow
from tracker.guide.questions import Answers, Ask, pick
from tracker.history.places import public

_KINDS = ("share", "bonus")


@FOR_STEP.register("award")
class Award(Flow):
    """It takes `share`, `share 1/2`, `50`, `bonus 50`, or `bonus` and then the amount."""

    def __init__(self, narrator: Narrator, task: Task) -> None:
        deed = task.subject
        assert isinstance(deed, Deed)
        args = {"character": narrator.name(deed.person), "deed": public(deed.id)}
        super().__init__("award share", args, character=deed.person, heading=task.what)

    def questions(self, answers: Answers) -> list[Ask]:
        if "award" not in answers:
            prompt = "Type share, or the amount of a bonus"
            ask = Ask("award", prompt, "amount", _KINDS, blank="decides later")
        elif pick(answers["award"], _KINDS) == "bonus" and "amount" not in answers:
            ask = Ask("amount", "How much", "amount")
        else:
            return []
        return [ask._replace(character=self.character)]

    def entry(self, answers: Answers) -> tuple[str, Args] | None:
        answer = answers.get("award", "share")
        if not answer:
            return None
        first_word, _, rest = answer.partition(" ")
        kind = pick(first_word, _KINDS)
        if kind == "share":
            return "award share", self.args | {"shares": rest or None}
        amount = (rest or answers.get("amount")) if kind == "bonus" else answer
        return "award bonus", self.args | {"amount": amount}
