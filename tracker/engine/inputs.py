"""Declaring what a command takes. Parsers, completion, help and forms are all made from this."""

from inspect import cleandoc
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tracker.presentation.suggestions import Suggestion, flag

if TYPE_CHECKING:
    from tracker.engine.narrator import Narrator
    from tracker.engine.resolver import Resolver


class Kind:
    """What sort of value an input is: how it is read, spelt out again, and completed.

    This one is text that is passed on as typed.
    """

    label = "TEXT"  # stands for the value in usage
    choices: tuple[str, ...] = ()  # words to offer that no campaign changes
    names: tuple[str, ...] = ()  # which of the `names` query's lists to offer
    numeric = False  # anything but a whole number is wrong usage

    def read(self, resolver: "Resolver", value: Any) -> Any:
        """The value to store for what was typed, or a `Refusal`."""
        return value

    def spell(self, narrator: "Narrator", stored: Any) -> str:
        """What to type so that `read` gives the stored value again."""
        return str(stored)


class Input(NamedTuple):
    name: str  # its keyword in Python
    kind: Kind
    help: str
    label: str
    positional: bool = False
    required: bool = False
    many: bool = False
    hidden: bool = False  # the tool supplies it, from a file or a card

    @property
    def shown_as(self) -> str:
        return self.label if self.positional else flag(self.name)


class Switch(Kind):
    """A flag that takes no value."""


def argument(
    name: str, kind: Kind, help: str, *, label: str = "", required: bool = True, many: bool = False
) -> Input:
    return Input(
        name, kind, help, label or kind.label, positional=True, required=required, many=many
    )


def option(
    name: str, kind: Kind, help: str, *, label: str = "", required: bool = False, many: bool = False
) -> Input:
    return Input(name, kind, help, label or kind.label, required=required, many=many)


def switch(name: str, help: str) -> Input:
    return Input(name, Switch(), help, label="")


def supplied(name: str, kind: Kind) -> Input:
    return Input(name, kind, help="", label="", hidden=True)


# The seats that may call something, beside the game master's. Unless it says so, none may.
Seats = tuple[Literal["player", "table"], ...]
PLAYERS: Seats = ("player",)
EVERYONE: Seats = ("player", "table")


class Declaration(NamedTuple):
    """All that a front end needs to offer a command or a query."""

    name: str
    help: str  # its first line is a summary
    examples: tuple[str, ...]  # without the word `tracker`
    inputs: tuple[Input, ...]
    title: str  # heads its form, and is the link to it
    synonyms: tuple[str, ...] = ()  # everyday words that find it
    open_to: Seats = ()
    has_json: bool = True  # whether it comes to one answer, which can be given as JSON

    @property
    def summary(self) -> str:
        return self.help.partition("\n")[0]

    def arguments_of(self, suggestion: Suggestion) -> dict[str, object]:
        """A suggestion's arguments by the names of these inputs."""
        args, left = dict(suggestion.options), list(suggestion.arguments)
        for each in self.inputs:
            if each.positional and left:
                args[each.name], left = (left, []) if each.many else (left[0], left[1:])
        return args


def declare(
    name: str,
    docstring: str | None,
    examples: tuple[str, ...],
    inputs: tuple[Input, ...],
    title: str = "",
    synonyms: tuple[str, ...] = (),
    open_to: Seats = (),
) -> Declaration:
    offered = tuple(each for each in inputs if not each.hidden)
    help = cleandoc(docstring or "")
    return Declaration(name, help, examples, offered, title or name.capitalize(), synonyms, open_to)
