"""What each seat may see and do. This is the one place that decides, and its default is no.

A page names its seats where it is declared. What is in an answer is `Campaign.ask`'s to decide,
from the seat's `seen_by`.
"""

from tracker.web.server.problems import Forbidden
from tracker.web.server.routing import Page
from tracker.web.server.seats import Seat

# Anything that is not listed, such as whatever is added next, is the game master's alone.
_OPEN_QUERIES: frozenset[str] = frozenset()
_PLAYERS_ROLLS = frozenset({"action injury", "action event"})


def not_theirs(seat: Seat) -> Forbidden:
    if seat.kind == "table":
        return Forbidden("The table's screen only shows what everyone may see.")
    return Forbidden("That is not yours to do.", "Ask the game master.")


def not_their_seat() -> Forbidden:
    return Forbidden("That page is another seat's.", "Open that seat's own link first.")


def require_gm(seat: Seat) -> None:
    if seat.kind != "gm":
        raise not_theirs(seat)


def may_open(seat: Seat, page: Page) -> bool:
    return seat.kind in page.seats


def may_upload(seat: Seat) -> bool:
    return seat.kind == "gm"


def may_ask(seat: Seat, query: str) -> bool:
    return seat.kind == "gm" or query in _OPEN_QUERIES


def may_roll(seat: Seat, command: str) -> bool:
    """Whether a player may send this command's dice, when they are due."""
    return seat.kind == "player" and command in _PLAYERS_ROLLS
