"""Parsing a command line so that no flag is dropped. Typer alone keeps the last of a repeat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import typer

from tracker.cli import app
from tracker.cli.frame import Call


class RepeatedFlag(typer.BadParameter):
    def format_message(self) -> str:
        return self.message


def _levels(words: Sequence[str]) -> Iterator[tuple[typer.Context, list[Any]]]:
    """For `tracker` and each command word after it, the parameters as they were typed."""
    command, name, rest, context = app.root(), "tracker", list(words), None
    while True:
        context = typer.Context(command, parent=context, info_name=name)
        _, rest, typed = command.make_parser(context).parse_args(rest)
        yield context, typed
        if not hasattr(command, "commands"):
            return
        name = rest.pop(0)
        command = command.get_command(context, name)


def parse(words: Sequence[str]) -> Call | int:
    """The call that a command line stands for, or an exit status if it only asked for help."""
    call = app.parse(words)
    if call == 130:  # Typer's word for Ctrl-C
        raise KeyboardInterrupt
    if isinstance(call, int):
        return call
    levels = list(_levels(words))
    counts = Counter(
        param.opts[0]
        for _, typed in levels
        for param in typed
        if param.param_type_name == "option" and not (param.is_flag or param.multiple)
    )
    for flag, count in counts.items():
        if count > 1:
            message = f"{flag} is given {count} times, but takes one value. Give it once."
            raise RepeatedFlag(message, ctx=levels[-1][0])
    return call
