"""Every command and event by its stored name. Stored ones are read, and upgraded, only here."""

from collections.abc import Iterable
from functools import cached_property, reduce
from operator import or_
from typing import Any, TypeVar

import msgspec

from tracker.engine.commands import Command
from tracker.engine.events import UPGRADES, Event
from tracker.errors import FileProblem, Refusal
from tracker.history.entries import unreadable
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.history.story import Step
from tracker.support.text import close_to, shown

T = TypeVar("T", bound=msgspec.Struct)
S = TypeVar("S", bound=State)

# What an event raises when it does not fit the state, which only a damaged log can bring about.
_MISFITS = (FileProblem, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def _tagged(base: type[T]) -> dict[str, type[T]]:
    """The classes below `base` that have a stored name; the others only share code."""
    found: dict[str, type[T]] = {}
    for kind in base.__subclasses__():
        tag = kind.__struct_config__.tag
        if tag != kind.__name__:
            found[str(tag)] = kind
        found |= _tagged(kind)
    return found


def _upgraded(event: dict[str, Any]) -> dict[str, Any]:
    while upgrade := UPGRADES.get(str(event.get("type"))):
        event = upgrade(event)
    return event


class Registry:
    """Holds the commands and events that have been imported by the time it is made."""

    def __init__(self) -> None:
        self.commands = _tagged(Command)
        self.events = _tagged(Event)
        any_event: Any = reduce(or_, self.events.values())
        self._event_list = list[any_event]

    @cached_property
    def _event_decoder(self) -> msgspec.json.Decoder[list[Event]]:
        """Slow to make, and most everyday commands read no entry."""
        return msgspec.json.Decoder(self._event_list)

    @cached_property
    def _command_decoder(self) -> msgspec.json.Decoder[Command]:
        return msgspec.json.Decoder(reduce(or_, self.commands.values()))

    def command_named(self, name: str) -> type[Command]:
        if name not in self.commands:
            near = close_to(name, self.commands)
            raise Refusal(
                f"{shown(name)} is not a command that records one entry.",
                f"Did you mean {near[0]}?" if near else "",
            )
        return self.commands[name]

    def read_command(self, text: str) -> Command:
        try:
            return self._command_decoder.decode(text)
        except msgspec.DecodeError as error:
            raise unreadable("A command in the log", error) from None

    def read_events(self, text: str) -> list[Event]:
        """An entry's events, each in its newest version."""
        try:
            try:
                return self._event_decoder.decode(text)
            except msgspec.ValidationError:
                stored = msgspec.json.decode(text, type=list[dict[str, Any]])
                return msgspec.convert(list(map(_upgraded, stored)), self._event_list)
        except msgspec.DecodeError as error:
            raise unreadable("An event in the log", error) from None

    def apply_steps(self, state: S, story: Iterable[Step]) -> S:
        """Apply the stored events of each step that is in force."""
        decode = self._event_decoder.decode
        for step in story:
            if not step.removed:
                state.place = step.place
                try:
                    try:
                        events = decode(step.events)
                    except msgspec.DecodeError:
                        events = self.read_events(step.events)  # which upgrades, or says why not
                    for event in events:
                        event.evolve(state)
                except _MISFITS as error:
                    raise unreadable(f"Entry {key_of(step.place)}", error) from None
        return state
