"""Findings about awards and purses, and the corrections that bear on them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from tracker.game.actions.events import EventResolved, EventRolled
from tracker.game.catalogue import read_events
from tracker.game.money.events import AwardRevoked, BonusAwarded, DeedDone, ShareAwarded
from tracker.game.money.inputs import AnyHolder
from tracker.game.money.records import Account, Award, Deed
from tracker.game.people.records import Person
from tracker.game.prizes.events import SharePaid
from tracker.game.ships.records import Ship
from tracker.history.entries import Revision, controls_of
from tracker.history.places import key_of, public, story_order
from tracker.history.story import Step
from tracker.queries.findings.divisions import paid
from tracker.queries.findings.finding import FindingJson, finding
from tracker.queries.findings.stretch import Stretch, command_like
from tracker.queries.view import View
from tracker.rules.terms import deed_words, share_words, term
from tracker.support.text import listed, plural

# Events that bear on who earned what.
TELLING = (
    DeedDone,
    ShareAwarded,
    BonusAwarded,
    AwardRevoked,
    SharePaid,
    EventRolled,
    EventResolved,
)
_MOST_TOLD = 4  # awards or corrected entries in one finding


def _within(stretch: Stretch, key: str) -> bool:
    return stretch.whole or stretch.holds(stretch.view.place(key))


def _awards(stretch: Stretch) -> list[Award]:
    state = stretch.view.state
    if stretch.whole:
        return state.select(Award)
    steps = stretch.steps(*map(command_like, ("award share", "award bonus", "import roster")))
    events = (event for step in steps for event in read_events(step.events))
    return [state[e.award] for e in events if isinstance(e, ShareAwarded | BonusAwarded)]


def _uneven(stretch: Stretch, awards: list[Award]) -> Iterator[FindingJson]:
    """One for each kind of deed and size of award, against the least that another had for it."""
    view, name, wanted = stretch.view, stretch.view.narrator.name, {each.id for each in awards}
    if not any(each.shares and each.deed for each in awards):
        return
    every = awards if stretch.whole else view.state.select(Award)
    earned = [each for each in every if each.shares and each.deed and not each.revoked_by]
    if len({each.shares for each in earned}) < 2:
        return
    by_kind: dict[str, list[tuple[Fraction, Award]]] = defaultdict(list)
    kinds = {deed.award: deed.kind for deed in view.state.select(Deed)}
    for award in earned:
        by_kind[kinds[award.id]].append((Fraction(str(award.shares)), award))
    for kind, sized in by_kind.items():
        sized.sort(key=lambda each: each[0])
        runner_up = next((each for each in sized if each[1].person != sized[0][1].person), None)
        groups: dict[tuple[Fraction, Fraction, Award], list[Award]] = defaultdict(list)
        for size, award in sized:
            least = runner_up if award.person == sized[0][1].person else sized[0]
            if least and least[0] < size:
                groups[size, *least].append(award)
        for (size, less, other), larger in groups.items():
            if wanted.isdisjoint(each.id for each in larger):
                continue
            gains: Counter[str] = Counter()
            for award in larger:
                gains[award.person] += (award.amount or 0) * (size - less) // size
            whose = [f"{name(each.person)} (#{public(each.id)})" for each in larger]
            if whose[_MOST_TOLD:]:
                whose[_MOST_TOLD:] = [plural(len(whose) - _MOST_TOLD, "other")]
            line = (
                f"The same kind of deed ({term(kind)}) earned {share_words(str(size))} for "
                f"{listed(whose)}, and {share_words(str(less))} for {name(other.person)} "
                f"(#{public(other.id)})."
            )
            keys = [each.id for each in (*larger, other)]
            yield finding(view, "uneven-award", keys, [*gains, other.person], gains, [line])


def about_awards(stretch: Stretch) -> Iterator[FindingJson]:
    view, awards = stretch.view, _awards(stretch)
    yield from _uneven(stretch, awards)
    for award in awards:
        if award.deed and not award.revoked_by:
            continue
        who, worth = award.person, award.amount or 0
        whose = f"Award {public(award.id)} to {view.narrator.name(who)}"
        if not award.deed:
            gains: dict[str, int] = {who: 0 if award.revoked_by else worth}
            line = f"{whose} is discretionary: {award.reason}."
            yield finding(view, "discretionary", [award.id], [who], gains, [line])
        if award.revoked_by:
            line, keys = f"{whose} was revoked: {award.revoked_for}.", [award.id, award.revoked_by]
            yield finding(view, "revoked", keys, [who], {who: -worth}, [line])


def pending(stretch: Stretch) -> Iterator[FindingJson]:
    view = stretch.view
    for deed in view.state.select(Deed, award=None):
        if _within(stretch, deed.when.entry):
            did = deed_words(deed.kind, view.state[deed.part].feat)
            who = view.narrator.name(deed.person)
            line = f"Deed {public(deed.id)} is not yet rewarded: {who} {did}."
            yield finding(view, "pending", [deed.id], [deed.person], {}, [line])


def in_debt(view: View) -> list[AnyHolder]:
    select = view.state.select
    return [
        *select(Ship, in_debt=True),
        *select(Person, in_debt=True),
        *select(Account, in_debt=True),
    ]


def overdrawn(view: View) -> Iterator[FindingJson]:
    for each in in_debt(view):
        line = f"{each.name} is {view.narrator.money(-each.purse)} in debt."
        yield finding(view, "overdrawn", [], [each.id], {each.id: each.purse}, [line])


def corrected(stretch: Stretch) -> Iterator[FindingJson]:
    """One for each correction that touched a deed, an award or a payout in the stretch."""
    view = stretch.view
    touched = (each for each in stretch.amendments.revisions.items() if stretch.holds(each[0]))
    numbers = {number for _, revisions in touched for number, _ in revisions}
    if view.until:  # a look back tells of no correction that was still to come
        numbers = {number for number in numbers if view.until.covers((number,))}
    if not numbers:
        return
    # A correction may reach beyond the stretch, and its gains are those of the whole of it.
    every = view.log.amendments(1 if stretch.whole else _earliest(view, numbers))
    changes: dict[int, list[tuple[str, Step, Step]]] = defaultdict(list)
    for place in sorted(every.revisions, key=story_order):
        if view.until and not view.until.covers(place):
            continue
        first = view.log.get(place[0]) if len(place) == 1 else None
        was = Step(place, "", first.events if first and place[0] not in every.undone else "[]")
        for number, revision in every.revisions[place]:
            now = Step(place, revision.command_text, revision.events_text)
            now = now if revision.in_force else Step(place, "", "[]")
            changes[number].append((revision.effect, was, now))
            was = now
    for number in sorted(numbers):
        gains: Counter[str] = Counter()
        keys, people, lines = [], [], []
        for effect, was, now in changes[number]:
            before, after = read_events(was.events), read_events(now.events)
            if telling := [each for each in (*before, *after) if isinstance(each, TELLING)]:
                gains.update(paid(after))
                gains.subtract(paid(before))
                keys.append(key_of(now.place))
                people += [each.person for each in telling if not isinstance(each, SharePaid)]
                said = view.lines(now if after else was)[0].removesuffix(":")
                lines.append(f"#{keys[-1]}, {effect}: {said}")
        if keys:
            if lines[_MOST_TOLD:]:
                lines[_MOST_TOLD:] = [f"And {len(lines) - _MOST_TOLD:,} more."]
            day, reason = view.log.recorded_at(number)[:10], view.log.request(number).reason
            lines.insert(0, f"Correction {number}, on {day}: {reason}")
            yield finding(view, "corrected", keys, people, gains, lines)


def _earliest(view: View, corrections: set[int]) -> int:
    entries = filter(None, map(view.log.get, corrections))
    events = (event for entry in entries for event in controls_of(entry))
    return min(event.place[0] for event in events if isinstance(event, Revision))
