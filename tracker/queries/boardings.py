"""Boardings, round by round."""

import re
from typing import Literal, TypedDict

from tracker.engine import names
from tracker.engine.inputs import argument
from tracker.errors import Refusal
from tracker.game.agenda import next_pools
from tracker.game.boardings.course import TO_START_ONE
from tracker.game.boardings.records import Boarding, Round
from tracker.game.ships.inputs import SHIP
from tracker.game.ships.records import Ship
from tracker.history.places import Key, public, story_order
from tracker.queries.declaring import query
from tracker.queries.view import Dated, View, dated


class RoundJson(TypedDict):
    entry: Key
    attacker: list[int]
    defender: list[int]
    winner: str | None
    pair: int | None
    lost: list[str] | Literal["mast"] | None  # an empty list when she struck instead
    further_mast: bool


class DiceJson(TypedDict):
    attacker: int
    defender: int


class BoardingJson(Dated):
    id: Key
    attacker: str
    defender: str
    result: str
    rounds: list[RoundJson]
    dice: DiceJson | None  # for the next round


def _round(view: View, fought: Round) -> RoundJson:
    names = [view.narrator.name(id) for id in fought.lost]
    return {
        "entry": public(fought.when.entry),
        "attacker": list(fought.attacker_dice),
        "defender": list(fought.defender_dice),
        "winner": fought.winner,
        "pair": fought.pair,
        "lost": (names if names or fought.struck else "mast") if fought.winner else None,
        "further_mast": fought.further_mast,
    }


def boarding_json(view: View, fight: Boarding) -> BoardingJson:
    dice: DiceJson | None = None
    if not fight.ended:
        ours, theirs = next_pools(view.state, fight)
        dice = {"attacker": ours, "defender": theirs}
    return {
        "id": public(fight.id),
        **dated(fight.when),
        "attacker": view.narrator.name(fight.attacker),
        "defender": view.narrator.name(fight.defender),
        "result": fight.result,
        "rounds": [_round(view, fought) for fought in view.state.select(Round, boarding=fight.id)],
        "dice": dice,
    }


def latest_boarding(view: View, which: object = None) -> Boarding:
    """By its number, or a ship's latest, or the latest of all."""
    select = view.state.select
    if which is None:
        found = select(Boarding, 1)
    elif re.fullmatch(r"#?[0-9.]+", str(which)) and not names.is_taken(
        view.state, Ship, str(which)
    ):
        found = [view.resolver.numbered(which, Boarding)]
    else:
        id = view.resolver.named(which, Ship).id
        found = [*select(Boarding, 1, attacker=id), *select(Boarding, 1, defender=id)]
    if not found:
        raise Refusal("There has been no such boarding yet.", TO_START_ONE)
    return max(found, key=lambda fight: story_order(view.place(fight.when.entry)))


@query(
    "board show",
    "board show",
    "board show 9",
    inputs=(argument("boarding", SHIP, "Default: the latest.", label="N|SHIP", required=False),),
)
def boarding(view: View, boarding: object = None) -> BoardingJson:
    """A boarding, round by round."""
    return boarding_json(view, latest_boarding(view, boarding))


@query("board list", "board list")
def boardings(view: View) -> list[BoardingJson]:
    """List the boardings."""
    return [boarding_json(view, fight) for fight in view.state.select(Boarding)]
