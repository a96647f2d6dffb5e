"""The page of luck. It is drawn at every change, so it counts only so far back unless asked."""

from typing import TypedDict

from tracker.game.luck.queries import RollerJson, luck_since
from tracker.game.luck.wording import featured
from tracker.queries.players import players
from tracker.queries.reading.nights import nights_back
from tracker.queries.reading.reader import Asked, last_entry
from tracker.queries.view import View

COUNTED = 3_000  # entries


class SinceJson(TypedDict):
    entry: int
    session: int | None  # if that entry starts one


class LuckPageJson(TypedDict):
    who: str | None
    session: int | None
    since: SinceJson | None  # None if nothing earlier was left out
    players: list[str]
    rollers: list[RollerJson]
    others: int


def _since(view: View) -> SinceJson | None:
    """The start of the oldest night within reach."""
    reach = last_entry(view) - COUNTED
    if reach <= 1:
        return None
    since: SinceJson = {"entry": reach, "session": None}
    for night in nights_back(view):
        if not night.session or night.session.start[0] < reach:
            break
        since = {"entry": night.session.start[0], "session": night.session.number}
    return since


def luck_page(view: View, asked: Asked) -> LuckPageJson:
    since = None if asked.deep or asked.key else _since(view)
    answer = luck_since(view, since["entry"] if since else 1, asked.who, asked.key)
    shown = featured(answer["rollers"])
    return {
        "who": asked.who,
        "session": answer["session"],
        "since": since,
        "players": [player["name"] for player in players(view)],
        "rollers": shown,
        "others": len(answer["rollers"]) - len(shown),
    }
