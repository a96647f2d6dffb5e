"""Every command and event by its stored name, and reading them back."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any, TypeVar

import msgspec

from tracker.domain import (  # noqa: F401 (importing a subject is what enters it here)
    action_results,
    party,
    prizes,
    roster,
    rounds,
)
from tracker.domain.command import Command
from tracker.domain.scene import Event
from tracker.history.entries import unreadable

T = TypeVar("T", bound=msgspec.Struct)


def _stored(base: type[T]) -> dict[str, type[T]]:
    """The kinds below `base` that have a stored name; the others only share code."""
    found: dict[str, type[T]] = {}
    for kind in base.__subclasses__():
        tag = kind.__struct_config__.tag
        if tag != kind.__name__:
            found[str(tag)] = kind
        found |= _stored(kind)
    return found


COMMANDS = _stored(Command)
EVENTS = _stored(Event)

# When an event's shape must change, its class gets the next version, and this gets a function from
# the old tag's fields to those of the next, `type` included.
UPGRADES: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {}

_EventList: Any = list[reduce(or_, EVENTS.values())]  # type: ignore[misc]
_decode_events = msgspec.json.Decoder(_EventList).decode
_decode_command = msgspec.json.Decoder(reduce(or_, COMMANDS.values())).decode


def _upgraded(event: dict[str, Any]) -> dict[str, Any]:
    while upgrade := UPGRADES.get(str(event.get("type"))):
        event = upgrade(event)
    return event


def read_events(text: str) -> list[Event]:
    try:
        try:
            return _decode_events(text)  # type: ignore[no-any-return]
        except msgspec.ValidationError:
            old = msgspec.json.decode(text, type=list[dict[str, Any]])
            return msgspec.convert(list(map(_upgraded, old)), _EventList)  # type: ignore[no-any-return]
    except msgspec.DecodeError as error:
        raise unreadable("An event in the log", error) from None


def read_command(text: str) -> Command:
    try:
        return _decode_command(text)
    except msgspec.DecodeError as error:
        raise unreadable("A command in the log", error) from None
