"""A command line once it is parsed. Nothing has run, so a correction can take it as its edit."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.cli.terminal import Terminal
from tracker.engine.inputs import Kind, option, switch
from tracker.errors import TrackerError
from tracker.presentation.suggestions import Tip, tip

Args = dict[str, Any]  # by the names of the inputs; None for one that was left out
Handler = Callable[[Terminal, str, Args], None]

# Every command takes these, before, between or after the words of its name.
JSON = switch("json", "Print one JSON value.")
CAMPAIGN = option(
    "campaign", Kind(), "Default: TRACKER_CAMPAIGN, else ./campaign.db.", label="FILE"
)
HELP = switch("help", "Show this help.")
EVERYWHERE = (JSON, CAMPAIGN, HELP)

ARGUMENTS = "typed_arguments"  # the key of all the positional words, until they are placed


class Call(NamedTuple):
    name: str
    args: Args
    handler: Handler
    json: bool
    campaign: str | None
    files: tuple[str, ...] = ()  # the paths among its arguments


def help_tip(command: str) -> Tip:
    return tip("For examples", f"{command} --help".lstrip())


class WrongUsage(TrackerError):
    """The words are not a command. The exit status is 2."""

    def __init__(self, message: str, command: str = "", page: str = "") -> None:
        super().__init__(message, help_tip(command))
        self.page = page  # help to show in place of the message
