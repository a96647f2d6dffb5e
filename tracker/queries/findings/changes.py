"""Findings about what was changed, counted in a division or a roll, and was soon changed back."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from tracker.engine.context import Context
from tracker.engine.records import RULES, replace
from tracker.errors import Refusal
from tracker.game.calendar.records import Session
from tracker.game.catalogue import read_command, read_events
from tracker.game.money.records import Account
from tracker.game.people.records import Person
from tracker.game.prizes.commands.dividing import PrizeDivide
from tracker.game.prizes.commands.paying_out import Brief
from tracker.game.prizes.muster import mustered
from tracker.game.prizes.records import Muster, Prize, Stake
from tracker.game.roll_bases import BASES, Basis
from tracker.game.ships.records import Ship
from tracker.game.throws import declared, throws_in
from tracker.history.places import Place, key_of, story_order
from tracker.history.state import Id, Overlay, State
from tracker.history.story import Step
from tracker.queries.entries import some_entries
from tracker.queries.findings.divisions import Measure, measured
from tracker.queries.findings.finding import Found
from tracker.queries.findings.rerolls import DICE, Throw, throws_of
from tracker.queries.findings.stretch import Hindsight, Stretch, command_like
from tracker.queries.view import View
from tracker.rules.dice import DiceSource
from tracker.rules.rule_keys import both_ways, name_of, value_words
from tracker.rules.rulebook import Rulebook, setting
from tracker.rules.terms import share_words, term
from tracker.support.text import listed, plural

AHEAD = 1_000  # entries, from a change to the one that takes it back
EDITS = (
    *(command_like("character edit", f'"{field}":') for field in ("rank", "shares", "ship")),
    *(command_like("account edit", f'"{field}":') for field in ("shares", "ship")),
    command_like("ship edit", '"hands'),
    *map(command_like, ("character leave", "character join", "hands move", "hands hire")),
    command_like("rules set"),
    command_like("rules load"),
    command_like("articles set"),
)


def _basis(subject: str) -> Basis | None:
    return BASES.get(subject.partition(":")[0])


def _standing(subject: str, state: State) -> dict[str, Any]:
    """What a division or a roll reads of a record, or of the rules."""
    if basis := _basis(subject):
        return {field: getattr(state.lookup(subject), field) for field in basis.fields}
    rules = state[RULES]
    match record := state.lookup(subject):
        case Person():
            # Own shares that equal the rank's come to the same as none.
            usual = Fraction(rules.values.get(f"articles.shares.{record.rank}", 1))
            own = None if Fraction(record.own_shares or usual) == usual else record.own_shares
            return {"rank": record.rank, "own_shares": own, "ship": record.ship}
        case Account():
            return {"shares": record.shares, "ship": record.ship}
        case Ship():
            return {"hands": record.hands}
    return dict(rules.values)


class _Change(NamedTuple):
    """Something that was changed at one entry, and changed back at another."""

    subject: str
    made: Place
    reversed: Place
    was: dict[str, Any]
    became: dict[str, Any]

    def covers(self, place: Place) -> bool:
        return story_order(self.made) < story_order(place) < story_order(self.reversed)

    def unmake(self, state: State) -> None:
        """Put the old values into the rules or the record."""
        record: Any = state.lookup(self.subject)
        if self.subject == RULES:
            values = (record.values | self.was).items()
            kept = {key: value for key, value in values if value is not None}
            state[RULES] = Rulebook(kept, record.stand_ins)
        else:
            state[self.subject] = replace(record, **self.was)

    def _muster(self, state: State, old: Muster, ships: tuple[str, ...], typed: bool) -> Muster:
        was, subject = self.was, self.subject
        record = state.lookup(subject)
        company, stakes, hands = list(old.company), list(old.stakes), old.hands
        if isinstance(record, Ship) and not typed and subject in ships:
            hands = max(hands + was["hands"] - self.became["hands"], 0)
        elif isinstance(record, Person):
            terms = {field: value for field, value in was.items() if field != "ship"}
            company = [replace(m, **terms) if m.person == subject else m for m in company]
            aboard = any(m.person == subject for m in company)
            if "ship" in was and was["ship"] not in ships:
                company = [m for m in company if m.person != subject]
            elif "ship" in was and not aboard:
                company += mustered(state, [record.id], was["ship"])
        elif isinstance(record, Account):
            held = next((s.shares for s in stakes if s.account == subject), None)
            stakes = [s for s in stakes if s.account != subject]
            if record.ship in ships and (shares := was.get("shares", held or record.shares)):
                stakes.append(Stake(record.id, shares))
        return Muster(tuple(company), tuple(stakes), old.pieces, hands)

    def without(self, command: PrizeDivide, ctx: Context, gross: int) -> Brief:
        """The terms of a division, had the change never been made."""
        if not self.subject.startswith("ship:"):  # her hands may have changed again since
            self.unmake(ctx.state)
        brief, prize = command.brief(ctx, gross), ctx.state.find(command.prize)
        if self.subject in (*command.include, *command.exclude) and "ship" in self.was:
            return brief  # they are in or out whatever their ship
        ships = prize.ships if prize else (command.ship,)
        muster = self._muster(ctx.state, brief.muster, ships, command.hands is not None)
        return brief._replace(muster=muster)

    def words(self, view: View) -> str:
        name = view.narrator.name

        def value(field: str, held: Any) -> str:
            if field in ("own_shares", "shares"):
                return share_words(held) if held else "the usual shares"
            if field == "hands":
                return plural(held, "hand")
            if field == "ship":
                return name(held) if held else "no ship"
            return term(held) if field == "rank" else "none" if held is None else setting(held)

        def sentence(who: str, what: Callable[[str], str], said: Callable[[str, Any], str]) -> str:
            changes = [
                f"{what(field)}from {said(field, was)} to {said(field, self.became[field])}"
                for field, was in self.was.items()
            ]
            if changes[3:]:
                changes[2:] = [f"in {len(changes) - 2} other ways"]
            when = f"at #{key_of(self.made)}, and back at #{key_of(self.reversed)}"
            return f"{who} {listed(changes)} {when}."

        if _basis(self.subject):
            when = f"at #{key_of(self.made)}, and changed back at #{key_of(self.reversed)}"
            return f"{name(self.subject)} had its {listed(self.was)} changed {when}."
        if self.subject != RULES:
            return sentence(f"{name(Id(self.subject))} went", lambda field: "", value)
        return both_ways(
            sentence("The rules changed", lambda key: f"{key} ", value),
            sentence("The rules changed", lambda key: f"the {name_of(key)} ", value_words),
        )


def _by_the_next_night(view: View, made: Place, later: Place) -> bool:
    """Whether `later` comes by the end of the first game session to begin after `made`."""
    if later[0] - made[0] > AHEAD:
        return False
    between = Stretch(view, made[0], later[0]).steps(command_like("session start"))
    for step in between:
        if story_order(made) < story_order(step.place) < story_order(later):
            night = view.state[Session.id_for(view.session_at(step.place))]
            return view.end_of(night).covers(later)
    return True


def _subjects(step: Step) -> list[str]:
    command = read_command(step.command)
    named = (getattr(command, field, None) for field in ("character", "account", "ship"))
    return [next(filter(None, named), RULES), *filter(None, [getattr(command, "to", None)])]


def _changes(stretch: Stretch) -> Iterator[_Change]:
    view, hindsight = stretch.view, Hindsight(stretch.view)
    edits: dict[str, list[Step]] = defaultdict(list)
    for step in stretch.steps(*EDITS):
        for subject in _subjects(step):
            edits[subject].append(step)
    declared()
    for basis in BASES.values():
        for step in stretch.steps(command_like(basis.command)):
            for subject in filter(None, map(basis.changed_by, read_events(step.events))):
                edits[subject].append(step)
    # Only an edit with another close to it is worth a look back, and those are made in order.
    pairs = [
        (subject, one.place, two.place)
        for subject, steps in edits.items()
        for one, two in pairwise(steps)
        if _by_the_next_night(view, one.place, two.place)
    ]
    wanted = {(place, subject) for subject, *places in pairs for place in places}
    seen: dict[str, list[tuple[Place, dict[str, Any], dict[str, Any]]]] = defaultdict(list)
    for place, subject in sorted(wanted, key=lambda each: (story_order(each[0]), each[1])):
        was = _standing(subject, hindsight.before(place))
        seen[subject].append((place, was, _standing(subject, hindsight.after(place))))
    for subject, looks in seen.items():
        for index, (made, was, became) in enumerate(looks):
            changed = [field for field in was | became if was.get(field) != became.get(field)]
            for later, _, then in looks[index + 1 :]:
                if not changed or not _by_the_next_night(view, made, later):
                    break
                if back := [field for field in changed if then.get(field) == was.get(field)]:
                    values = ({field: each.get(field) for field in back} for each in (was, became))
                    yield _Change(subject, made, later, *values)
                    changed = [field for field in changed if field not in back]


def _musterings(view: View, prize: Prize) -> list[Place]:
    """Where she was taken, and where any consort joined."""
    later = map(view.place, prize.entries if prize.ships[1:] else ())
    joined = (at for at in later if "prize_joined" in view.log.step(at).events)
    return [view.place(prize.entry), *joined]


def _division_lines(change: _Change, key: str, measure: Measure, view: View) -> list[str]:
    return [change.words(view) + f" It counted in division {key}.", *measure.notes(view)]


def _in_divisions(stretch: Stretch, changes: list[_Change]) -> Iterator[Found]:
    view, hindsight = stretch.view, Hindsight(stretch.view)
    for step in stretch.steps(command_like("prize divide")):
        command, key = read_command(step.command), key_of(step.place)
        assert isinstance(command, PrizeDivide)
        prize = view.state.find(command.prize)
        musterings = _musterings(view, prize) if prize else [step.place]
        for change in changes:
            # The articles count on the day of the division, and the rest on the day of the muster.
            on_the_day = change.subject == RULES or change.subject in command.include
            if not any(map(change.covers, [step.place] if on_the_day else musterings)):
                continue
            otherwise = partial(change.without, command)
            if measure := measured(view, step, hindsight.before(step.place), otherwise):
                keys = [key_of(change.made), key_of(change.reversed), key]
                lines = partial(_division_lines, change, key, measure)
                yield Found("brief-change", keys, [change.subject], measure.gains, lines)


def _outcome_without(change: _Change, throw: Throw, state: State) -> str | None:
    """None if it would have taken dice that were never thrown, such as a wound's."""
    ctx = Context(Overlay(state, throw.place), DiceSource(throw.rolls))
    change.unmake(ctx.state)
    try:
        throw.command.decide(ctx)
    except Refusal:
        return None
    throws = throws_in(ctx.events)
    return throws.outcome() if throws else None


def _roll_lines(change: _Change, rolls: list[tuple[Throw, str | None]], view: View) -> list[str]:
    keys = [key_of(throw.place) for throw, _ in rolls]
    lines = [
        change.words(view) + f" It counted in {plural(len(keys), 'roll')} ({some_entries(keys)})."
    ]
    for key, (throw, would) in zip(keys, rolls, strict=True):
        words = partial(throw.declared.in_words, narrator=view.narrator)
        other = f"have meant {words(would)}" if would else "have called for other dice"
        title, means = throw.declared.title(view.narrator), words(str(throw.declared.outcome()))
        lines.append(f"#{key}: {title} means {means}, and without the change would {other}.")
    return lines


def _in_rolls(stretch: Stretch, change: _Change) -> Iterator[Found]:
    view, hindsight, rolls = stretch.view, Hindsight(stretch.view), []
    during = Stretch(view, change.made[0], change.reversed[0]).steps(f"*{DICE}*")
    for throw in (each for step in during for each in throws_of(step)[-1:]):
        outcome, concerned = throw.declared.outcome(), (RULES, *throw.declared.rollers())
        if basis := _basis(change.subject):
            concerned += tuple(basis.read_by(throw.declared.event))
        if outcome and change.covers(throw.place) and change.subject in concerned:
            would = _outcome_without(change, throw, hindsight.before(throw.place))
            if would != outcome:
                rolls.append((throw, would))
    if any(stretch.holds(throw.place) for throw, _ in rolls):
        followed = [(key_of(throw.place), throw.declared) for throw, _ in rolls]
        keys = [key_of(change.made), key_of(change.reversed), *(key for key, _ in followed)]
        people = [id for _, each in followed for id in each.rollers()]
        yield Found("brief-change", keys, people, {}, partial(_roll_lines, change, rolls), followed)


def _first_muster(stretch: Stretch) -> int:
    """A prize may be divided long after she was taken."""
    view, first = stretch.view, stretch.first
    for step in stretch.steps(command_like("prize divide", '"prize":')) if first > 1 else ():
        if prize := view.state.find(getattr(read_command(step.command), "prize", None)):
            first = min(first, view.place(prize.entry)[0])
    return first


def brief_changes(stretch: Stretch) -> Iterator[Found]:
    changes = list(_changes(stretch._replace(first=_first_muster(stretch)).widened(AHEAD, AHEAD)))
    if in_shares := [change for change in changes if not _basis(change.subject)]:
        yield from _in_divisions(stretch, in_shares)
    for change in changes:
        on_the_dice = (
            _basis(change.subject)
            or "rank" in change.was
            or any(
                change.subject == RULES and not key.startswith("articles.") for key in change.was
            )
        )
        if on_the_dice and change.made[0] <= stretch.last and stretch.first <= change.reversed[0]:
            yield from _in_rolls(stretch, change)
