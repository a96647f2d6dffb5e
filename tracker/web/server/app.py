"""ASGI app: authenticate, route, dispatch."""

import asyncio
import logging
import mimetypes
from contextlib import closing
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tracker.errors import FileProblem, TrackerError
from tracker.web.server import access, api, bodies, cookies, csrf, routing
from tracker.web.server.bodies import Posted
from tracker.web.server.changes import Changes
from tracker.web.server.cookies import Held
from tracker.web.server.error_responses import error_response, not_begun
from tracker.web.server.idempotency import KeptReplies
from tracker.web.server.positions import drawn_at
from tracker.web.server.problems import NoKey, NotFound, Stale, WrongMethod
from tracker.web.server.request_context import ONCE, RequestContext
from tracker.web.server.routing import Handler
from tracker.web.server.seats import EVERYONE, Seat
from tracker.web.server.site import Site
from tracker.web.server.worker_pool import WorkerPool

_STATIC = Path(__file__).parent.parent / "static"
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_log = logging.getLogger(__name__)


def _static(name: str, request: Request) -> Response:
    file = next((each for each in _STATIC.iterdir() if each.name == name), None)
    if not file or not file.is_file():
        raise NotFound("There is no such file.")
    kind = _TYPES.get(file.suffix) or mimetypes.guess_type(name)[0]
    status = file.stat()
    headers = {"Cache-Control": "private, no-cache"}
    version = f'"{status.st_mtime_ns}-{status.st_size}"'
    if request.headers.get("if-none-match") == version:
        return Response(status_code=304, headers=headers)
    return FileResponse(file, headers=headers | {"etag": version}, media_type=kind)


def _explained(error: Exception, request: Request, seat: Seat | None) -> Response:
    if not isinstance(error, TrackerError):
        _log.error("Something unforeseen went wrong.", exc_info=error)
        error = TrackerError(
            "Something unforeseen went wrong.", "Look at the log before trying it again."
        )
    elif isinstance(error, FileProblem) and not (seat and seat.kind == "gm"):
        error = FileProblem("The campaign cannot be used just now.", "Tell the game master.")
    return error_response(error, request, seat)


class App:
    """An ASGI application."""

    def __init__(self, site: Site) -> None:
        routing.find_pages()
        self.site = site
        self.changes = Changes(site)
        self._replies = KeptReplies(site)
        self._workers = WorkerPool()

    def close(self) -> None:
        self._workers.close()
        self._replies.close()
        self.site.close_idle()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        request.state.seat, request.state.receive = None, receive
        try:
            reply = await self._reply(request)
        except bodies.HungUp:
            return
        except Exception as error:
            reply = _explained(error, request, request.state.seat)
        for name, value in csrf.HEADERS.items():
            reply.headers.setdefault(name, value)
        await reply(scope, receive, send)

    async def _reply(self, request: Request) -> Response:
        csrf.check_source(request, self.site.lan)
        if self.site.has_changed:  # so that the keys in force are this campaign's
            await asyncio.to_thread(self.site.snapshot)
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
        seat, site, writes = held.seat, self.site, request.method == "POST"
        params = [item for item in request.query_params.multi_items() if item[0] not in blanks]
        mark = await self.changes.mark(seat) if page else ""

        def act(body: Posted) -> Response:
            fields = bodies.fields_of([*params, *blanks.items()])
            context = RequestContext(
                site, seat, method=request.method, path=path, params=fields, posted=body, mark=mark
            )
            try:
                if writes:
                    self._check_write(context.seat, body)
                    site.close_idle()  # it may move the file
                with closing(context):
                    reply = handler(context)
            except Exception as error:
                return _explained(error, request, seat)
            if context.replaced_own_key:
                cookies.give_cookie(reply, site.keys, Held(seat, site.keys.key_of(seat)))
            return reply

        def act_once(body: Posted) -> Response:
            self._check_key(held)
            asked = f"{path} {params} {body.digest}"
            token = request.headers.get("idempotency-key")
            if not token and body.form.get(ONCE):  # a form sent again with changes is new
                token = f"{body.form[ONCE]} {asked}"
            if writes and token:
                reply = self._replies.once(seat, token, asked, lambda: act(body))
            else:
                reply = act(body)
            if seat.kind != "gm":  # what it has read may be another campaign's
                self._check_key(held)
            return reply

        async with bodies.posted(request, may_upload=access.may_upload(seat), is_form=page) as body:
            reply = await self._workers.take(seat, lambda: act_once(body))
        if writes:
            await self.changes.look(surely=reply.status_code < 400)
        return reply

    def _check_key(self, held: Held) -> None:
        """The key or the campaign may have been replaced since the request came."""
        self.site.snapshot()
        if not self.site.keys.seat_of(held.key):
            raise NoKey

    def _check_write(self, seat: Seat, body: Posted) -> None:
        access.require_character(seat)
        position = drawn_at(body.form.get(ONCE, ""))
        if position and not self.site.holds(position):
            raise Stale(
                "The campaign was changed for another, or for a copy, after that page was drawn.",
                "Nothing was done. Reload the page, and enter it again if it belongs here.",
            )
