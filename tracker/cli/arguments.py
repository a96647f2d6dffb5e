"""Reading the words after a command's name as its declared inputs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import typer

from tracker.cli.calls import Args, WrongUsage
from tracker.cli.lines import at_home
from tracker.cli.options import CAMPAIGN, EVERYWHERE, flags_of
from tracker.cli.typer_apps import ARGUMENTS, function_taking, new_app
from tracker.engine.adjustments import Adjustable
from tracker.engine.inputs import Declaration, Input, Switch
from tracker.engine.kinds import File
from tracker.services.lines import place_arguments
from tracker.support.text import plural, shown


class Position(NamedTuple):
    """How far some words get through a command's inputs."""

    arguments: list[str]  # the words that are neither a known flag nor its value
    awaiting: Input | None  # an option whose value is still to come


def _by_flag(declaration: Declaration) -> dict[str, Input]:
    return {
        flag: each
        for each in (*declaration.inputs, *EVERYWHERE)
        if not each.positional
        for flag in flags_of(each)
    }


def position_after(declaration: Declaration, words: Sequence[str]) -> Position:
    options = _by_flag(declaration)
    arguments, awaiting = [], None
    for word in words:
        flag, equals, _ = word.partition("=")
        if awaiting:
            awaiting = None
        elif flag not in options:
            arguments.append(word)
        elif not equals and not isinstance(options[flag].kind, Switch):
            awaiting = options[flag]
    return Position(arguments, awaiting)


def sorted_plainly(declaration: Declaration, words: Sequence[str]) -> Args | None:
    """None unless every word with a dash, up to a `--`, is a known flag with its value, if any."""
    options, rest = _by_flag(declaration), iter(words)
    typed: Args = {e.name: False if isinstance(e.kind, Switch) else [] for e in options.values()}
    typed[ARGUMENTS] = []
    for word in rest:
        if word == "--":
            typed[ARGUMENTS] += rest
        elif not word.startswith("-"):
            typed[ARGUMENTS].append(word)
        elif word not in options:
            return None
        elif isinstance(options[word].kind, Switch):
            typed[options[word].name] = True
        elif (value := next(rest, "-")).startswith("-"):
            return None
        else:
            typed[options[word].name].append(value)
    return typed


def sort_words(declaration: Declaration, words: Sequence[str]) -> Args:
    """The values typed for each option, and the positional words under `ARGUMENTS`.

    Typer's parser loads pydantic, a third of a command's time, so a plain line goes without it.
    """
    return sorted_plainly(declaration, words) or sorted_by_typer(declaration, words)


def sorted_by_typer(declaration: Declaration, words: Sequence[str]) -> Args:
    app = new_app()
    app.command()(function_taking((*declaration.inputs, *EVERYWHERE)))
    try:
        typed = app(list(words), prog_name="tracker", standalone_mode=False)
    except typer.TyperException as error:
        loose = position_after(declaration, words).arguments
        unknown_flag = next((word for word in loose if re.match("-.", word)), "")
        message = error.format_message()
        if re.match("-[0-9.]", unknown_flag):
            message = (
                "A negative number is not allowed here. "
                "(Put -- before text that starts with a dash.)"
            )
        raise WrongUsage(message, declaration.name) from None
    if not isinstance(typed, dict):  # Typer turns Ctrl-C into an exit status
        raise KeyboardInterrupt
    return typed


def _place_arguments(declaration: Declaration, words: list[str]) -> dict[str, list[str]]:
    placed, words = place_arguments(declaration, words)
    if words:
        raise WrongUsage(
            f"{declaration.name} has {plural(len(words), 'word')} too many: "
            f"{shown(' '.join(words))}. Put quotes around a name, or dice, with spaces.",
            declaration.name,
        )
    return placed


def _number(command: str, wanted: Input, word: str) -> str:
    """Still text, so that a change such as `+20` keeps its sign."""
    try:
        digits = str(abs(int(word)))
    except ValueError:
        like = "20, +5 or -5" if isinstance(wanted.kind, Adjustable) else "3"
        message = f"For {wanted.shown_as}, {shown(word)} is not a whole number, like {like}."
        raise WrongUsage(message, command) from None
    first = word.strip()[0]
    return first + digits if first in "+-" else digits


def _value(command: str, wanted: Input, words: list[str]) -> str | list[str] | None:
    if not words:
        if wanted.required:
            what = "argument" if wanted.positional else "option"
            raise WrongUsage(f"Missing {what} {wanted.shown_as}.", command)
        return None
    if len(words) > 1 and not wanted.many:
        raise WrongUsage(
            f"{wanted.shown_as} is given {len(words)} times, but takes one value. Give it once.",
            command,
        )
    if wanted.kind.numeric:
        words = [_number(command, wanted, word) for word in words]
    elif isinstance(wanted.kind, File) or wanted is CAMPAIGN:
        words = [at_home(word) for word in words]
    return words if wanted.many else words[0]


def read_values(declaration: Declaration, typed: Args) -> Args:
    """One value for each input, and for `--campaign`, from what `sort_words` gave."""
    typed = typed | _place_arguments(declaration, list(typed[ARGUMENTS] or ()))
    args: Args = {}
    for each in (*declaration.inputs, CAMPAIGN):
        if isinstance(each.kind, Switch):
            args[each.name] = typed[each.name]
        else:
            args[each.name] = _value(declaration.name, each, list(typed[each.name] or ()))
    return args


def paths_among(declaration: Declaration, args: Args) -> tuple[str, ...]:
    paths: list[str] = []
    for each in declaration.inputs:
        if isinstance(each.kind, File) and args[each.name]:
            paths += args[each.name] if each.many else [args[each.name]]
    return tuple(paths)
