"""What is due: the rounds, rolls, results and awards that the table still owes the log."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from tracker.engine.narrator import Narrator
from tracker.game.actions.records import OPEN_ACTIONS, Action, Part
from tracker.game.boardings.records import OPEN_BOARDINGS, Boarding
from tracker.game.boardings.sides import must_wait, side
from tracker.game.money.records import Deed
from tracker.history.places import public
from tracker.history.state import State
from tracker.presentation.suggestions import Blank, Suggestion, suggest
from tracker.rules.odds import pool_sizes
from tracker.rules.rulebook import OUTCOMES
from tracker.rules.terms import deed_words
from tracker.support.text import plural

# The whole party rolls for injury, then for events; each result brings its further rolls.
_RULE_ORDER = ("round", "turn", "outcome", "injury", "event", "resolve")
_DICE = Blank("DICE")


class Task(NamedTuple):
    step: str  # one of _RULE_ORDER, or award
    what: str
    suggestion: Suggestion
    subject: Boarding | Action | Part | Deed


def next_pools(state: State, fight: Boarding) -> tuple[int, int]:
    """How many dice the attacker and the defender roll in the next round."""
    return pool_sizes(side(state, state[fight.attacker]), side(state, state[fight.defender]))


def possible_results(narrator: Narrator, part: Part) -> list[str]:
    results = ["won", "lost", "captured"]
    return [*results, "subdued"] if narrator.rules.events[str(part.event)].subdue else results


def _round_due(narrator: Narrator, fight: Boarding) -> Task:
    state = narrator.state
    attacker, defender = narrator.name(fight.attacker), narrator.name(fight.defender)
    if must_wait(state, fight):
        return Task("turn", f"{attacker} has had her round for this turn.", suggest("turn"), fight)
    ours, theirs = next_pools(state, fight)
    pools = f"{attacker} {plural(ours, 'die', 'dice')}, {defender} {theirs}"
    which = attacker if len(OPEN_BOARDINGS.ids(state)) > 1 else None
    roll = suggest("board roll", which, attacker=_DICE, defender=_DICE)
    return Task("round", f"Round {fight.rounds + 1}: {pools}.", roll, fight)


def _step_due(narrator: Narrator, part: Part, step: str) -> Task:
    name = narrator.name(part.person)
    if step == "resolve":
        what = f"{name}'s event: {narrator.rules.events[str(part.event)].played_as}."
        results = Blank("|".join(possible_results(narrator, part)))
        return Task(step, what, suggest("action resolve", name, results), part)
    what = f"{name} rolls for {'injury' if step == 'injury' else 'a special event'}."
    return Task(step, what, suggest(f"action {step}", name, dice=_DICE), part)


def _action_due(narrator: Narrator, action: Action) -> Iterator[Task]:
    state = narrator.state
    ship = state[action.ship]
    if action.outcome:
        for part in state.each(action.parts):
            if step := part.due(action):
                yield _step_due(narrator, part, step)
    elif not ship.boarding:
        which = ship.name if len(OPEN_ACTIONS.ids(state)) > 1 else None
        outcome = suggest("action outcome", Blank("|".join(OUTCOMES)), ship=which)
        yield Task("outcome", f"{ship.name}'s action waits for its outcome.", outcome, action)


def _award_due(narrator: Narrator, deed: Deed) -> Task:
    person, feat = narrator.state[deed.person], narrator.state[deed.part].feat
    what = f"{person.name} {deed_words(deed.kind, feat)}: an extra share or a bonus is due."
    which = public(deed.id) if len(person.pending) > 1 else None
    return Task("award", what, suggest("award share", person.name, deed=which), deed)


def tasks_due(
    narrator: Narrator, latest_deeds: int = 0, touching: Container[str] | None = None
) -> list[Task]:
    """In the order of the rules. With `touching`, only what involves one of those records."""
    state = narrator.state

    def concerned(*ids: str) -> bool:
        return touching is None or any(id in touching for id in ids)

    tasks = [
        _round_due(narrator, fight)
        for fight in OPEN_BOARDINGS.records(state)
        if concerned(fight.id, fight.attacker, fight.defender)
    ]
    for action in OPEN_ACTIONS.records(state):
        if concerned(action.id, *action.parts):
            tasks += _action_due(narrator, action)
    tasks.sort(key=lambda task: _RULE_ORDER.index(task.step))
    return tasks + [
        _award_due(narrator, deed)
        for deed in state.select(Deed, latest_deeds, award=None)
        if concerned(deed.id, deed.part, state[deed.part].action)
    ]
