"""The HTTP API."""

from tracker.web.server.problems import NotFound
from tracker.web.server.routing import Handler
from tracker.web.server.seats import Seat


def handler_for(seat: Seat, method: str, path: str) -> Handler:
    raise NotFound("There is no such route.")
