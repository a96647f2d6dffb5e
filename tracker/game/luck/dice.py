"""The dice of actions, boardings, attacks and `roll`, with the exact odds of their moment."""

from functools import lru_cache
from typing import NamedTuple

from tracker.game.actions.events import EventRolled, InjuryRolled
from tracker.game.actions.records import TableRoll
from tracker.game.boardings.events import BoardingEnded, RoundFought
from tracker.game.boardings.sides import side
from tracker.game.calendar.commands import Notation
from tracker.game.calendar.events import DiceRolled, RulesChanged
from tracker.game.ids import ShipId
from tracker.game.luck.tally import Tally, Thrower, counts
from tracker.game.people.records import Person
from tracker.game.ships.events import AttackUnreported, ShipRammed, ShotsFired
from tracker.rules.action_odds import deed_chance, mean_damage
from tracker.rules.odds import MAX_DICE, Options, capture_chance, pool_sizes, round_counts
from tracker.rules.pools import Side
from tracker.rules.rulebook import ATTITUDES

_TABLE_ODDS = "table odds"  # in the tally's memory, for as long as the rules stand


@counts(RulesChanged)
def rules_changed(event: RulesChanged, tally: Tally) -> None:
    tally.memory.pop(_TABLE_ODDS, None)


def _table_odds(tally: Tally, table: str, roll: TableRoll) -> tuple[float, float]:
    """The damage or the chance at a deed that was due: as it was rolled, and at `average`."""
    known = tally.memory.setdefault(_TABLE_ODDS, {})
    if (odds := known.get((table, roll.modifiers))) is None:
        rules, injury = tally.rules, table == "injury"
        given = sum(each.value for each in roll.modifiers)
        plain = sum(each.value for each in roll.modifiers if each.name not in ATTITUDES)
        plain += rules[f"action.attitude.average.{'injury' if injury else 'event'}"]
        odds = known[table, roll.modifiers] = tuple(
            float(mean_damage(rules, added) if injury else deed_chance(rules, table, added))
            for added in (given, plain)
        )
    return odds[0], odds[1]


@counts(InjuryRolled)
def injury_rolled(event: InjuryRolled, tally: Tally) -> None:
    who, roll = event.person, event.roll
    thrower = tally.dice(who, "injury", 6, roll.dice, roll.typed)
    if extra := event.damage_dice:
        tally.dice(who, "damage", 6, extra.faces, extra.typed)
    if (die := event.location_die) and die.faces:
        tally.dice(who, "location", tally.rules["action.location_die"], die.faces, die.typed)
    due, at_average = _table_odds(tally, "injury", roll)
    tally.outcome("damage", (thrower,), event.damage, due)
    tally.outcome("damage at average", (thrower,), event.damage, at_average)


@counts(EventRolled)
def event_rolled(event: EventRolled, tally: Tally) -> None:
    roll = event.roll
    thrower = tally.dice(event.person, "event", 6, roll.dice, roll.typed)
    met = tally.rules.events.get(roll.row)
    got = bool(met and met.deed)
    due, at_average = _table_odds(tally, event.table, roll)
    tally.outcome("deed_chances", (thrower,), got, due)
    tally.outcome("deed_chances at average", (thrower,), got, at_average)


class _Anyone(NamedTuple):
    """All that the odds know of a fighter, so that like boardings are worked out only once."""

    piece: bool
    abilities: tuple[str, ...]


def _opening(tally: Tally, id: ShipId) -> tuple[Side, list[Thrower]]:
    """A ship as she goes into a round, and all who share in how her boarding ends."""
    her = side(tally.state, tally.state[id])
    characters = [one.id for one in her.fighters if isinstance(one, Person) and not one.piece]
    nameless = tuple(_Anyone(one.piece, one.abilities) for one in her.fighters)
    return her._replace(fighters=nameless), [tally.thrower(each) for each in (id, *characters)]


def _note_opening_odds(event: RoundFought, tally: Tally) -> None:
    rules = tally.rules
    ours, attackers = _opening(tally, event.attacker.ship)
    theirs, defenders = _opening(tally, event.defender.ship)
    tally.memory[event.boarding] = None
    if max(pool_sizes(ours, theirs)) <= MAX_DICE:
        losses = tuple(rules["boarding.default_loss"])
        options = Options(rules["boarding.leftover_dice"], rules["boarding.kill_all_crew"], losses)
        tally.memory[event.boarding] = attackers, defenders, capture_chance(ours, theirs, options)


@lru_cache(maxsize=4096)
def _round_odds(attacker: int, defender: int, leftover: str) -> tuple[float, float]:
    win, tie, lose = round_counts(attacker, defender, leftover)
    return win / (win + tie + lose), lose / (win + tie + lose)


@counts(RoundFought)
def round_fought(event: RoundFought, tally: Tally) -> None:
    ours, theirs = event.attacker, event.defender
    attacker = tally.dice(ours.ship, "attacker", 6, ours.dice, ours.typed)
    defender = tally.dice(theirs.ship, "defender", 6, theirs.dice, theirs.typed)
    if event.boarding not in tally.memory:
        _note_opening_odds(event, tally)
    sizes = len(ours.dice), len(theirs.dice)
    if max(sizes) <= MAX_DICE:
        win, lose = _round_odds(*sizes, tally.rules["boarding.leftover_dice"])
        tally.outcome("rounds", (attacker,), event.winner == "attacker", win)
        tally.outcome("rounds", (defender,), event.winner == "defender", lose)


@counts(BoardingEnded)
def boarding_ended(event: BoardingEnded, tally: Tally) -> None:
    opening = tally.memory.pop(event.boarding, None)
    if opening and event.result != "called-off":
        attackers, defenders, chance = opening
        tally.outcome("boardings", attackers, event.result == "attacker-won", chance)
        tally.outcome("boardings", defenders, event.result == "defender-won", 1 - chance)


@counts(ShotsFired)
@counts(ShipRammed)
@counts(AttackUnreported)
def attack_made(event: ShotsFired | ShipRammed | AttackUnreported, tally: Tally) -> None:
    """The table says what such dice did, so they have no odds."""
    if event.dice:
        tally.dice(event.ship, "reported", 6, event.dice, typed=True)


@counts(DiceRolled)
def dice_rolled(event: DiceRolled, tally: Tally) -> None:
    sides = Notation.parse(event.notation).sides
    tally.dice(event.roller, "roll", sides, event.faces, event.typed)
