"""Boardings and actions."""

import re

from tracker.domain.action import due
from tracker.domain.boarding import side
from tracker.domain.names import SHIP, name_id
from tracker.domain.records import Action, Boarding, Part, Round, TableRoll
from tracker.errors import Refusal
from tracker.history.places import public, story_order
from tracker.narration.voice import roll_sum
from tracker.queries.view import Json, View, dated, number
from tracker.rules.odds import pool_sizes


def _round(view: View, fought: Round) -> Json:
    lost = [view.voice.name(id) for id in fought.lost] or "mast"
    return {
        "entry": public(fought.entry),
        "attacker": list(fought.attacker),
        "defender": list(fought.defender),
        "winner": fought.winner,
        "pair": fought.pair,
        "lost": lost if fought.winner else None,
    }


def next_pools(view: View, fight: Boarding) -> tuple[int, int]:
    state = view.state
    return pool_sizes(side(state, state[fight.attacker]), side(state, state[fight.defender]))


def boarding_json(view: View, fight: Boarding) -> Json:
    pools = None if fight.ended else next_pools(view, fight)
    return {
        "id": public(fight.id),
        **dated(fight.when),
        "attacker": view.voice.name(fight.attacker),
        "defender": view.voice.name(fight.defender),
        "result": fight.result,
        "rounds": [_round(view, fought) for fought in fight.rounds],
        "dice": pools and {"attacker": pools[0], "defender": pools[1]},
    }


def latest_boarding(view: View, which: object = None) -> Boarding:
    """By its number, or a ship's latest, or the latest of all."""
    select = view.state.select
    if which is None:
        found = select(Boarding, 1)
    elif re.fullmatch(r"#?[0-9.]+", str(which)) and not view.state[name_id(SHIP, str(which))]:
        found = [view.binder.numbered("boarding", which)]
    else:
        id = view.binder.ship(which).id
        found = [*select(Boarding, 1, attacker=id), *select(Boarding, 1, defender=id)]
    if not found:
        raise Refusal(
            "There has been no such boarding yet.",
            "To start one: tracker board start ATTACKER DEFENDER",
        )
    return max(found, key=lambda fight: story_order(view.place(fight.when.entry)))


def boarding(view: View, boarding: object = None) -> Json:
    return boarding_json(view, latest_boarding(view, boarding))


def boardings(view: View) -> list[Json]:
    return [boarding_json(view, fight) for fight in view.state.select(Boarding)]


def _roll(roll: TableRoll) -> Json:
    return {
        "dice": list(roll.dice),
        "modifier": sum(modifier.value for modifier in roll.modifiers),
        "total": roll.total,
        "kind": roll.row,
        "typed": roll.typed,
        "sum": roll_sum(roll),
    }


def part_json(view: View, part: Part) -> Json:
    event = part.event and {
        **_roll(part.event),
        "result": part.result,
        "foe": part.foe,
        "feat": part.feat,
    }
    return {
        "name": view.voice.name(part.person),
        "attitude": part.attitude,
        "duty": part.duty,
        "due": due(view.state[part.action], part),
        "lapsed": part.lapsed,
        "injuries": [{**_roll(roll), "damage": damage} for roll, damage in part.injuries],
        "event": event,
    }


def action_head(view: View, action: Action) -> Json:
    return {
        "id": public(action.id),
        **dated(action.when),
        "ship": view.voice.name(action.ship),
        "enemy": view.voice.optional(action.enemy),
        "outcome": action.outcome,
        "boarding": number(action.boarding),
        "open": action.open,
    }


def action_json(view: View, action: Action) -> Json:
    party = [part_json(view, view.state[id]) for id in action.parts]
    return {**action_head(view, action), "party": party}


def action(view: View, action: object = None) -> Json:
    if action is not None:
        return action_json(view, view.binder.numbered("action", action))
    for latest in view.state.select(Action, 1):
        return action_json(view, latest)
    raise Refusal("There has been no action yet.", "To start one: tracker action start SHIP")


def actions(view: View) -> list[Json]:
    return [action_json(view, each) for each in view.state.select(Action)]
