"""A command line once it is parsed. Nothing has run, so a correction can take it as its edit."""

from collections.abc import Callable
from typing import Any, NamedTuple

import typer

from tracker.cli.terminal import Terminal
from tracker.errors import TrackerError
from tracker.presentation.suggestions import Tip, tip

Args = dict[str, Any]  # by the names of the inputs; None for one that was left out
Handler = Callable[[Terminal, str, Args], None]


class Call(NamedTuple):
    name: str
    args: Args
    handler: Handler
    json: bool
    campaign: str | None
    files: tuple[str, ...] = ()  # the paths among its arguments


def help_tip(command: str) -> Tip:
    return tip("For examples", f"{command} --help".lstrip())


class WrongUsage(TrackerError, typer.TyperException):
    """The words are not a command. The exit status is 2."""

    def __init__(self, message: str, command: str = "", page: str = "") -> None:
        super().__init__(message, help_tip(command))
        self.page = page  # help to show in place of the message
