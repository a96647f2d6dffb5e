"""Exact odds, for ships and characters in a campaign or for bare numbers of dice."""

import re
from typing import TYPE_CHECKING, Any

from tracker.errors import Refusal
from tracker.rules.action_odds import prospects
from tracker.rules.odds import MAX_DICE, Options, forecast
from tracker.rules.pools import EXTRA_DIE, Side
from tracker.rules.rule_files import default_rules
from tracker.rules.rulebook import ATTITUDES, OUTCOMES
from tracker.text import choose, shown

if TYPE_CHECKING:
    from tracker.queries.view import View

_NUMBERS = re.compile(r"\s*([0-9]{1,30})\s*(?:\+\s*([0-9]{1,30})\s*)?")


def is_numbers(value: object) -> bool:
    return bool(_NUMBERS.fullmatch(str(value)))


def _side(view: "View | None", value: object) -> tuple[str, Side]:
    numbers = _NUMBERS.fullmatch(str(value))
    if view and (not numbers or view.state[f"name:ship:{value}"]):
        from tracker.domain.boarding import side

        ship = view.binder.ship(value)
        if ship.sunk:
            raise Refusal(f"{ship.name} has sunk.", "To see the ships afloat: tracker ship list")
        return ship.name, side(view.state, ship)
    if not numbers:
        raise Refusal(f"{shown(value)} is not a number of dice.", "Type it like 3, or 3+1.")
    strength, extra = int(numbers[1]), int(numbers[2] or 0)
    if strength + extra > MAX_DICE:
        raise Refusal(
            f"Odds are counted for up to {MAX_DICE} dice a side, not {strength + extra:,}."
        )
    return str(value).strip(), Side(strength, own_abilities=(EXTRA_DIE,) * extra)


def board(
    view: "View | None", attacker: object, defender: object, leftover_dice: object = None
) -> dict[str, Any]:
    rules = view.rules if view else default_rules()
    key = "boarding.leftover_dice"
    leftover = choose(leftover_dice or rules[key], ("tie", "win"), "rule for leftover dice")
    (our_name, ours), (their_name, theirs) = _side(view, attacker), _side(view, defender)
    for name, her in ((our_name, ours), (their_name, theirs)):
        if not her.strength:
            raise Refusal(f"{name} has no mast and nobody to fight, so there is nothing to roll.")
    if our_name == their_name and not is_numbers(our_name):
        raise Refusal(f"{our_name} cannot board herself.", "Name two ships.")
    options = Options(leftover, rules["boarding.kill_all_crew"], rules["boarding.default_loss"])
    odds, sides = forecast(ours, theirs, options), ("attacker", "defender")
    return {
        "attacker": our_name,
        "defender": their_name,
        "dice": dict(zip(sides, odds.dice, strict=True)),
        "leftover_dice": leftover,
        "stand_in": not leftover_dice and key in rules.marked,
        "round": dict(zip(("attacker", "tie", "defender"), map(str, odds.next_round), strict=True)),
        "capture": dict(zip(sides, odds.capture, strict=True)),
        "losses": {
            name: [chances.get(lost, 0.0) for lost in range(max(chances) + 1)]
            for name, chances in zip(sides, odds.losses, strict=True)
        },
    }


def action(view: "View", character: object, outcome: object, duty: object = None) -> dict[str, Any]:
    person, rules = view.binder.character(character), view.rules
    result = choose(outcome, OUTCOMES, "outcome")
    post = choose(duty or person.duty, rules.names("action.duty"), "duty")
    if person.dead or person.hp <= rules["character.down_at"]:
        raise Refusal(f"{person.name} is {'dead' if person.dead else 'down'}, and rolls no dice.")
    attitudes = {}
    for attitude in ATTITUDES:
        stance = {"rank": person.rank, "duty": post, "attitude": attitude}
        odds = prospects(rules, person.hp, result, **stance)
        used = rules.modifiers("injury", **stance, outcome=result) + rules.modifiers(
            "event", **stance
        )
        attitudes[attitude] = {
            "injuries": {name: str(chance) for name, chance in odds.injuries.items()},
            "events": {name: str(chance) for name, chance in odds.events.items()},
            "down": str(odds.down),
            "deed": str(odds.deed),
            "expected_damage": str(odds.damage),
            "stand_in": any(modifier.stand_in for modifier in used),
        }
    facts = {"rank": person.rank, "duty": post, "hp": person.hp, "outcome": result}
    return {"name": person.name, **facts, "attitudes": attitudes}
