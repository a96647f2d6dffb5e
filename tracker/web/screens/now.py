"""The screens themselves. Each takes its own forms, so a refusal is shown where it was typed."""

from typing import Any

from starlette.responses import Response

from tracker.errors import NotDue, Refusal
from tracker.guide.seats import NotYours
from tracker.guiding import Unconfirmed
from tracker.web.screens.answers import BadField, field_name
from tracker.web.screens.moves import GAME_MASTERS_MOVES, PLAYERS_MOVES, Move
from tracker.web.screens.scene import Scene
from tracker.web.server.routing import page
from tracker.web.server.visit import Visit

_BOTH = ("GET", "POST")


def _status_for(refusal: Refusal) -> int:
    if isinstance(refusal, NotDue):
        return 409
    return 403 if isinstance(refusal, NotYours) else 422


def _show(visit: Visit, name: str, status: int = 200, **more: Any) -> Response:
    context = {"refusal": None, "bad_field": None, "typed": {}, "notes": [], "stakes": {}, **more}
    scene = Scene(visit)
    return visit.render(
        f"screens/{name}.html",
        status,
        scene=scene,
        campaign_name=scene.status["name"],
        here="now",
        field_name=field_name,
        **context,
    )


def _screen(visit: Visit, name: str, moves: dict[str, Move]) -> Response:
    if visit.method != "POST":
        visit.glance()
        return _show(visit, name)
    try:
        move = moves.get(str(visit.form.get("do", "")))
        if not move:
            raise NotYours("That is not this seat's to do.", "Ask the game master.")
        notes = move(visit)
    except BadField as bad:
        status = _status_for(bad.refusal)
        return _show(
            visit, name, status, refusal=bad.refusal, bad_field=bad.field, typed=visit.form
        )
    except Unconfirmed as asked:
        return _show(visit, name, 409, stakes=asked.stakes, typed=visit.form)
    except Refusal as refusal:
        return _show(visit, name, _status_for(refusal), refusal=refusal, typed=visit.form)
    return _show(visit, name, notes=notes) if notes else visit.redirect("/")


@page("/", methods=_BOTH)
def game_master(visit: Visit) -> Response:
    return _screen(visit, "game_master", GAME_MASTERS_MOVES)


@page("/boarding", methods=_BOTH)
def boarding(visit: Visit) -> Response:
    return _screen(visit, "boarding", GAME_MASTERS_MOVES)


@page("/action", methods=_BOTH)
def action(visit: Visit) -> Response:
    return _screen(visit, "action", GAME_MASTERS_MOVES)


@page("/", methods=_BOTH, seats=["player"])
def player(visit: Visit) -> Response:
    return _screen(visit, "player", PLAYERS_MOVES)


@page("/", seats=["table"])
def table(visit: Visit) -> Response:
    return _screen(visit, "table", {})
