"""Which rolls gave way to other dice. It pairs each throw with the one that took its place."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tracker.engine.commands import Command
from tracker.game.actions.commands.course import ActionStep
from tracker.game.boardings.events import RoundFought
from tracker.game.calendar.commands import RollDice
from tracker.game.catalogue import read_command, read_events
from tracker.game.ships.commands.manoeuvres import Attack
from tracker.history.edits import versions_of
from tracker.history.places import Place, key_of, number_of, story_order
from tracker.history.story import Amendments, Step
from tracker.queries.findings.stretch import Stretch
from tracker.queries.view import View
from tracker.rules.dice import Roll, other_dice

REACH = 300  # entries, from a roll that was struck out to the one that takes its place
_DICE = '"rolls":{'


class Throw(NamedTuple):
    step: Step  # the version of an entry that held it, or that it was taken back from
    command: Command
    rolls: dict[str, Roll]
    seats: tuple[str, ...]
    fate: str  # stands, undone, voided, dropped, amended or taken back


class Reroll(NamedTuple):
    standing: Throw
    others: list[Throw]


def _question(step: Step, command: Command) -> tuple[str | None, ...]:
    """What was rolled for. It names no fight, since that may have been undone and begun again."""
    name = command.stored_name()
    match command:
        case ActionStep():
            return name, command.character
        case RollDice():
            return name, command.notation, command.for_
        case Attack():
            return name, command.ship, command.target
    fought = (event for event in read_events(step.events) if isinstance(event, RoundFought))
    return name, *sorted(pool.ship for each in fought for pool in (each.attacker, each.defender))


def _throws(step: Step, fate: str) -> Iterator[Throw]:
    command = read_command(step.command)
    for each in command.taken_back:
        yield Throw(step, command, each.rolls, each.seats, "taken back")
    yield Throw(step, command, command.rolls or {}, command.seats or (), fate)


def _put_in_by(amendments: Amendments, place: Place) -> int:
    """The correction that last inserted or restored an entry, or 0."""
    revisions = amendments.revisions.get(place, ())
    return max((n for n, each in revisions if each.effect in ("inserted", "restored")), default=0)


def _entered_since(view: View, amendments: Amendments, place: Place, number: int) -> Iterator[Step]:
    """What has come into the story since entry `number`: beside `place`, or else at the end."""
    near = Stretch(view, place[0], place[0]).widened(REACH, REACH)
    revised = (each for each in amendments.revisions if near.holds(each) and each[0] <= number)
    for each in sorted(revised, key=story_order):
        if _put_in_by(amendments, each) >= number and not (step := view.log.step(each)).removed:
            yield step
    first, size = number + 1, 2  # most often it is the very next
    while first <= (last := min(number + REACH, view.log.last)):
        yield from view.in_force(first, min(first + size - 1, last))
        first, size = first + size, size * 4


def _same_occasion(view: View, gone: Throw, step: Step, removed_by: int) -> bool:
    """In the same fight if that still stands, and otherwise on the same night."""
    for field in ("action", "boarding"):
        fight = getattr(gone.command, field, None)
        if fight and view.state.lookup(fight):
            return bool(getattr(read_command(step.command), field) == fight)
    nights = view.session_at(gone.step.place), view.session_at((removed_by,))
    return view.session_at(step.place) in nights


def _successor(
    view: View, amendments: Amendments, gone: Throw, removed_by: int, skip: int
) -> Step | None:
    """`skip` counts the earlier throws of the same question that are to be made again first."""
    question = _question(gone.step, gone.command)
    later = (
        step
        for step in _entered_since(view, amendments, gone.step.place, removed_by)
        if _DICE in step.command
        and _question(step, read_command(step.command)) == question
        and _same_occasion(view, gone, step, removed_by)
    )
    found = list(islice(later, skip + 1))
    return found[-1] if found else None


def _displaced(stretch: Stretch) -> Iterator[tuple[Step, Throw]]:
    """Each throw that left the story, after the entry that answers its question today."""
    view, amendments = stretch.view, stretch.amendments
    undone = ((number,) for number in amendments.undone if number not in amendments.corrections)
    places = filter(stretch.holds, {*undone, *amendments.revisions, *amendments.versions})
    struck: dict[tuple[str | None, ...], list[int]] = defaultdict(list)  # by what, for a question
    for place in sorted(places, key=story_order):
        versions = versions_of(place, amendments, view.log.get)[::-1]
        if not (thrown := [version for version in versions if _DICE in version.command]):
            continue
        now, since = view.log.step(place), number_of(key_of(place))
        asked = _question(now, read_command(now.command))
        successors: dict[tuple[str | None, ...], Step | None] = {} if now.removed else {asked: now}
        for version in thrown:
            fate = now.removed if now.removed and version.command == now.command else "amended"
            *_, last = throws = list(_throws(version, fate))
            question = _question(version, last.command)
            if question not in successors:
                by = amendments.removed_by(place) or max(
                    (n for n, _ in amendments.revisions.get(place, ())), default=since
                )
                skip = sum(earlier > since for earlier in struck[question])
                successors[question] = _successor(view, amendments, last, by, skip)
                struck[question] = [*(each for each in struck[question] if each > since), by]
            if successor := successors[question]:
                yield from ((successor, throw) for throw in throws)


def rerolls(stretch: Stretch) -> list[Reroll]:
    """Those whose standing dice are in the stretch, in the story's order."""
    standing = {step.place: step for step in stretch.steps('*"taken_back":*')}
    gave_way: dict[Place, list[Throw]] = defaultdict(list)
    for step, throw in _displaced(stretch.widened(REACH, REACH)):
        standing[step.place] = step
        gave_way[step.place].append(throw)
    found = []
    for place in sorted(filter(stretch.holds, standing), key=story_order):
        *taken_back, stands = _throws(standing[place], "stands")
        others: list[Throw] = []
        for throw in (*gave_way[place], *taken_back):
            told = any(
                each.step.place == throw.step.place and each.rolls == throw.rolls for each in others
            )
            if not told and other_dice(throw.rolls, stands.rolls):
                others.append(throw)
        if others:
            found.append(Reroll(stands, others))
    return found
