"""Commands that the tool suggests, kept as data so that each front end can offer them its own way.

A terminal spells one as a line to paste. A browser can make it a link to a filled-in form.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.support.quoting import quote


class Blank(str):
    """Stands for a value that the user must supply, such as `AMOUNT`. It is not quoted."""


class QuotedBlank(Blank):
    """One such as `<2d6>` in an edit, where a shell would take its brackets for redirections."""


class Suggestion(NamedTuple):
    """A command, its positional arguments, and its options by their Python names."""

    command: str
    arguments: tuple[object, ...]
    options: Mapping[str, object]


class Tip(NamedTuple):
    """A line of advice that leads to a command: "To list them", `ship list`."""

    text: str
    suggestion: Suggestion


class SuggestedEdit(NamedTuple):
    """One line of a correction: `void 3 4`, or `amend 3` with the command to put there."""

    verb: str
    targets: tuple[str, ...]
    command: Suggestion | None = None


def suggest(command: str, /, *arguments: object, **options: object) -> Suggestion:
    """Arguments and options that are None are left out."""
    return Suggestion(command, tuple(value for value in arguments if value is not None), options)


def tip(text: str, command: str, /, *arguments: object, **options: object) -> Tip:
    return Tip(text, suggest(command, *arguments, **options))


def flag(name: str) -> str:
    """`damage_die` as `--damage-die`, and `from_` as `--from`."""
    return "--" + name.rstrip("_").replace("_", "-")


def _word(value: object) -> str:
    if value == "...":  # it stands for a few words, which will need the quotes
        return '"..."'
    return value if type(value) is Blank else quote(str(value))


def _option_words(name: str, value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [word for item in value for word in _option_words(name, item)]
    if value is None or value is False:
        return []
    if value is True:
        return [flag(name)]
    if str(value).startswith("-"):  # it would otherwise be read as another flag
        return [_word(f"{flag(name)}={value}")]
    return [flag(name), _word(value)]


def command_line(suggestion: Suggestion) -> str:
    """The words to type after `tracker`, quoted for this system's shell."""
    options = [word for item in suggestion.options.items() for word in _option_words(*item)]
    arguments = [_word(value) for value in suggestion.arguments]
    if any(str(value).startswith("-") and value != "-" for value in suggestion.arguments):
        return " ".join([suggestion.command, *options, "--", *arguments])
    return " ".join([suggestion.command, *arguments, *options])


def shell_line(suggestion: Suggestion, program: str = "tracker ") -> str:
    return program + command_line(suggestion)


def edit_line(edit: SuggestedEdit, **options: object) -> str:
    """As a line for `correct`. With the correction's options, it is a command of its own."""
    head = command_line(suggest(edit.verb, *edit.targets, **options))
    return f"{head} -- {command_line(edit.command)}" if edit.command else head


def spell_advice(advice: Iterable[str | Tip], program: str = "tracker ") -> str:
    return "\n".join(
        line if isinstance(line, str) else f"{line.text}: {shell_line(line.suggestion, program)}"
        for line in advice
    )
