"""Running a command: bind what was typed, decide, then settle the fights that it touched."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.domain import action, boarding, command
from tracker.domain.binder import Binder
from tracker.domain.catalogue import COMMANDS, read_command, read_events
from tracker.domain.command import Command
from tracker.domain.identity import kept_ids
from tracker.domain.purses import refuse_overdraft
from tracker.domain.scene import Event, Scene
from tracker.domain.suggestions import read_suggestion
from tracker.errors import FileProblem, Refusal
from tracker.history.entries import unreadable
from tracker.history.places import Place, key_of
from tracker.history.rebase import Decision
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.rules.dice import Cup, Roll
from tracker.text import close_to, shown, whole

# What an event raises when it does not fit the state, which only a damaged log can bring about.
_MISFITS = (FileProblem, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class Order(NamedTuple):
    """A command as typed, its names not yet bound."""

    command: str
    args: Mapping[str, Any]
    seed: int | None = None
    hold: frozenset[str] = frozenset()  # dice and choices to ask for, not roll or assume


def new_seed() -> int:
    return secrets.randbits(62)


def command_named(name: str) -> type[Command]:
    if name not in COMMANDS:
        near = close_to(name, COMMANDS)
        raise Refusal(
            f"{shown(name)} is not a command that records one entry.",
            f"Did you mean {near[0]}?" if near else "",
        )
    return COMMANDS[name]


def _play(stored: Command, scene: Scene) -> None:
    stored.decide(scene)
    # A capture can end an action's wait, and an action's last prisoner can empty a ship.
    settled = -1
    while settled != len(scene.events):
        boarding.settle(scene)
        settled = len(scene.events)
        action.settle(scene)


def _restated(old: dict[str, Roll], new: dict[str, Roll]) -> dict[str, Roll]:
    """Dice that are merely typed again stay on record as whoever rolled them."""
    same = {
        purpose for purpose, roll in old.items() if replace(roll, typed=True) == new.get(purpose)
    }
    return old | {purpose: roll for purpose, roll in new.items() if purpose not in same}


class Referee:
    """The game as `history` sees it. `today` lends its names to commands typed into the past."""

    def __init__(self, today: State | None = None) -> None:
        self.today = today

    def type_in(
        self, order: Order, state: State, place: Place, amending: Sequence[Step] | None = None
    ) -> Decision:
        try:
            return self._type_in(order, state, place, amending or ())
        except Refusal as refusal:
            first = self.workable(refusal.first, state, place)
            if first == refusal.first:
                raise
            raise Refusal(refusal.message, first=first) from None

    def workable(
        self, first: tuple[str, ...], state: State, place: Place, depth: int = 3
    ) -> tuple[str, ...]:
        """Suggested commands, with any that would be refused replaced by what it needs first."""
        lines: list[str] = []
        for line in first:
            try:
                if suggestion := read_suggestion(line):
                    self._type_in(Order(*suggestion, seed=0), state, place, ())
                lines.append(line)
            except Refusal as refusal:
                if depth:
                    lines += self.workable(refusal.first, state, place, depth - 1)
        return tuple(dict.fromkeys(lines))

    def _type_in(
        self, order: Order, state: State, place: Place, versions: Sequence[Step]
    ) -> Decision:
        old = read_command(versions[0].command) if versions else None
        bound = command.read(
            command_named(order.command), Binder(state, self.today, old), order.args
        )
        if old:
            cup = Cup(_restated(old.rolls or {}, bound.rolls or {}))
        else:
            seed = new_seed() if order.seed is None else whole(order.seed, "seed", -(2**63), 2**63)
            cup = Cup(bound.rolls or {}, seed, order.hold)
        # What already stands in the story can always be typed again as it is.
        cautious = not old or replace(bound, rolls=old.rolls, ids=old.ids) != old
        scene = Scene(Overlay(state, place), cup)
        if cautious:
            bound.caution(scene)
        _play(bound, scene)
        if old:
            told = [read_events(version.events) for version in versions]
            same_command = type(old) is type(bound)
            if ids := kept_ids(key_of(place), scene.events, told, self.today, same_command):
                scene = Scene(Overlay(state, place), cup, ids)
                _play(bound, scene)
        if cautious:
            refuse_overdraft(scene)
        stored = replace(bound, rolls=cup.rolls or None, ids=scene.ids)
        return Decision(stored, scene.events, scene.state)

    def decide(self, command: str, state: State, place: Place) -> Decision:
        stored = read_command(command)
        scene = Scene(Overlay(state, place), Cup(stored.rolls or {}), stored.ids)
        _play(stored, scene)
        return Decision(stored, scene.events, scene.state)

    events = staticmethod(read_events)

    def evolve(self, state: State, place: Place, events: list[Event]) -> None:
        state.place = place
        for event in events:
            event.evolve(state)


def fold(state: State, story: Iterable[Step]) -> State:
    """Apply the steps that are in force."""
    for step in story:
        if not step.removed:
            state.place = step.place
            try:
                for event in read_events(step.events):
                    event.evolve(state)
            except _MISFITS as error:
                raise unreadable(f"Entry {key_of(step.place)}", error) from None
    return state
