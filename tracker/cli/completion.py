"""What Tab offers, at `play`'s prompt and in a shell."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import typer

from tracker.cli.app import WORDS
from tracker.cli.arguments import position_after
from tracker.cli.calls import WrongUsage
from tracker.cli.catalogue import commands_under
from tracker.cli.lines import at_home
from tracker.cli.options import CAMPAIGN, EVERYWHERE, VERSION, Names, names_in, vocabulary
from tracker.cli.terminal import campaign_path
from tracker.cli.typer_apps import ARGUMENTS, Completer, function_taking, new_app
from tracker.engine.inputs import Declaration, Input
from tracker.support.text import words as words_of


def _next_arguments(declaration: Declaration, typed: int) -> list[Input]:
    """What the next positional word could be. An optional argument may be skipped."""
    places = [each for each in declaration.inputs if each.positional]
    if typed >= len(places):
        return [each for each in places[-1:] if each.many]
    here, *later = places[typed:]
    return [here] if here.required else [here, *(each for each in later if each.required)]


def _values(inputs: Sequence[Input], names: Names) -> list[str]:
    return [word for each in inputs for word in vocabulary(each.kind, names)]


def offers(words: list[str], begun: str, names: Names) -> list[str]:
    """All that could follow these words at the prompt. `begun` is the word being typed."""
    if "--" in words:  # the command inside an amend or an insert
        words = words[words.index("--") + 1 :]
    if not words:
        return [*WORDS, "help", "quit"]
    commands = commands_under(words[0])
    name = next((name for name in (" ".join(words[:2]), words[0]) if name in commands), None)
    if name is None:
        return [] if words[1:] else [name.partition(" ")[2] for name in commands]
    declaration = commands[name].declaration
    if begun.startswith("-"):
        inputs = (*declaration.inputs, *EVERYWHERE)
        return [each.shown_as for each in inputs if not each.positional]
    arguments, awaiting = position_after(declaration, words[len(name.split()) :])
    return _values([awaiting] if awaiting else _next_arguments(declaration, len(arguments)), names)


def _campaign_typed(ctx: Any) -> str | None:
    while ctx:
        if given := ctx.params.get(CAMPAIGN.name):
            return at_home(given[-1])
        ctx = ctx.parent
    return None


def _for_shell(ctx: typer.Context, incomplete: str, inputs: Sequence[Input]) -> list[str]:
    # Names match whatever their spacing, so one with hyphens needs no quoting.
    spelt = (
        word if re.fullmatch("[a-z0-9_.:-]+", word) else "-".join(words_of(word))
        for word in _values(inputs, lambda: names_in(campaign_path(_campaign_typed(ctx))))
    )
    typed = incomplete.lower()
    return [incomplete + offer[len(typed) :] for offer in spelt if offer.startswith(typed)]


def _complete_option(wanted: Input) -> Completer:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        return _for_shell(ctx, incomplete, [wanted])

    return complete


def _completing(declaration: Declaration) -> Callable[..., object]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        typed = len(ctx.params.get(ARGUMENTS) or ())
        return _for_shell(ctx, incomplete, _next_arguments(declaration, typed))

    return function_taking(
        (*declaration.inputs, *EVERYWHERE),
        complete_option=_complete_option,
        complete_argument=complete,
    )


def serve_shell(words: Sequence[str]) -> int:
    """Let Typer answer a shell's Tab, or install the script that asks. No command is run."""
    app = new_app(completion=True)
    app.callback()(function_taking((*EVERYWHERE, VERSION), arguments=False))
    for word, topic in WORDS.items():
        commands = commands_under(word)
        if word in commands:
            app.command(word, help=topic.summary)(_completing(commands[word].declaration))
            continue
        group = new_app()
        group.callback()(function_taking(EVERYWHERE, arguments=False))
        for name, (declaration, _) in commands.items():
            group.command(name.split()[1], help=declaration.summary)(_completing(declaration))
        app.add_typer(group, name=word, help=topic.summary)
    try:
        status = app(list(words), prog_name="tracker", standalone_mode=False)
    except typer.TyperException as error:
        raise WrongUsage(error.format_message()) from None
    return status if isinstance(status, int) else 0
