"""Which seats a request holds: one by its Authorization header, or any number by its cookies."""

from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from tracker.web.server.keys import Keys
from tracker.web.server.problems import NoKey
from tracker.web.server.seats import Seat

_A_YEAR = 365 * 24 * 3600


class Held(NamedTuple):
    seat: Seat
    key: str


def seats_held(request: Request, keys: Keys) -> list[Held]:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        seat = keys.seat_of(bearer.strip())
        return [Held(seat, bearer.strip())] if seat else []
    cookies = request.cookies.values()
    held = (Held(seat, key) for key in cookies if (seat := keys.seat_of(key)))
    return list({each.seat.path: each for each in held}.values())


def give_cookie(reply: Response, keys: Keys, held: Held) -> None:
    # Strict would keep the cookie from a link that is followed out of a chat or a mail.
    reply.set_cookie(keys.cookie_name(held.seat), held.key, _A_YEAR, httponly=True, samesite="lax")


def join(key: str, keys: Keys) -> Response:
    seat = keys.seat_of(key)
    if not seat:
        raise NoKey
    reply = RedirectResponse(f"{seat.path}/", 303)
    give_cookie(reply, keys, Held(seat, key))
    return reply
