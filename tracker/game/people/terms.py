"""A character's own terms with the company: their shares, and their heir."""

from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.kinds import OrNone, StandingShares
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.errors import Refusal
from tracker.game.ids import HolderId, PersonId
from tracker.game.money.inputs import WHO, usable
from tracker.game.people.heirs import ESTATES, line_of_heirs
from tracker.history.state import State
from tracker.rules.terms import share_words

OWN_SHARES, HEIR = OrNone(StandingShares()), OrNone(WHO)


class SharesAgreed(Event, frozen=True, tag="shares_agreed.v1"):
    person: PersonId
    shares: str | None

    def evolve(self, state: State) -> None:
        state[self.person] = replace(state[self.person], own_shares=self.shares)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.person)
        if self.shares is None:
            return f"{name} has the shares of their rank."
        return f"{name} has {share_words(self.shares)}, whatever their rank."


class HeirNamed(Event, frozen=True, tag="heir_named.v1"):
    person: PersonId
    heir: HolderId | None

    def evolve(self, state: State) -> None:
        person = state[self.person]
        state[person.id] = replace(person, heir=self.heir)
        if person.dead and person.id not in ESTATES.ids(state):
            ESTATES.add(state, person.id)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.person)
        return (
            f"{name}'s heir is {narrator.name(self.heir)}." if self.heir else f"{name} has no heir."
        )


def _refuse_loop(ctx: Context, id: PersonId, heir: HolderId) -> None:
    names = [ctx.name(id)]
    for each in line_of_heirs(ctx.state, heir):
        names.append(each.name)
        if each.id == id:
            if len(names) > 12:
                names[6:-5] = ["..."]
            raise Refusal(
                f"The line of heirs would go round in a loop: {' -> '.join(names)}.",
                "Name another heir.",
            )


def agree_terms(ctx: Context, id: PersonId, shares: str | None, heir: HolderId | None) -> None:
    """What is None stays as it is, and what is empty is cleared."""
    if shares is not None:
        ctx.emit(SharesAgreed(id, shares or None))
    if heir:
        _refuse_loop(ctx, id, usable(ctx, heir).id)
    if heir is not None:
        ctx.emit(HeirNamed(id, heir or None))
