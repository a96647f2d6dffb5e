"""Messages that keep their parts, so that each front end can spell them in its own way.

A `Message` is the string that a terminal prints and JSON holds. A page reads its `parts` instead,
and shows an input as its field's label and a command as a link.

An f-string or `str.join` gives plain text and loses the parts. Use `message`, `+` or `joined`.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, Self, TypeVar

from tracker.presentation.suggestions import (
    SuggestedEdit,
    Suggestion,
    Tip,
    edit_line,
    flag,
    shell_line,
)

T = TypeVar("T")
_SLOT = re.compile(r"\{([a-z_]*) ?([^{}]*)\}")


class Mention(NamedTuple):
    """An input, by its Python name. `value` is an example, or a stand-in in capitals."""

    input: str
    value: str = ""


class Wording(NamedTuple):
    """For what a terminal and a page do in different ways."""

    terminal: str
    page: str


Part = str | Mention | Wording | Suggestion | SuggestedEdit


def _for_a_terminal(part: Part) -> str:
    match part:
        case Mention(name, value):
            return f"{flag(name)} {value}" if value else flag(name)
        case Wording():
            return part.terminal
        case Suggestion():
            return shell_line(part)
        case SuggestedEdit():
            return edit_line(part)
    return part


def parts_of(text: Part | Tip) -> tuple[Part, ...]:
    if isinstance(text, Tip):
        return (*parts_of(text.text), ": ", text.suggestion)
    return text.parts if isinstance(text, Message) else (text,)


class Message(str):
    parts: tuple[Part, ...]

    def __new__(cls, *pieces: Part | Tip) -> Self:
        parts = tuple(part for piece in pieces for part in parts_of(piece) if part)
        made = super().__new__(cls, "".join(map(_for_a_terminal, parts)))
        made.parts = parts
        return made

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def message(template: str, *values: Part | Tip) -> Message:
    """`{}` is the next value, and `{ship}` or `{shares N}` mentions an input.

    The template is a literal. Users' text goes in as a value, where its braces mean nothing.
    """
    pieces: list[Part | Tip] = []
    left, (first, *rest) = iter(values), _SLOT.split(template)
    for name, value, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += [Mention(name, value) if name else next(left), text]
    return Message(first, *pieces)


def either(terminal: str, page: str = "") -> Message:
    """Each is a template, as for `message`."""
    return Message(Wording(message(terminal), message(page)))


def joined(between: str, pieces: Iterable[Part | Tip]) -> Message:
    return Message(*[each for piece in pieces for each in (between, piece)][1:])


def any_of(pieces: Iterable[Part]) -> Message:
    """`a, b or c`."""
    *rest, last = pieces
    return Message(joined(", ", rest), " or " if rest else "", last)


def carried(text: str | Tip, kind: type[T]) -> list[T]:
    """Its parts of one kind, such as the commands that it suggests."""
    return [part for part in parts_of(text) if isinstance(part, kind)]


def plain(value: Any) -> Any:
    """A copy with each message as a plain string. msgspec, marshal and YAML take no other."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [plain(each) for each in value]
    return str(value) if isinstance(value, Message) else value
