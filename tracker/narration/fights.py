"""Boardings and actions, in words."""

from tracker.domain import action, action_results, action_rolls, boarding, rounds
from tracker.domain.records import RULES, Boarding, Pool
from tracker.domain.scene import Event
from tracker.history.places import public
from tracker.narration.ships import aside
from tracker.narration.voice import Narrator, roll_sum, term
from tracker.rules.rulebook import MARK, NOTHING
from tracker.text import listed, plural

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ENDINGS = {
    "attacker-won": "the attacker has won",
    "defender-won": "the defender has won",
    "called-off": "it is called off",
}
_RESULTS = {
    "won": "wins",
    "lost": "loses",
    "captured": "is overpowered",
    "subdued": "subdues",
}


def pool_faces(dice: tuple[int, ...] | list[int], pair: int | None) -> str:
    """`4 [2] 2`, with the die that decided in brackets."""
    return " ".join(f"[{face}]" if n == pair else str(face) for n, face in enumerate(dice))


def _verdict(voice: Narrator, fought: rounds.RoundFought) -> str:
    leftover = f" Leftover dice do not count{MARK}." * fought.stand_in
    if not fought.winner:
        return f"a tie, and nothing is lost.{leftover}"
    pools = fought.attacker, fought.defender
    winner, loser = pools if fought.winner == "attacker" else pools[::-1]
    if (n := fought.pair) is None:
        return f"{voice.name(winner.ship)} wins on leftover dice{MARK * fought.stand_in}."
    where = f"the {_ORDINALS[n]} pair" if n < len(_ORDINALS) else f"pair {n + 1}"
    return f"{voice.name(winner.ship)} wins, {winner.dice[n]} against {loser.dice[n]} on {where}."


def _round(voice: Narrator, fought: rounds.RoundFought, key: str) -> str:
    fight: Boarding | None = voice.state[fought.boarding]
    keys = [each.entry for each in fight.rounds] if fight else []
    title = f"Round {keys.index(key) + 1}" if key in keys else "A round"
    pools = fought.attacker, fought.defender
    width = min(24, max(len(voice.name(pool.ship)) for pool in pools))
    span = max(len(pool_faces(pool.dice, fought.pair)) for pool in pools)

    def row(pool: Pool) -> str:
        dice, how = pool_faces(pool.dice, fought.pair), "typed" if pool.typed else "rolled"
        return f"  {voice.name(pool.ship):<{width}}  {dice:<{span}}  ({how})"

    return "\n".join([f"{title}: {_verdict(voice, fought)}", *map(row, pools)])


def _injury(voice: Narrator, rolled: action_rolls.InjuryRolled) -> str:
    row = "Unhurt" if rolled.roll.row == NOTHING else term(rolled.roll.row).capitalize()
    details = []
    if extra := rolled.damage_dice:
        dice = "+".join(map(str, extra.faces))
        how = "typed" if extra.typed else "rolled"
        details.append(f"damage {rolled.damage - extra.value} + {dice} ({how}) = {rolled.damage}")
    if (die := rolled.location_die) and die.faces:
        how = "typed" if die.typed else "rolled"
        details.append(f"location die {die.value}{MARK * rolled.location_stand_in} ({how})")
    return (
        f"{voice.name(rolled.person)} rolls for injury:\n  {roll_sum(rolled.roll)}\n"
        f"{row}{': ' * bool(details)}{', '.join(details)}."
    )


def _event(voice: Narrator, rolled: action_rolls.EventRolled) -> str:
    row = rolled.roll.row
    known = voice.state[RULES].events.get(row)
    what = f"{term(row).capitalize()}{f': {known.played_as}' if known else ''}"
    return (
        f"{voice.name(rolled.person)} rolls on the {rolled.table} table:\n"
        f"  {roll_sum(rolled.roll)}\n{'No special event' if row == NOTHING else what}."
    )


def say(voice: Narrator, event: Event, key: str) -> str | None:
    name = voice.name
    match event:
        case boarding.BoardingStarted(_, attacker, defender):
            return f"{name(attacker)} boards {name(defender)}."
        case boarding.BoardingEnded(id, result):
            return f"Boarding {public(id)} is over: {_ENDINGS[result]}."
        case rounds.RoundFought():
            return _round(voice, event, key)
        case action.ActionStarted(_, ship, party, enemy):
            members = (
                name(m.person) + aside(m.attitude, m.duty != NOTHING and term(m.duty))
                for m in party
            )
            against = f" against {name(enemy)}" if enemy else ""
            return f"{name(ship)}'s party goes into action{against}: {listed(members)}."
        case action.OutcomeKnown(id, outcome, source):
            origin = source and f"from boarding {public(source)}"
            return f"Action {public(id)} is a {outcome}{aside(origin)}."
        case action_rolls.InjuryRolled():
            return _injury(voice, event)
        case action_rolls.EventRolled():
            return _event(voice, event)
        case action_results.EventResolved(_, person, kind, result, further, foe, feat):
            remarks = aside(term(kind), feat and term(feat), foe and f"against {foe}")
            remarks = f" {foe}" if result == "subdued" else remarks
            more = f" {plural(further, 'further injury roll')} to come." * bool(further)
            return f"{name(person)} {_RESULTS[result]}{remarks}.{more}"
        case action.RollsLapsed(_, person, why):
            return f"{name(person)}'s remaining rolls lapse ({why})."
        case action.ActionEnded(id, reason):
            return f"Action {public(id)} is {'cut short' if reason else 'over'}{aside(reason)}."
    return None
