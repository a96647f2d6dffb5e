"""What a character's rolls and result share: each is a step, and must be the one that is due."""

from typing import ClassVar, NamedTuple

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.actions.course import TO_START_ONE, under_way
from tracker.game.actions.records import Action, Part, part_id
from tracker.game.ids import ActionId, PersonId
from tracker.game.people.records import Person
from tracker.presentation.suggestions import Blank, suggest, tip


class Involved(NamedTuple):
    action: Action
    part: Part
    person: Person


class ActionStep(Command, frozen=True):
    character: PersonId
    action: ActionId

    step: ClassVar[str]  # as `Part.due` names it

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        person = resolver.named(args["character"], Person)
        if not person.action:
            raise Refusal(
                f"{person.name} is in no open action, so has nothing to roll.", TO_START_ONE
            )
        return {"action": person.action}

    def when_due(self, ctx: Context) -> Involved:
        """The records involved, or a refusal that says what is due instead."""
        action, person = under_way(ctx, self.action), ctx.get(self.character)
        part = ctx.state.find(part_id(action.id, person.id))
        if not part:
            raise Refusal(f"{person.name} is not in the party.")
        due = part.due(action)
        if due == self.step:
            return Involved(action, part, person)
        if due is None:
            why = "'s rolls have lapsed" if part.lapsed else " has nothing left to roll"
            raise Refusal(f"{person.name}{why}.", tip("To see what is due", "action show"))
        if due == "outcome":
            ship = ctx.state[action.ship]
            if ship.boarding:
                first = suggest("board run", ship.name)
            else:
                first = suggest("action outcome", Blank("<outcome>"), ship=ship.name)
            raise Refusal("The outcome of the action is not known yet.", first=[first])
        if due == "resolve":
            what = "the result of their event"
            first = suggest("action resolve", person.name, Blank("<won|lost>"))
        else:
            what, first = f"an {due} roll", suggest(f"action {due}", person.name)
        raise Refusal(f"What {person.name} has due is {what}.", first=[first])
