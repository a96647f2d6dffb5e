"""The HTTP API. A route's path is the words of its query or command, so new ones need nothing."""

from collections.abc import Callable
from functools import partial

from starlette.responses import JSONResponse, Response

from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.web.server import access
from tracker.web.server.api import answers, reading, writing
from tracker.web.server.problems import NotFound, WrongMethod
from tracker.web.server.request_context import RequestContext
from tracker.web.server.routing import Handler
from tracker.web.server.seats import Seat

Route = Callable[[RequestContext], object]  # it returns a value for JSON, or a whole reply


def _route(seat: Seat, method: str, name: str) -> Route | None:
    if method == "GET":
        own = {"due": answers.due, **reading.ROUTES}.get(name)
        return own or (partial(reading.ask, name) if name in QUERIES else None)
    if name == "answer":
        return answers.answer
    if seat.kind != "gm":  # nothing that a player sends is recorded but through the guide
        return partial(answers.roll, name)
    own = {"open": answers.open_task, **writing.ROUTES}.get(name)
    return own or (partial(writing.record, name) if name in COMMANDS else None)


def handler_for(seat: Seat, method: str, path: str) -> Handler:
    name = " ".join(path.strip("/").split("/"))
    if not access.may_call(seat, method, name):
        raise access.not_theirs(seat)
    route = _route(seat, method, name)
    if not route:
        other = "POST" if method == "GET" else "GET"
        if _route(seat, other, name):
            raise WrongMethod(f"That route does not take {method}.", f"Use {other}.")
        raise NotFound(
            "There is no such route.", "A route is a command's words, like /api/ship/show."
        )

    def handler(request: RequestContext) -> Response:
        result = route(request)
        return result if isinstance(result, Response) else JSONResponse(result)

    return handler
