"""The options that every command takes, and the words that complete an input."""

from collections.abc import Callable

from tracker.engine.inputs import Input, Kind, option, switch
from tracker.errors import TrackerError

Names = Callable[[], dict[str, list[str]]]  # called only if needed, since it opens the campaign

JSON = switch("json", "Print one JSON value.")
CAMPAIGN = option(
    "campaign", Kind(), "Default: TRACKER_CAMPAIGN, else ./campaign.db.", label="FILE"
)
HELP = switch("help", "Show this help. So does -h.")
EVERYWHERE = (JSON, CAMPAIGN, HELP)

# These come in place of a command.
VERSION = switch("version", "Print the version.")
COMPLETION = (
    switch("install_completion", "Set up Tab completion for this shell."),
    switch("show_completion", "Print the script that does so."),
)


def flags_of(each: Input) -> tuple[str, ...]:
    return (each.shown_as, "-h") if each is HELP else (each.shown_as,)


def vocabulary(kind: Kind, names: Names) -> list[str]:
    known = names() if kind.names else {}
    return [*kind.choices, *(name for listed in kind.names for name in known.get(listed, ()))]


def names_in(path: str) -> dict[str, list[str]]:
    from tracker.campaign import Campaign

    try:
        with Campaign.open(path) as campaign:
            return dict(campaign.ask("names"))
    except TrackerError:
        return {}
