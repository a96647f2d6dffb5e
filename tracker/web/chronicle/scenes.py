"""What the chronicle draws: a boarding step by step, and wounds on a figure."""

from typing import Any

Json = dict[str, Any]


def _side(ship: Json, pool: Json | None, won: bool) -> Json:
    return {**ship, "dice": pool["dice"] if pool else [], "won": won}


def boarding_steps(story: list[Json]) -> dict[str, list[Json]]:
    """For each boarding, its start, each round and its end, with both ships as they then were."""
    ships: dict[str, Json] = {}
    sides: dict[str, tuple[str, str]] = {}
    steps: dict[str, list[Json]] = {}
    for frame in story:
        ships |= {f"ship:{who['id']}": who for who in frame["state"] if who["kind"] == "ship"}
        told: dict[str, Json] = {}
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
                    "sides": [
                        _side(ships[s], fought.get(r), fought.get("winner") == r) for r, s in both
                    ],
                    "lines": [line for line in frame["lines"] if not line.startswith(" ")],
                }
            )
    return steps


def wounds_by_place(wounds: list[Json]) -> dict[str, Json]:
    places: dict[str, Json] = {}
    for wound in wounds:
        place = places.setdefault(wound["location"], {"damage": 0, "open": 0})
        place["damage"] += wound["damage"]
        place["open"] += wound["damage"] - wound["healed"]
    return places
