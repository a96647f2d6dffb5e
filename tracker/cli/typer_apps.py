"""Declared inputs as a function that Typer can read.

Typer only sorts the words into options and arguments. Each option is a list of text, since Typer
would otherwise keep the last of a repeat, and drop the sign of `+20`.
"""

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature
from typing import Any

import typer

from tracker.cli.options import flags_of
from tracker.engine.inputs import Input, Switch

ARGUMENTS = "typed_arguments"  # the key of all the positional words
Completer = Callable[[typer.Context, str], list[str]]


def new_app(*, completion: bool = False) -> typer.Typer:
    return typer.Typer(
        add_completion=completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": []},
    )


def _parameter(name: str, annotation: object, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def function_taking(
    inputs: Iterable[Input],
    *,
    arguments: bool = True,
    complete_option: Callable[[Input], Completer] | None = None,
    complete_argument: Completer | None = None,
) -> Callable[..., dict[str, Any]]:
    """It returns what was typed, by the options' names and `ARGUMENTS`."""
    parameters = []
    if arguments:
        words = typer.Argument(None, autocompletion=complete_argument)
        parameters.append(_parameter(ARGUMENTS, list[str] | None, words))
    for each in inputs:
        if isinstance(each.kind, Switch):
            switch = typer.Option(False, *flags_of(each), help=each.help)
            parameters.append(_parameter(each.name, bool, switch))
        elif not each.positional:
            complete = complete_option(each) if complete_option else None
            values = typer.Option(None, *flags_of(each), help=each.help, autocompletion=complete)
            parameters.append(_parameter(each.name, list[str] | None, values))

    def typed(**given: Any) -> dict[str, Any]:
        return given

    typed.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    typed.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return typed
