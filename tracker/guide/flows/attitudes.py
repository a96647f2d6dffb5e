"""Each character's attitude, before an action starts. The players may answer in any order."""

from collections.abc import Sequence

from tracker.engine.commands import Args
from tracker.engine.events import Event
from tracker.engine.kinds import several
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.actions.commands.party import default_party
from tracker.game.actions.records import Action
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.guide.flow import FOR_TABLE, Flow
from tracker.guide.questions import Answers, Ask, pick
from tracker.history.places import number_of
from tracker.history.state import State
from tracker.rules.rulebook import ATTITUDES

ABSENT = "absent"
_CHOICES = (*ATTITUDES, ABSENT)
_YES_OR_NO = ("yes", "no")


def _choice(answer: str) -> str:
    """`a` is average; absent takes `ab`."""
    return pick(pick(answer, ATTITUDES), _CHOICES)


class Attitudes(Flow):
    """A question's key is its character's id, so an answer outlasts a change of name."""

    players_answer = hidden = outlasts_undo = True

    def __init__(self, args: Args, ship: Ship, party: list[Person]) -> None:
        super().__init__("action start", args)
        self.subject = ship.id
        self.party = party

    def done_since(self, state: State, entry: int) -> bool:
        latest = state.select(Action, 1, ship=self.subject)
        return any(number_of(action.when.entry) > entry for action in latest)

    def questions(self, answers: Answers) -> list[Ask]:
        return [
            Ask(one.id, f"{one.name} is", "choice", _CHOICES, "for average", character=one.id)
            for one in self.party
            if one.id not in answers
        ]

    def confirmations(self, answers: Answers, events: Sequence[Event]) -> list[Ask]:
        if not self.undone or pick(answers.get("again", ""), _YES_OR_NO) == "yes":
            return []
        if "again" in answers:
            raise Refusal("That is not one of the choices.", "Choose yes or no.")
        return [Ask("again", "Start the action with these attitudes", "choice", _YES_OR_NO)]

    def entry(self, answers: Answers) -> tuple[str, Args] | None:
        if pick(answers.get("again", ""), _YES_OR_NO) == "no":
            return None
        if not self.party:
            return self.command, self.args  # which says why there is none
        chosen = {one.name: _choice(answers.get(one.id, "")) for one in self.party}
        party = [f"{name}:{choice}" for name, choice in chosen.items() if choice != ABSENT]
        if not party:
            raise Refusal("Someone must take part.", "Choose an attitude, or call the action off.")
        return self.command, self.args | {"party": party, "guest": None}


@FOR_TABLE.register("action start")
def attitudes(narrator: Narrator, args: Args) -> Flow | None:
    if not args.get("ship") or any(args.get(name) for name in ("heroic", "cowardly", "party")):
        return None
    resolver = Resolver(narrator.state)
    guests = [resolver.named(name, Person) for name in several(args.get("guest"))]
    absent = [resolver.named(name, Person) for name in several(args.get("absent"))]
    if any(guest in absent for guest in guests):
        return None  # the command refuses that
    party = {one.id: one for one in (*default_party(resolver, args["ship"]), *guests)}
    present = [one for one in party.values() if one not in absent]
    return Attitudes(args, resolver.named(args["ship"], Ship), present)
