"""Findings about divisions, each measured against the same division without it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.narrator import POWER
from tracker.engine.records import replace
from tracker.errors import Refusal
from tracker.game.catalogue import read_command, read_events
from tracker.game.money.events import AccountOpened, BonusAwarded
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
from tracker.history.places import key_of
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.queries.findings.finding import Found
from tracker.queries.findings.stretch import Hindsight, Stretch, command_like
from tracker.queries.view import View
from tracker.rules.dice import DiceSource
from tracker.support.text import listed, plural

DEPARTURES = tuple(
    command_like("prize divide", field)
    for field in ('"hands', '"include"', '"exclude"', '"skip"', '"wound_pay"', '"payees"')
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


def _crew_pay(terms: Terms) -> int:
    return sum(group.count * group.amount for group in (terms.pieces, terms.hands))


class Measure(NamedTuple):
    gains: Counter[str]
    terms: Terms
    crew_would: int | None  # None if the other division could not have been made

    def notes(self, view: View) -> list[str]:
        if self.crew_would is None:
            return ["Without that it could not have been divided, so all the pay is counted."]
        had, would = map(view.narrator.money, (_crew_pay(self.terms), self.crew_would))
        return [] if had == would else [f"The nameless crew had {had}, and would have had {would}."]


def measured(
    view: View, step: Step, state: State, otherwise: Callable[[Context, int], Brief]
) -> Measure | None:
    """Who gained against a division of the same gross on other terms; None if it is the same."""
    events = read_events(step.events)
    gains, terms = paid(events), _terms(events)
    ctx = Context(Overlay(state, step.place), DiceSource({}))
    try:
        PayingOut(ctx, otherwise(ctx, terms.gross)).run()
    except Refusal:
        return Measure(gains, terms, None)
    gains.subtract(paid(ctx.events))
    for event in ctx.events:
        if isinstance(event, AccountOpened) and not view.state.find(event.account):
            gains[POWER + event.name] = gains.pop(event.account, 0)  # it has only a name
    would = _crew_pay(_terms(ctx.events))
    return (
        Measure(gains, terms, would) if any(gains.values()) or would != _crew_pay(terms) else None
    )


def _personal_cuts(command: PrizeDivide) -> dict[str, str]:
    return {label: id for label, id in command.payees if id.startswith("person:")}


def _lines(key: str, command: PrizeDivide, measure: Measure, view: View) -> list[str]:
    names, name, money = view.narrator.names, view.narrator.name, view.narrator.money
    said, parts = [], dict(command.cuts)
    if command.hands is not None or command.hands_by is not None:
        said.append(f"counted {plural(measure.terms.hands.count, 'hand')}")
    if command.include:
        said.append(f"took in {names(command.include)}")
    if command.exclude:
        said.append(f"left out {names(command.exclude)}")
    said += [f'skipped the step "{each}"' for each in command.skip]
    said += [f"gave {name(id)} {money(pay)} in wound pay" for id, pay in command.wound_pay]
    said += [
        f"gave {name(id)} a cut of {parts[cut]}" for cut, id in _personal_cuts(command).items()
    ]
    line = f"Division {key} departed from its muster or articles: it {listed(said)}."
    return [line, *measure.notes(view)]


def departures(stretch: Stretch) -> Iterator[Found]:
    view, hindsight = stretch.view, Hindsight(stretch.view)
    for step in stretch.steps(*DEPARTURES):
        command, key = read_command(step.command), key_of(step.place)
        assert isinstance(command, PrizeDivide)
        plain = replace(
            command,
            hands=None,
            hands_by=None,
            include=(),
            exclude=(),
            skip=(),
            wound_pay=(),
            cuts=tuple(cut for cut in command.cuts if cut[0] not in _personal_cuts(command)),
        )
        if plain == command:
            continue
        if measure := measured(view, step, hindsight.before(step.place), plain.brief):
            lines = partial(_lines, key, command, measure)
            yield Found("departure", [key], (), measure.gains, lines)
