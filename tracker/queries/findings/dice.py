"""Findings about dice: those that gave way to others or to none, and those from a chosen seed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tracker.engine.commands import SEEDED
from tracker.engine.narrator import how_thrown
from tracker.engine.records import RULES
from tracker.game.catalogue import read_command
from tracker.history.places import key_of, public
from tracker.queries.entries import seat_words, some_entries
from tracker.queries.findings.finding import Found, ThrowJson
from tracker.queries.findings.rerolls import TAKEN_BACK, Throw, rerolls, throws_of
from tracker.queries.findings.stretch import Hindsight, Stretch
from tracker.queries.view import View
from tracker.rules.dice import Abandoned, Roll
from tracker.rules.terms import term
from tracker.support.text import listed, plural

Read = tuple[Throw, str | None]  # with its outcome

WITH_ABANDONED, WITH_SEED = ('*"abandoned":*',), (f"*{SEEDED}*",)


def _given(rolls: Mapping[str, Roll], seats: Sequence[str], seeded: bool = False) -> str:
    def spelt(purpose: str, roll: Roll) -> str:
        dice = ",".join(map(str, roll.faces)) or term(roll.named or f"a total of {roll.total}")
        return f"{purpose} {dice}" if rolls.keys() - {purpose} else dice

    ways = dict.fromkeys(how_thrown(roll.typed, seeded) for roll in rolls.values())
    dice = "; ".join(spelt(*each) for each in rolls.items())
    return f"{dice} ({listed(ways)} by {seat_words(list(seats or ['gm']))})"


def _throw_json(key: str, rolls: Mapping[str, Roll], fate: str) -> ThrowJson:
    dice = [list(roll.faces) for purpose, roll in rolls.items() if purpose != "location"]
    return {"entry": public(key), "dice": dice, "fate": fate}


def _throw_lines(what: str, throws: list[Read], view: View) -> list[str]:
    lines = [f"{throws[-1][0].declared.title(view.narrator)} {what}."]
    for throw, outcome in throws:
        key, fate = key_of(throw.place), throw.fate
        when = f"Taken back before #{key}" if fate == TAKEN_BACK else f"#{key}, {fate}"
        verb = "means" if fate == "stands" else "would have meant"
        meant = outcome and f", which {verb} {throw.declared.in_words(outcome, view.narrator)}"
        given = _given(throw.rolls, throw.seats, throw.command.seeded)
        lines.append(f"{when}: {given}{meant or ''}.")
    return lines


def _of_throws(kind: str, what: str, throws: list[Read]) -> Found:
    """Nothing was gained by throws that all came to the same."""
    keys, last = [key_of(each.place) for each, _ in throws], throws[-1][0]
    outcomes = {outcome for _, outcome in throws}
    mattered = last.fate == "stands" and (len(outcomes) > 1 or outcomes == {None})
    return Found(
        kind,
        keys,
        last.declared.rollers(),
        {},
        partial(_throw_lines, what, throws),
        [(keys[-1], last.declared)] if mattered else (),
        [_throw_json(key_of(each.place), each.rolls, each.fate) for each, _ in throws],
    )


def thrown_again(stretch: Stretch) -> Iterator[Found]:
    hindsight = Hindsight(stretch.view)

    def read(throw: Throw) -> Read:
        """Dice that were taken back have no events, so they are read as their entry's own were."""
        if throw.fate != TAKEN_BACK:
            return throw, throw.declared.outcome()
        return throw, throw.declared.outcome_of(throw.rolls, hindsight.before(throw.place)[RULES])

    for reroll in rerolls(stretch):
        others, stands = reroll
        if not stands:
            if others[-1].declared.is_over(stretch.view.state):
                what = "was struck out, and the fight ended without it"
                yield _of_throws("struck-out", what, list(map(read, others)))
        elif again := reroll.with_other_dice:
            what = f"had {len(again) + 1} throws"
            yield _of_throws("rerolled", what, list(map(read, (*again, stands))))
        elif again := [e for e in others if e.declared.outcome() != stands.declared.outcome()]:
            what = "kept its dice, and they came to mean something else"
            yield _of_throws("reread", what, list(map(read, (*again, stands))))


def _abandoned_lines(key: str, left: list[Abandoned], view: View) -> list[str]:
    name = view.narrator.name(left[0].roller)
    lines = [f"Dice were given for {name}, and their roll was never recorded."]
    for each in left:
        purposes = f"{next(iter(each.dice))} " if len(each.dice) == 1 else ""
        lines.append(f"Abandoned at #{key}: {purposes}{_given(each.dice, each.seats)}.")
    return lines


def abandoned(stretch: Stretch) -> Iterator[Found]:
    """They are read from the entry as first recorded, so undoing that does not lose them."""
    log = stretch.view.log
    numbers = stretch.numbers(*WITH_ABANDONED)
    for entry in filter(None, (log.get(n) for n in numbers if stretch.holds((n,)))):
        key, by_roller = str(entry.number), defaultdict(list)
        for each in read_command(entry.command).abandoned:
            by_roller[each.roller].append(each)
        for roller, left in by_roller.items():
            throws = [_throw_json(key, each.dice, "abandoned") for each in left]
            lines = partial(_abandoned_lines, key, left)
            yield Found("struck-out", [key], [roller], {}, lines, throws=throws)


def _seeded_lines(night: int | None, keys: list[str], view: View) -> list[str]:
    when = f"In session {night}" if night else "Outside any session"
    return [
        f"{when}, the dice of {plural(len(keys), 'roll')} came from a chosen seed "
        f"({some_entries(keys)}). The same seed always gives the same dice."
    ]


def seeded(stretch: Stretch) -> Iterator[Found]:
    for night, steps in stretch.by_night(*WITH_SEED):
        thrown = ((step, throw) for step in steps for throw in throws_of(step)[-1:])
        if rolls := [(key_of(step.place), throw.declared) for step, throw in thrown]:
            keys = [key for key, _ in rolls]
            people = list(dict.fromkeys(id for _, each in rolls for id in each.rollers()))
            yield Found("seeded", keys, people, {}, partial(_seeded_lines, night, keys), rolls)
