"""All that one seat may see of the table now. Every part of it is asked for as that seat."""

from functools import cached_property
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.game.boardings.queries import BoardingJson, BoardOddsJson
from tracker.game.people.queries import CareerJson
from tracker.game.secrets.queries import KeptJson
from tracker.game.ships.queries import ShipJson
from tracker.history.entries import UNDO
from tracker.history.places import Key
from tracker.queries.entries import EntryJson
from tracker.queries.seals import SealJson
from tracker.queries.status import StatusJson
from tracker.services.guide import TaskReport
from tracker.support.text import name_key
from tracker.web.screens.answers import mark_of
from tracker.web.screens.parties import Careers, Muster, Party, muster, party
from tracker.web.server.request_context import RequestContext

_LATEST_ENTRIES = 5
_WOUNDS_DRAWN = 8  # the latest, since the oldest heal first
_PRIZES_SHOWN = 3
_SHIPS_OFFERED = 20
_IN_PLAY = ("afloat", "derelict")


class Fight(NamedTuple):
    """A boarding as a screen shows it: two ships, their dice and the odds."""

    boarding: BoardingJson
    ships: dict[str, ShipJson]  # by role: attacker, defender
    odds: BoardOddsJson | None
    task: TaskReport | None  # its next round, or the wait for the next turn


def _odds(request: RequestContext, boarding: BoardingJson) -> BoardOddsJson | None:
    if boarding["result"] != "open":
        return None
    try:
        odds: BoardOddsJson = request.ask(
            "odds board", attacker=boarding["attacker"], defender=boarding["defender"]
        )
    except Refusal:  # too many dice to count
        return None
    return odds


def _fight(request: RequestContext, boarding: BoardingJson, tasks: list[TaskReport]) -> Fight:
    names = {"attacker": boarding["attacker"], "defender": boarding["defender"]}
    ships = {role: request.ask("ship show", ship=name, recent=0) for role, name in names.items()}
    id = f"boarding:{boarding['id']}"
    task = next((task for task in tasks if task.agenda and task.agenda.subject.id == id), None)
    return Fight(boarding, ships, _odds(request, boarding), task)


def _entry_of(key: Key) -> int:
    return int(str(key).partition(".")[0])


class Scene:
    """Its parts are worked out when a template first uses them."""

    def __init__(self, request: RequestContext) -> None:
        self.request = request
        self.careers = Careers(request)
        self.status: StatusJson = request.ask("status", recent=_PRIZES_SHOWN)
        self.tasks = request.campaign.guide.due(request.seat.seen_by)

    @cached_property
    def latest(self) -> list[EntryJson]:
        """Newest first."""
        return list(reversed(self.request.ask("log", limit=_LATEST_ENTRIES)))

    def _in_last_entry(self, kind: str) -> str | None:
        """A boarding or an action stays on the screen with its last dice, until the next entry."""
        ids = (event.get(kind) for event in self.latest[0]["events"])
        return next((id.partition(":")[2] for id in ids if isinstance(id, str)), None)

    @cached_property
    def fights(self) -> list[Fight]:
        boardings = self.status["boardings"]
        if not boardings and not self.musters and (number := self._in_last_entry("boarding")):
            boardings = [self.request.ask("board show", boarding=f"#{number}")]
        return [_fight(self.request, boarding, self.tasks) for boarding in boardings]

    @cached_property
    def musters(self) -> list[Muster]:
        """Other seats are not told of a last question that is the game master's alone."""
        gm = self.request.seat.kind == "gm"
        tasks = (task for task in self.tasks if task.questions or (task.answers and not gm))
        return [muster(task, self.careers) for task in tasks if task.about]

    @cached_property
    def parties(self) -> list[Party]:
        actions = self.status["actions"]
        if not actions and not self.musters and (number := self._in_last_entry("action")):
            actions = [self.request.ask("action show", action=number)]
        return [party(action, self.tasks, self.careers) for action in actions]

    @cached_property
    def other_tasks(self) -> list[TaskReport]:
        """Those with no screen made for them, which are asked as plain questions."""
        shown = [fight.task for fight in self.fights] + [muster.task for muster in self.musters]
        for each in self.parties:
            shown += [each.task, *(member.task for member in each.members)]
        ids = {task.id for task in shown if task}
        return [task for task in self.tasks if task.id not in ids]

    @cached_property
    def sales(self) -> list[TaskReport]:
        """The ships taken tonight, which the game master may sell."""
        offers = self.request.campaign.guide.offers()
        return [offer for offer in offers if offer.command == "ship sell"]

    @cached_property
    def secrets(self) -> KeptJson:
        kept: KeptJson = self.request.ask("secrets")
        return kept

    @cached_property
    def seal(self) -> SealJson | None:
        """Of the last night to end."""
        return next(iter(self.request.ask("seals", last=True)["seals"]), None)

    @property
    def shows_seal(self) -> bool:
        """As a night ends, perhaps by the next one's start, and between nights if all is quiet."""
        if any(e["type"] in ("session_started", "session_ended") for e in self.latest[0]["events"]):
            return True
        return not (self.status["session"] or self.fights or self.musters or self.parties)

    @cached_property
    def unrecorded(self) -> str:
        return mark_of(self.request.campaign.guide.unrecorded())

    @cached_property
    def can_redo(self) -> bool:
        return bool(self.request.ask("log", all=True, limit=1)[0]["kind"] == UNDO)

    @cached_property
    def _played(self) -> list[tuple[str, str, bool]]:
        everyone = self.request.ask("standings")["characters"]
        return sorted(
            (one["name"], one["player"], one["dead"]) for one in everyone if one["player"]
        )

    @cached_property
    def company(self) -> list[CareerJson]:
        """The players' living characters."""
        return [self.careers[name] for name, _, dead in self._played if not dead]

    @cached_property
    def own(self) -> list[CareerJson]:
        """A player's living characters, or else the one who joined last."""
        seated = name_key(self.request.seat.player or "")
        theirs = [(name, dead) for name, player, dead in self._played if name_key(player) == seated]
        names = [name for name, dead in theirs if not dead]
        if not names and theirs:
            fallen = [self.careers[name] for name, _ in theirs]
            names = [max(fallen, key=lambda career: _entry_of(career["id"]))["name"]]
        return [self._with_wounds(name) for name in names]

    def _with_wounds(self, name: str) -> CareerJson:
        wounds = self.request.ask("wounds", character=name, recent=_WOUNDS_DRAWN)
        return {**self.careers[name], "wounds": wounds}

    @cached_property
    def ships(self) -> list[ShipJson]:
        """Those to choose from: the players' ships, the newest, and last any that are secret."""
        names = [career["ship"] for career in self.company if career["ship"]]
        names += reversed(self.request.ask("names")["ship"][-_SHIPS_OFFERED:])
        ships = (
            self.request.ask("ship show", ship=name, recent=0) for name in dict.fromkeys(names)
        )
        in_play = (ship for ship in ships if ship["status"] in _IN_PLAY)
        return sorted(in_play, key=lambda ship: ship["secret"])
