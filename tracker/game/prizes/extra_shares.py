"""Which unpaid extra shares a division pays."""

from tracker.game.ids import DeedId, PrizeId
from tracker.game.money.records import Award
from tracker.game.people.records import Person
from tracker.game.prizes.muster import captures_of
from tracker.game.prizes.records import Prize
from tracker.history.state import State


def prize_fought_for(state: State, deed: DeedId | None) -> Prize | None:
    """The capture that a deed's action led to: by its boarding, or else on the same night."""
    if not deed:
        return None
    action = state[state[state[deed].part].action]
    for prize in captures_of(state, state[action.enemy]) if action.enemy else ():
        if action.boarding and prize.boarding:
            if action.boarding == prize.boarding:
                return prize
        elif action.ship in prize.ships and action.when.session == prize.when.session:
            return prize
    return None


def kept_for_another(state: State, deed: DeedId | None, dividing: PrizeId | None) -> Prize | None:
    """The other prize, still to be divided, out of which this deed should be paid."""
    prize = prize_fought_for(state, deed) if dividing else None
    return prize if prize and prize.id != dividing and prize.waiting else None


def extras_due(state: State, person: Person, dividing: PrizeId | None) -> list[Award]:
    unpaid = state.each(person.unpaid)
    return [award for award in unpaid if not kept_for_another(state, award.deed, dividing)]
