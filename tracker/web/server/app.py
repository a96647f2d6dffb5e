"""The way of every request: its source, its key, its route, its body, and then its handler."""

import logging
import mimetypes
from contextlib import closing
from pathlib import Path

from starlette.datastructures import ImmutableMultiDict
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tracker.errors import FileProblem, TrackerError
from tracker.web.server import access, api, bodies, browsers, cookies, routing
from tracker.web.server.apologies import apology, not_begun
from tracker.web.server.changes import Changes
from tracker.web.server.cookies import Held
from tracker.web.server.problems import NoKey, NotFound, WrongMethod
from tracker.web.server.receipts import Receipts
from tracker.web.server.routing import Handler
from tracker.web.server.seats import EVERYONE, Seat
from tracker.web.server.site import Site
from tracker.web.server.turns import Turns
from tracker.web.server.visit import ONCE, Visit

_STATIC = Path(__file__).parent.parent / "static"
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_log = logging.getLogger(__name__)


def _static(name: str, request: Request) -> Response:
    file = next((each for each in _STATIC.iterdir() if each.name == name), None)
    if not file or not file.is_file():
        raise NotFound("There is no such file.")
    kind = _TYPES.get(file.suffix) or mimetypes.guess_type(name)[0]
    headers = {"Cache-Control": "private, no-cache"}
    reply = FileResponse(file, headers=headers, media_type=kind, stat_result=file.stat())
    if request.headers.get("if-none-match") == reply.headers["etag"]:
        return Response(status_code=304, headers=headers)
    return reply


def _explained(error: Exception, request: Request, seat: Seat | None) -> Response:
    if not isinstance(error, TrackerError):
        _log.error("Something unforeseen went wrong.", exc_info=error)
        error = TrackerError(
            "Something unforeseen went wrong.", "Look at the log before trying it again."
        )
    elif isinstance(error, FileProblem) and not (seat and seat.kind == "gm"):
        error = FileProblem("The campaign cannot be used just now.", "Tell the game master.")
    return apology(error, request, seat)


class App:
    """An ASGI application."""

    def __init__(self, site: Site) -> None:
        routing.find_pages()
        self.site = site
        self.changes = Changes(site)
        self._receipts = Receipts(site.campaign)
        self._turns = Turns()

    def close(self) -> None:
        self._turns.close()
        self._receipts.close()
        self.site.close_idle()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        request.state.seat = None
        try:
            reply = await self._reply(request)
        except ClientDisconnect:
            return
        except Exception as error:
            reply = _explained(error, request, request.state.seat)
        for name, value in browsers.HEADERS.items():
            reply.headers.setdefault(name, value)
        await reply(scope, receive, send)

    async def _reply(self, request: Request) -> Response:
        browsers.check_source(request, self.site.lan)
        path: str = request.scope["path"]
        if path.startswith("/join/"):
            return cookies.join(path.removeprefix("/join/"), self.site.keys)
        held = cookies.seats_held(request, self.site.keys)
        if not held:
            raise NoKey
        if request.method not in ("GET", "POST"):
            raise WrongMethod(f"Nothing here takes {request.method}.", "Use GET or POST.")
        if path == "/":
            first = min(held, key=lambda each: EVERYONE.index(each.seat.kind))
            return RedirectResponse(f"{first.seat.path}/", 303)
        if path == "/favicon.ico":
            return Response(status_code=204)
        if path.startswith("/static/"):
            return _static(path.removeprefix("/static/"), request)
        if path.startswith("/api/"):
            if len(held) > 1:  # a browser with several seats must say which it means
                raise NoKey
            return await self._api(request, held[0], path.removeprefix("/api"))
        for each in held:
            if f"{path}/".startswith(f"{each.seat.path}/"):
                return await self._page(request, each, path.removeprefix(each.seat.path) or "/")
        request.state.seat = held[0].seat
        if path.split("/")[1] in EVERYONE:
            raise access.not_their_seat()
        raise NotFound("There is no such page.", "Check the address.")

    def _events(self, request: Request, held: Held, *, page: bool) -> Response:
        since = request.headers.get("last-event-id") or request.query_params.get("since", "")
        events = self.changes.events(held.seat, held.key, since, page)
        return StreamingResponse(events, media_type="text/event-stream")

    async def _api(self, request: Request, held: Held, path: str) -> Response:
        request.state.seat = held.seat
        if (request.method, path) == ("GET", "/changes"):
            return self._events(request, held, page=False)
        handler = api.handler_for(held.seat, request.method, path)
        return await self._visit(request, held, handler, path, {}, page=False)

    async def _page(self, request: Request, held: Held, path: str) -> Response:
        seat = request.state.seat = held.seat
        if (request.method, path) == ("GET", "/changes"):
            return self._events(request, held, page=True)
        if path.startswith("/static/"):
            return _static(path.removeprefix("/static/"), request)
        for page, blanks in routing.pages_at(path, request.method):
            if not access.may_open(seat, page):
                continue
            if page.needs_campaign and not self.site.campaign.exists():
                return RedirectResponse("/gm/welcome", 303) if seat.kind == "gm" else not_begun()
            return await self._visit(request, held, page.handler, path, blanks, page=True)
        raise access.not_theirs(seat)

    async def _visit(
        self,
        request: Request,
        held: Held,
        handler: Handler,
        path: str,
        blanks: dict[str, str],
        *,
        page: bool,
    ) -> Response:
        seat, keys, writes = held.seat, self.site.keys, request.method == "POST"
        params = [item for item in request.query_params.multi_items() if item[0] not in blanks]
        mark = await self.changes.mark(seat) if page else ""
        async with bodies.posted(request, may_upload=access.may_upload(seat), is_form=page) as body:
            visit = Visit(
                self.site,
                seat,
                method=request.method,
                path=path,
                params=ImmutableMultiDict([*params, *blanks.items()]),
                posted=body,
                mark=mark,
            )

            def act() -> Response:
                try:
                    with closing(visit):
                        return handler(visit)
                except Exception as error:
                    return _explained(error, request, seat)

            def act_once() -> Response:
                if not keys.seat_of(held.key):  # it was replaced while the request waited
                    raise NoKey
                asked = f"{path} {params} {body.digest}"
                token = request.headers.get("idempotency-key")
                if not token and body.form.get(ONCE):  # a form sent again with changes is new
                    token = f"{body.form[ONCE]} {asked}"
                return self._receipts.once(seat, token, asked, act) if writes and token else act()

            if writes:  # it may move the file
                self.site.close_idle()
            reply = await self._turns.take(seat, act_once)
        if writes:
            await self.changes.look(surely=reply.status_code < 400)
            if visit.replaced_own_key:
                cookies.give_cookie(reply, keys, seat)
        return reply
