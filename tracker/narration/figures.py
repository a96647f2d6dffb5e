"""Where a new entry leaves things: the turn, the date, hit points.

Events hold changes, not totals, and old entries are told against today's books. So these are said
only as an entry is recorded, when the books before and after it are both at hand.
"""

from tracker.domain.captivity import RansomPaid
from tracker.domain.people import PersonPosted
from tracker.domain.records import BOOK
from tracker.domain.scene import Event
from tracker.domain.voyage import TurnPassed
from tracker.domain.wounds import DaysRested, WoundTaken
from tracker.history.state import State
from tracker.narration.voice import Narrator


def unmet_demand(before: State, event: Event) -> int | None:
    """The ransom demanded, if this event pays less."""
    if not isinstance(event, RansomPaid):
        return None
    demanded: int | None = before[event.captivity].ransom
    return demanded if demanded and event.amount < demanded else None


def with_figures(voice: Narrator, before: State, event: Event, said: str) -> str:
    """An event's sentence, with a line for its figure. The voice has the books after the entry."""
    after = voice.state
    match event:
        case TurnPassed():
            return f"{said}\nIt is turn {after[BOOK].turn}."
        case DaysRested() if after[BOOK].date:
            return f"{said}\nIt is now {after[BOOK].date}."
        case WoundTaken(person=id):
            hurt = after[id]
            return f"{said}\n{hurt.name} has {hurt.hp} of {hurt.max_hp} hit points left."
        case PersonPosted(id, ship) if before[id] and before[id].ship not in (None, ship):
            return f"{voice.name(id)} leaves {voice.name(before[id].ship)}.\n{said}"
        case RansomPaid(amount=amount) if demanded := unmet_demand(before, event):
            return f"{said}\n{voice.money(amount)} settled the {voice.money(demanded)} demanded."
    return said
