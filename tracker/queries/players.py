"""Who is at the table, and the last that they have heard."""

from typing import TypedDict

from tracker.engine.inputs import EVERYONE
from tracker.game.people.records import Person
from tracker.queries.declaring import query
from tracker.queries.view import View
from tracker.support.text import name_key


class PlayerJson(TypedDict):
    name: str
    characters: list[str]  # their ids, as the guide's questions give them


@query("players", open_to=EVERYONE)
def players(view: View) -> list[PlayerJson]:
    """Everyone who has had a character, living or dead."""
    found: dict[str, PlayerJson] = {}
    for person in view.state.select(Person, played=True):
        name = str(person.player)
        player = found.setdefault(name_key(name), {"name": name, "characters": []})
        player["characters"].append(person.id)
    return list(found.values())


class LatestJson(TypedDict):
    entry: int
    recorded_at: str
    command: str


@query("head", open_to=EVERYONE)
def head(view: View) -> LatestJson:
    """The last entry of any kind. For a viewer, it moves only when there is news for them."""
    entry = next(view.log.newest_first())
    return {"entry": entry.number, "recorded_at": entry.recorded_at, "command": entry.command}
