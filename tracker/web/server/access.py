"""What each seat may see and do. This is the one place that decides, and its default is no.

A page, a query or a command names its seats where it is declared. What is in an answer is
`Campaign.ask`'s to decide, from the seat's `seen_by`, and which questions are a player's own is
the guide's.
"""

from tracker.engine.inputs import EVERYONE, PLAYERS, Seats
from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.support.text import name_key
from tracker.web.server.problems import Forbidden
from tracker.web.server.routing import Page
from tracker.web.server.seats import Seat

# The guide's two routes. Every other is opened by the declaration of its query or command.
_GUIDE: dict[tuple[str, str], Seats] = {("GET", "due"): EVERYONE, ("POST", "answer"): PLAYERS}


def not_theirs(seat: Seat) -> Forbidden:
    if seat.kind == "table":
        return Forbidden("The table's screen only shows what everyone may see.")
    return Forbidden("That is not yours to do.", "Ask the game master.")


def not_their_seat() -> Forbidden:
    return Forbidden("That page is another seat's.", "Open that seat's own link first.")


def require_gm(seat: Seat) -> None:
    if seat.kind != "gm":
        raise not_theirs(seat)


def require_character(seat: Seat) -> None:
    if seat.vacant:
        raise Forbidden("You have no character just now.", "Ask the game master.")


def may_open(seat: Seat, page: Page) -> bool:
    return seat.kind in page.seats


def may_upload(seat: Seat) -> bool:
    return seat.kind == "gm"


def _open_to(method: str, name: str) -> Seats:
    if method == "GET" and name in QUERIES:
        return QUERIES[name].declaration.open_to
    if method == "POST" and name in COMMANDS:
        return COMMANDS[name].open_to
    return _GUIDE.get((method, name), ())


def may_call(seat: Seat, method: str, name: str) -> bool:
    """For a route of the API."""
    return seat.kind == "gm" or seat.kind in _open_to(method, name)


def viewer_for(seat: Seat, wanted: str | None) -> str | None:
    """Only the game master may look through another's eyes."""
    if seat.seen_by is None or wanted is None:
        return seat.seen_by or wanted
    if name_key(wanted) not in (name_key(seat.seen_by), name_key(seat.player or seat.seen_by)):
        raise not_theirs(seat)
    return seat.seen_by


def plays(seat: Seat, player: str | None) -> bool:
    """Whether a character with this player is the seat's own."""
    return bool(seat.player and player and name_key(seat.player) == name_key(player))
