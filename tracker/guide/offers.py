"""Prizes to sell or divide. The table may take an offer up, but owes the log nothing."""

from tracker.engine.narrator import Narrator
from tracker.game.prizes.records import Prize
from tracker.guide.flows.prizes import Proceeds, Sale
from tracker.guide.tasks import Due
from tracker.history.places import number_of
from tracker.history.state import Id

_MOST_OFFERED = 3
_OFFER = "offer "  # begins an offer's id


def _offer(narrator: Narrator, prize: Prize) -> Due | None:
    """Its id changes only when she is sold or divided, so one that was put off stays put off."""
    ship = narrator.state.find(prize.ship)
    if not prize.pending or narrator.state[prize.captor].sold:
        return None
    if ship and ship.in_play and ship.prize == prize.id:
        return Due(f"{_OFFER}{prize.id} sale", Sale(narrator, prize))
    if prize.waiting:
        id = f"{_OFFER}{prize.id} division {len(prize.divisions) + 1}"
        return Due(id, Proceeds(narrator, prize))
    return None


def all_offers(narrator: Narrator, since: int) -> list[Due]:
    """The latest prizes with money waiting, then the ships captured after entry `since`.

    An earlier capture is offered only if somebody has since done something about her, as by selling
    her. Otherwise a campaign that never divides by prize would be asked about every one.
    """

    def is_new(prize: Prize) -> bool:
        return number_of(prize.entry.partition(".")[0]) > since

    waiting = narrator.state.select(Prize, _MOST_OFFERED, waiting=True)
    latest = narrator.state.select(Prize, _MOST_OFFERED, pending=True)
    prizes = [prize for prize in waiting if prize.entries or not prize.ship or is_new(prize)]
    prizes += [prize for prize in latest if is_new(prize) and not prize.waiting]
    return [offer for prize in prizes if (offer := _offer(narrator, prize))]


def find_offer(narrator: Narrator, id: str) -> Due | None:
    """The offer with this id, if it still stands."""
    if not id.startswith(f"{_OFFER}{Prize.prefix}:"):
        return None
    prize = narrator.state.find(Id[Prize](id.split()[1]))
    offer = _offer(narrator, prize) if prize else None
    return offer if offer and offer.id == id else None
