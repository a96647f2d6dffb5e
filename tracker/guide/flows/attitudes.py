"""Each character's attitude, before an action starts. The players may answer in any order."""

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.game.actions.party import default_party
from tracker.game.people.records import Person
from tracker.guide.flow import FOR_TABLE, Flow
from tracker.guide.questions import Answers, Ask, pick
from tracker.rules.rulebook import ATTITUDES


class Attitudes(Flow):
    """A question's key is its character's id, so an answer outlasts a change of name."""

    def __init__(self, args: Args, party: list[Person]) -> None:
        super().__init__("action start", args)
        self.party = party

    def questions(self, answers: Answers) -> list[Ask]:
        return [
            Ask(one.id, f"{one.name} is", "choice", ATTITUDES, "for average", character=one.id)
            for one in self.party
            if one.id not in answers
        ]

    def entry(self, answers: Answers) -> tuple[str, Args]:
        party = [f"{one.name}:{pick(answers.get(one.id, ''), ATTITUDES)}" for one in self.party]
        return self.command, self.args | {"party": party}


@FOR_TABLE.register("action start")
def attitudes(narrator: Narrator, args: Args) -> Flow | None:
    if not args.get("ship") or any(args.get(name) for name in ("heroic", "cowardly", "party")):
        return None
    return Attitudes(args, default_party(Resolver(narrator.state), args["ship"]))
