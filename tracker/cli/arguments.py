"""Checking the words that Typer has sorted against a command's declared inputs."""

from collections.abc import Sequence

from tracker.cli.calls import ARGUMENTS, CAMPAIGN, JSON, Args, Call, WrongUsage
from tracker.cli.commands import Offered
from tracker.cli.terminal import at_home
from tracker.engine.adjustments import Adjustable
from tracker.engine.inputs import Declaration, Input, Switch
from tracker.engine.kinds import File, several
from tracker.services.declarations import InnerCommand
from tracker.support.text import plural, shown


def _place_arguments(declaration: Declaration, words: list[str]) -> dict[str, list[str]]:
    placed, words = declaration.place_arguments(words)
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


def call_of(command: Offered, typed: Args) -> Call:
    declaration = command.declaration
    typed = typed | _place_arguments(declaration, typed[ARGUMENTS] or [])
    args: Args = {}
    files: list[str] = []
    for each in (*declaration.inputs, CAMPAIGN):
        if isinstance(each.kind, Switch):
            args[each.name] = typed[each.name]
        else:
            args[each.name] = _value(declaration.name, each, typed[each.name] or [])
        if isinstance(each.kind, File):
            files += filter(None, several(args[each.name]))
    campaign = args.pop(CAMPAIGN.name)
    return Call(declaration.name, args, command.handler, typed[JSON.name], campaign, tuple(files))


def usage_terms(inputs: Sequence[Input]) -> list[str]:
    """Arguments, then options, then any inner command, which must follow `--`."""
    arguments, options, inner = [], [], []
    for each in inputs:
        term = each.label if each.positional else f"{each.shown_as} {each.label}".rstrip()
        term = (term if each.required else f"[{term}]") + ("..." if each.many else "")
        if isinstance(each.kind, InnerCommand):
            inner.append(f"-- {term}")
        elif each.positional:
            arguments.append(term)
        else:
            options.append(term)
    return [*arguments, *options, *inner]
