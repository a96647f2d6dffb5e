"""Death, and passing on what the dead leave."""

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.kinds import WHAT_DID_IT
from tracker.game.captivity.commands import captivity_of, set_free
from tracker.game.captivity.events import PrisonerHandedOver
from tracker.game.debts.events import DebtInherited
from tracker.game.goods.commands import hand_over_all
from tracker.game.ids import HolderId, PersonId
from tracker.game.people.events import HeirNamed, PersonKilled, PurseInherited
from tracker.game.people.inputs import THE_CHARACTER, living
from tracker.game.people.records import ESTATES, Person, living_heir


def kill(ctx: Context, person: Person, cause: str | None) -> None:
    ship = person.ship if person.ship and person.id in ctx.state[person.ship].people else None
    ctx.emit(PersonKilled(person.id, ship, cause))
    if person.captivity:
        set_free(ctx, person.id, "died")
    jailer = (living_heir(ctx.state, person) or ship) if person.prisoners else None
    for prisoner in person.prisoners:
        if jailer and jailer != prisoner:
            ctx.emit(PrisonerHandedOver(captivity_of(ctx.state, prisoner), prisoner, jailer))
        else:
            set_free(ctx, prisoner, "released")


class CharacterDie(Command, frozen=True, tag="character die"):
    """Declare a death."""

    form_title = "Declare a death"
    synonyms = ("kill", "dead")
    examples = ('character die Anne --cause "a fever"',)
    inputs = (THE_CHARACTER, WHAT_DID_IT)

    character: PersonId
    cause: str | None = None

    def decide(self, ctx: Context) -> None:
        kill(ctx, living(ctx, self.character), self.cause)


def _pass_on(ctx: Context, id: PersonId, heir: HolderId) -> None:
    person = ctx.state[id]
    if person.purse > 0:
        ctx.emit(PurseInherited(id, heir, person.purse))
    hand_over_all(ctx, id, heir, inherited=True)
    for debt in ctx.state.each(person.debts):
        cancels = heir in (debt.debtor, debt.creditor)
        ctx.emit(DebtInherited(debt.id, id, heir, debt.debtor == id, cancels))


def settle_estates(ctx: Context) -> None:
    """Look at each estate that the command touched, or at all if it named an heir."""
    estates = ESTATES.ids(ctx.state)
    if estates and not any(isinstance(event, HeirNamed) for event in ctx.events):
        estates = tuple(id for id in estates if id in ctx.state)
    known: dict[HolderId, HolderId | None] = {}
    for id in estates:
        if heir := living_heir(ctx.state, ctx.state[id], known):
            _pass_on(ctx, id, heir)
