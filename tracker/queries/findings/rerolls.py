"""Which rolls gave way to others. It pairs each throw with the one that took its place."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from tracker.engine.commands import Command
from tracker.game.catalogue import read_command, read_events
from tracker.game.throws import Throws, throws_in
from tracker.history.edits import versions_of
from tracker.history.places import Place, key_of, number_of, story_order
from tracker.history.story import Amendments, Step
from tracker.queries.findings.stretch import Stretch
from tracker.queries.view import View
from tracker.rules.dice import Roll, other_dice

REACH = 300  # entries, from a roll that was struck out to the one that takes its place
DICE = '"rolls":{'  # in a stored command
WITH_TAKEN_BACK = ('*"taken_back":*',)
TAKEN_BACK = "taken back"
Question = tuple[object, ...]


class Throw(NamedTuple):
    place: Place  # of the entry that held it, or that it was taken back from
    command: Command
    declared: Throws[Any]
    rolls: dict[str, Roll]
    seats: tuple[str, ...]
    fate: str  # stands, undone, voided, dropped, amended or taken back

    @property
    def question(self) -> Question:
        return self.command.stored_name(), *self.declared.question()


class Reroll(NamedTuple):
    """The throws that gave way, and the one that answers their question today, if any does."""

    others: list[Throw]
    standing: Throw | None

    @property
    def with_other_dice(self) -> list[Throw]:
        stands = self.standing
        return [each for each in self.others if stands and other_dice(each.rolls, stands.rolls)]


def throws_of(step: Step, fate: str = "stands") -> list[Throw]:
    """An entry's own comes last. None, if it has no dice."""
    declared = throws_in(read_events(step.events)) if DICE in step.command else None
    if not declared:
        return []
    command = read_command(step.command)
    thrown = [(each.rolls, each.seats, TAKEN_BACK) for each in command.taken_back]
    thrown.append((command.rolls or {}, command.seats or (), fate))
    return [Throw(step.place, command, declared, *each) for each in thrown]


def _put_in_by(amendments: Amendments, place: Place) -> int:
    """The correction that last inserted or restored an entry, or 0."""
    revisions = amendments.revisions.get(place, ())
    return max((n for n, each in revisions if each.effect in ("inserted", "restored")), default=0)


def _entered_since(view: View, amendments: Amendments, place: Place, number: int) -> Iterator[Step]:
    """What has come into the story since entry `number`: beside `place`, or else at the end."""
    near = Stretch(view, place[0] - REACH, min(place[0] + REACH, number))
    for each in sorted(filter(near.holds, amendments.revisions), key=story_order):
        if _put_in_by(amendments, each) >= number and not (step := view.log.step(each)).removed:
            yield step
    first, size = number + 1, 2  # most often it is the very next
    while first <= (last := min(number + REACH, place[0] + 2 * REACH, view.log.last)):
        yield from view.in_force(first, min(first + size - 1, last))
        first, size = first + size, size * 4


def _same_occasion(view: View, gone: Throw, later: Throw, removed_by: int) -> bool:
    """In the same fight if that still stands, and otherwise on the same night."""
    fight = gone.declared.occasion()
    if fight and view.state.lookup(fight):
        return later.declared.occasion() == fight
    # A night that is struck out and played again takes the number under which this was typed.
    typed = view.log.get(gone.place[0])
    nights = view.session_at(gone.place), view.session_at((removed_by,)), typed and typed.session
    night = view.session_at(later.place)
    return night in nights[:2] or (night is not None and night == nights[2])


def _successor(
    view: View, amendments: Amendments, gone: Throw, removed_by: int, skip: int
) -> Step | None:
    """`skip` counts the earlier throws of the same question that are to be made again first."""
    question, name = gone.question, f'"{gone.command.stored_name()}"'
    later = (
        step
        for step in _entered_since(view, amendments, gone.place, removed_by)
        if name in step.command
        for throw in throws_of(step)[-1:]
        if throw.question == question and _same_occasion(view, gone, throw, removed_by)
    )
    found = list(islice(later, skip + 1))
    return found[-1] if found else None


def _displaced(stretch: Stretch) -> Iterator[tuple[Step | None, list[Throw]]]:
    """The throws of each version that left the story, after the entry that took its place."""
    view, amendments = stretch.view, stretch.amendments
    undone = ((number,) for number in amendments.undone if number not in amendments.corrections)
    places = filter(stretch.holds, {*undone, *amendments.revisions, *amendments.versions})
    struck: dict[Question, list[int]] = defaultdict(list)  # by which entries
    for place in sorted(places, key=story_order):
        versions = versions_of(place, amendments, view.log.get)[::-1]
        if not (thrown := [version for version in versions if DICE in version.command]):
            continue
        now, since = view.log.step(place), number_of(key_of(place))
        successors: dict[Question, Step | None] = {}
        if not now.removed:
            successors = {each.question: now for each in throws_of(now)}
        for version in thrown:
            fate = now.removed if now.removed and version.command == now.command else "amended"
            if not (throws := throws_of(version, fate)):
                continue
            if (question := throws[-1].question) not in successors:
                by = amendments.removed_by(place) or max(
                    (n for n, _ in amendments.revisions.get(place, ())), default=since
                )
                skip = sum(earlier > since for earlier in struck[question])
                successors[question] = _successor(view, amendments, throws[-1], by, skip)
                struck[question] = [*(each for each in struck[question] if each > since), by]
            yield successors[question], throws


def _distinct(throws: list[Throw]) -> list[Throw]:
    """Each version of an entry repeats its dice."""
    found: dict[object, Throw] = {}
    for each in throws:
        outcome = None if each.fate == TAKEN_BACK else each.declared.outcome()
        found.setdefault((each.place, tuple(each.rolls.items()), outcome), each)
    return list(found.values())


def rerolls(stretch: Stretch) -> Iterator[Reroll]:
    """Those whose standing dice are in the stretch, and those struck from it with none."""
    standing = {step.place: step for step in stretch.steps(*WITH_TAKEN_BACK)}
    gave_way: dict[Place, list[Throw]] = defaultdict(list)
    unanswered: dict[Place, list[Throw]] = defaultdict(list)
    for step, throws in _displaced(stretch.widened(2 * REACH, REACH)):
        if step:
            standing[step.place] = step
            gave_way[step.place] += throws
        elif stretch.holds(throws[0].place):
            unanswered[throws[0].place] += throws
    for place in sorted(filter(stretch.holds, standing), key=story_order):
        if throws := throws_of(standing[place]):
            yield Reroll(_distinct([*gave_way[place], *throws[:-1]]), throws[-1])
    yield from (Reroll(_distinct(throws), None) for throws in unanswered.values())
