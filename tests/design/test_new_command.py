"""A new command needs only its subject's folder. docs/architecture.md gives the steps."""

import pytest

PAINTING = '''"""Painting a ship."""

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import option
from tracker.engine.kinds import Number
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.game.ids import ShipId
from tracker.game.ships.inputs import THE_SHIP, afloat
from tracker.history.state import State


class ShipPainted(Event, frozen=True, tag="ship_painted.v1"):
    ship: ShipId
    coats: int

    def evolve(self, state: State) -> None:
        ship = state[self.ship]
        state[ship.id] = replace(ship, coats=ship.coats + self.coats)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} gets {self.coats} coats of paint."


class ShipPaint(Command, frozen=True, tag="ship paint"):
    """Give a ship fresh paint."""

    examples = ("ship paint Zephyr --coats 2",)
    inputs = (THE_SHIP, option("coats", Number("coats", 1, 9), "How many to lay on."))

    ship: ShipId
    coats: int = 1

    def decide(self, ctx: Context) -> None:
        ctx.emit(ShipPainted(afloat(ctx, self.ship).id, self.coats))
'''


@pytest.fixture
def tracker(company, next_release):
    next_release.write("game/ships/commands/painting.py", PAINTING)
    sunk = "    sunk: bool = False\n"
    next_release.edit("game/ships/records.py", sunk, f"{sunk}    coats: int = 0\n")
    return next_release


def test_it_gets_help_and_completion(tracker):
    def offered(typed):
        last = str(len(typed.split(" ")) - 1)
        return tracker(_TRACKER_COMPLETE="complete_bash", COMP_WORDS=typed, COMP_CWORD=last).split()

    assert "Give a ship fresh paint." in tracker("ship", "--help")
    shown = tracker("ship", "paint", "--help")
    assert "How many to lay on." in shown
    assert "tracker ship paint Zephyr --coats 2" in shown
    assert offered("tracker ship pai") == ["paint"]
    assert offered("tracker ship paint Ro") == ["Rover"]
    assert offered("tracker ship paint Rover --coa") == ["--coats"]


def test_it_gets_undo_amend_the_preview_and_export(tracker):
    def coats_since_entry_6(*options):
        changes = tracker.json("diff", "6", *options)["changes"]
        return [(each["name"], field["text"]) for each in changes for field in each["fields"]]

    assert "Rover gets 2 coats of paint." in tracker("ship", "paint", "rov", "--coats", "2")
    tracker("undo")
    assert coats_since_entry_6() == []
    tracker("redo")
    assert coats_since_entry_6() == [("Rover", "coats 0 -> 2")]

    amend, again = ("amend", "7", "--reason", "a slip"), ("ship", "paint", "Rover", "--coats", "5")
    assert "coats 2 -> 5" in tracker(*amend, "--dry-run", "--", *again)
    tracker(*amend, "--", *again)
    assert "tracker ship paint Rover --coats 5" in tracker("show", "7")

    tracker("export", "log", "--output", "log.jsonl")
    tracker("import", "log", "log.jsonl", "--campaign", "copy.db")
    assert coats_since_entry_6("--campaign", "copy.db") == [("Rover", "coats 0 -> 5")]
    assert tracker.json("verify", "--campaign", "copy.db") == tracker.json("verify")
