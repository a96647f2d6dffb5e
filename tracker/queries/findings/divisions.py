"""Findings about divisions, each measured against the same division without it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.narrator import POWER
from tracker.engine.records import RULES, replace
from tracker.errors import Refusal
from tracker.game.calendar.records import Session
from tracker.game.catalogue import read_command, read_events
from tracker.game.money.events import AccountOpened, BonusAwarded
from tracker.game.money.records import Account
from tracker.game.people.records import Person
from tracker.game.prizes.commands.dividing import PrizeDivide
from tracker.game.prizes.commands.paying_out import Brief, PayingOut
from tracker.game.prizes.events import (
    AccountPaid,
    CutPaid,
    PrizeDivided,
    SharePaid,
    StepPaid,
    Terms,
    WoundPayGiven,
)
from tracker.game.prizes.records import Muster, Prize
from tracker.game.ships.records import Ship
from tracker.history.places import Place, key_of, story_order
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.queries.findings.finding import FindingJson, finding
from tracker.queries.findings.stretch import Stretch, command_like, state_beside
from tracker.queries.view import View
from tracker.rules.dice import DiceSource
from tracker.rules.rulebook import Rulebook, setting
from tracker.rules.terms import share_words, term
from tracker.support.text import listed, plural

_REACH = 1_000  # entries either side of a stretch, in which to look for a change and its reversal
_DEPARTURES = ('"hands', '"include"', '"exclude"', '"skip"', '"wound_pay"', '"payees"')
_EDITS = (
    command_like("character edit", '"rank":'),
    command_like("character edit", '"shares":'),
    command_like("account edit", '"shares":'),
    command_like("ship edit", '"hands'),
    command_like("rules set"),
    command_like("rules load"),
)


def paid(events: Iterable[Event]) -> Counter[str]:
    """What an entry's division or bonus gave to each character and account."""
    found: Counter[str] = Counter()
    for event in events:
        match event:
            case SharePaid() | WoundPayGiven() | BonusAwarded():
                found[event.person] += event.amount
            case AccountPaid():
                found[event.account] += event.amount
            case CutPaid():
                found[event.to] += event.amount
            case StepPaid() if event.step.to and not event.step.wounds:
                found[event.step.to] += event.step.amount
    return found


def _terms(events: list[Event]) -> Terms:
    return next(event.terms for event in events if isinstance(event, PrizeDivided))


def _measured(
    view: View, step: Step, command: PrizeDivide, state: State, undo: "_Change | None" = None
) -> tuple[Counter[str], list[str]] | None:
    """Who gained against the division that `command` would make, or None if it is the same."""
    events = read_events(step.events)
    gains, terms = paid(events), _terms(events)
    ctx = Context(Overlay(state, step.place), DiceSource({}))
    try:
        brief = undo.without(ctx, command, terms.gross) if undo else command.brief(ctx, terms.gross)
        PayingOut(ctx, brief).run()
    except Refusal:
        return gains, ["Without that it could not have been divided, so all the pay is counted."]
    gains.subtract(paid(ctx.events))
    for event in ctx.events:
        if isinstance(event, AccountOpened) and not view.state.find(event.account):
            gains[POWER + event.name] = gains.pop(event.account, 0)  # it has only a name
    crew, would = (
        sum(group.count * group.amount for group in (each.pieces, each.hands))
        for each in (terms, _terms(ctx.events))
    )
    if crew != would:
        money = view.narrator.money
        return gains, [f"The nameless crew had {money(crew)}, and would have had {money(would)}."]
    return (gains, []) if any(gains.values()) else None


def _departures(view: View, step: Step, command: PrizeDivide) -> list[str]:
    names, name, money = view.narrator.names, view.narrator.name, view.narrator.money
    said = []
    if command.hands is not None or command.hands_by is not None:
        said.append(f"counted {plural(_terms(read_events(step.events)).hands.count, 'hand')}")
    if command.include:
        said.append(f"took in {names(command.include)}")
    if command.exclude:
        said.append(f"left out {names(command.exclude)}")
    said += [f'skipped the step "{each}"' for each in command.skip]
    said += [f"gave {name(id)} {money(pay)} in wound pay" for id, pay in command.wound_pay]
    parts = dict(command.cuts)
    return said + [
        f"gave {name(id)} a cut of {parts[label]}"
        for label, id in command.payees
        if id.startswith("person:")
    ]


def departures(stretch: Stretch) -> Iterator[FindingJson]:
    view = stretch.view
    for step in stretch.steps(*(command_like("prize divide", each) for each in _DEPARTURES)):
        command, key = read_command(step.command), key_of(step.place)
        assert isinstance(command, PrizeDivide)
        if not (said := _departures(view, step, command)):
            continue
        personal = {label for label, id in command.payees if id.startswith("person:")}
        plain = replace(
            command,
            hands=None,
            hands_by=None,
            include=(),
            exclude=(),
            skip=(),
            wound_pay=(),
            cuts=tuple(cut for cut in command.cuts if cut[0] not in personal),
        )
        if measured := _measured(view, step, plain, state_beside(view, step.place)):
            gains, notes = measured
            line = f"Division {key} departed from its muster or articles: it {listed(said)}."
            yield finding(view, "departure", [key], (), gains, [line, *notes])


def _standing(record: object, rules: Rulebook) -> dict[str, Any]:
    """What a division reads of a character, an account, a ship or the rules."""
    match record:
        case Person():
            # Own shares that equal the rank's come to the same as none.
            own = record.own_shares and Fraction(record.own_shares)
            usual = Fraction(rules.values.get(f"articles.shares.{record.rank}", 1))
            return {"rank": record.rank, "own_shares": None if own == usual else record.own_shares}
        case Account():
            return {"shares": record.shares}
        case Ship():
            return {"hands": record.hands}
    return {key: value for key, value in rules.values.items() if key.startswith("articles.")}


class _Change(NamedTuple):
    """Something that was changed at one entry, and changed back at another."""

    subject: str
    made: Place
    reversed: Place
    was: dict[str, Any]
    became: dict[str, Any]

    def covers(self, place: Place) -> bool:
        return story_order(self.made) < story_order(place) < story_order(self.reversed)

    def _restored(self, each: Any) -> Any:
        """A line of a muster, with the values from before the change."""
        return replace(each, **self.was)

    def without(self, ctx: Context, command: PrizeDivide, gross: int) -> Brief:
        """The terms of a division, had the change never been made."""
        if self.subject == RULES:
            values = (ctx.rules.values | self.was).items()
            kept = {key: value for key, value in values if value is not None}
            ctx.state[RULES] = Rulebook(kept, ctx.rules.stand_ins)
        brief = command.brief(ctx, gross)
        old, hands = brief.muster, brief.muster.hands
        prize = ctx.state.find(command.prize)
        typed = command.hands is not None
        if not typed and self.subject in (prize.ships if prize else (command.ship,)):
            hands = max(hands + self.was["hands"] - self.became["hands"], 0)
        company = (self._restored(m) if m.person == self.subject else m for m in old.company)
        stakes = (self._restored(s) if s.account == self.subject else s for s in old.stakes)
        held = tuple(stake for stake in stakes if stake.shares)
        return brief._replace(muster=Muster(tuple(company), held, old.pieces, hands))

    def words(self, view: View) -> str:
        def value(field: str, held: Any) -> str:
            if field in ("own_shares", "shares"):
                return share_words(held) if held else "the usual shares"
            if field == "hands":
                return plural(held, "hand")
            return term(held) if field == "rank" else "none" if held is None else setting(held)

        changes = [
            f"{f'{field} ' if self.subject == RULES else ''}from {value(field, was)} "
            f"to {value(field, self.became[field])}"
            for field, was in self.was.items()
        ]
        if changes[3:]:
            changes[2:] = [f"in {len(changes) - 2} other ways"]
        name = view.narrator.name
        who = "The articles changed" if self.subject == RULES else f"{name(self.subject)} went"
        when = f"at #{key_of(self.made)}, and back at #{key_of(self.reversed)}"
        return f"{who} {listed(changes)} {when}."


def _by_the_next_night(view: View, made: Place, later: Place) -> bool:
    """Whether `later` comes by the end of the first game session to begin after `made`."""
    session, begun = view.state.find(Session.id_for(view.header.last_session)), []
    while session and story_order(session.start) > story_order(made):
        begun.append(session)
        session = view.state.find(Session.id_for(session.previous))
    return not begun or view.end_of(begun[-1]).covers(later)


def _changes(stretch: Stretch) -> Iterator[_Change]:
    view = stretch.view
    edits: dict[str, list[Place]] = defaultdict(list)
    for step in stretch.steps(*_EDITS):
        command = read_command(step.command)
        named = (getattr(command, field, None) for field in ("character", "account", "ship"))
        edits[next(filter(None, named), RULES)].append(step.place)

    def standing(subject: str, place: Place, after: bool) -> dict[str, Any]:
        state = state_beside(view, place, after)
        return _standing(state.lookup(subject), state[RULES])

    for subject, places in edits.items():
        for index, made in enumerate(places[:-1]):
            if not _by_the_next_night(view, made, places[index + 1]):
                continue
            was, became = standing(subject, made, False), standing(subject, made, True)
            changed = [field for field in was | became if was.get(field) != became.get(field)]
            for later in places[index + 1 :]:
                if not changed or not _by_the_next_night(view, made, later):
                    break
                then = standing(subject, later, True)
                if back := [field for field in changed if then.get(field) == was.get(field)]:
                    values = ({field: each.get(field) for field in back} for each in (was, became))
                    yield _Change(subject, made, later, *values)
                    changed = [field for field in changed if field not in back]


def _musterings(view: View, prize: Prize) -> list[Place]:
    """Where she was taken, and where any consort joined."""
    later = map(view.place, prize.entries if prize.ships[1:] else ())
    joined = (at for at in later if "prize_joined" in view.log.step(at).events)
    return [view.place(prize.entry), *joined]


def brief_changes(stretch: Stretch) -> Iterator[FindingJson]:
    view = stretch.view
    changes = list(_changes(stretch.widened(_REACH, _REACH)))
    for step in stretch.steps(command_like("prize divide")) if changes else ():
        command, key = read_command(step.command), key_of(step.place)
        assert isinstance(command, PrizeDivide)
        prize = view.state.find(command.prize)
        mustered = _musterings(view, prize) if prize else [step.place]
        for change in changes:
            # The articles count on the day of the division, and the rest on the day of the muster.
            on_the_day = change.subject == RULES or change.subject in command.include
            if not any(map(change.covers, [step.place] if on_the_day else mustered)):
                continue
            if measured := _measured(view, step, command, state_beside(view, step.place), change):
                gains, notes = measured
                keys = [key_of(change.made), key_of(change.reversed), key]
                lines = [f"{change.words(view)} It counted in division {key}.", *notes]
                yield finding(view, "brief-change", keys, [change.subject], gains, lines)
