"""What the chronicle draws: a boarding step by step, and wounds on a figure."""

from typing import TypedDict

from tracker.history.places import Key
from tracker.queries.careers import WoundJson
from tracker.queries.entries import EventJson
from tracker.queries.replay import FrameJson, ShipState


class Side(ShipState):
    dice: list[int]
    won: bool


class BoardingStep(TypedDict):
    entry: Key
    pair: int | None  # of dice, which decided the round
    sides: list[Side]
    lines: list[str]


class Harm(TypedDict):
    damage: int
    open: int  # the part of it that is not healed


def _side(ship: ShipState, role: str, fought: EventJson) -> Side:
    dice = fought[role]["dice"] if fought else []
    return {**ship, "dice": dice, "won": fought.get("winner") == role}


def boarding_steps(story: list[FrameJson]) -> dict[str, list[BoardingStep]]:
    """For each boarding, its start, each round and its end, with both ships as they then were."""
    ships: dict[str, ShipState] = {}
    sides: dict[str, tuple[str, str]] = {}
    steps: dict[str, list[BoardingStep]] = {}
    for frame in story:
        ships |= {f"ship:{who['id']}": who for who in frame["state"] if who["kind"] == "ship"}
        told: dict[str, EventJson] = {}
        for event in frame["events"]:
            if event["type"] == "boarding_started":
                sides[event["boarding"]] = event["attacker"], event["defender"]
            if event["type"] in ("boarding_started", "round_fought", "boarding_ended"):
                told.setdefault(event["boarding"], event)
        for id, event in told.items():
            fought = event if event["type"] == "round_fought" else {}
            both = zip(("attacker", "defender"), sides[id], strict=True)
            steps.setdefault(id.partition(":")[2], []).append(
                {
                    "entry": frame["entry"],
                    "pair": fought.get("pair"),
                    "sides": [_side(ships[ship], role, fought) for role, ship in both],
                    "lines": [line for line in frame["lines"] if not line.startswith(" ")],
                }
            )
    return steps


def wounds_by_place(wounds: list[WoundJson]) -> dict[str, Harm]:
    places: dict[str, Harm] = {}
    for wound in wounds:
        place = places.setdefault(wound["location"], {"damage": 0, "open": 0})
        place["damage"] += wound["damage"]
        place["open"] += wound["damage"] - wound["healed"]
    return places
