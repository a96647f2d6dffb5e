"""Making sure that a ransom is meant to be settled for less than was demanded."""

from collections.abc import Sequence

from tracker.engine.commands import Args
from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.game.captivity.events import RansomPaid
from tracker.guide.flow import FOR_COMMAND, CalledOff, Flow
from tracker.guide.questions import Answers, Ask


@FOR_COMMAND.register("ransom pay")
class Ransom(Flow):
    def __init__(self, narrator: Narrator, args: Args) -> None:
        super().__init__("ransom pay", args)
        self.narrator = narrator

    def entry(self, answers: Answers) -> tuple[str, Args] | None:
        others = dict(answers)
        if others.pop("settle", "yes").lower() not in ("y", "yes"):
            raise CalledOff("The ransom was not paid.", "Leave out the AMOUNT to pay it in full.")
        return super().entry(others)

    def confirmations(self, answers: Answers, events: Sequence[Event]) -> list[Ask]:
        paid = next(event for event in events if isinstance(event, RansomPaid))
        demanded, money = paid.unmet_demand(self.narrator.state), self.narrator.money
        if not demanded or "settle" in answers:
            return []
        prompt = f"Let {money(paid.amount)} settle the {money(demanded)} demanded"
        return [Ask("settle", prompt, "choice", ("yes", "no"), blank="for no")]
