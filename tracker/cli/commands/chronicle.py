"""The chronicle."""

from typing import Any

from tracker.cli.commands import command
from tracker.cli.terminal import Terminal
from tracker.engine.inputs import argument, switch
from tracker.engine.kinds import FILE
from tracker.errors import Refusal
from tracker.game.calendar.queries import ONE_SESSION
from tracker.queries.options import AS_RECORDED, AT, SEEN_BY
from tracker.queries.secrecy import TABLE


@command(
    "chronicle",
    "chronicle chronicle.html",
    "chronicle night.html --session 2",
    inputs=(
        argument("file", FILE, "The page to write."),
        SEEN_BY._replace(help="With what this player knows. Default: what the table does."),
        switch("gm", "With every secret."),
        ONE_SESSION._replace(help="Only a report of this game session."),
        AT,
        AS_RECORDED,
        switch("all", "Tell every night in full, however many."),
    ),
)
def chronicle(
    terminal: Terminal, file: str, seen_by: str | None = None, gm: bool = False, **options: Any
) -> None:
    """Write the campaign as one HTML page that needs no network."""
    from tracker.cli.delivery import deliver
    from tracker.web.chronicle import chronicle_html

    if gm and seen_by is not None:
        raise Refusal("A chronicle is for the game master or for a player.", "Leave one out.")
    viewer = TABLE if seen_by is None else seen_by
    html = chronicle_html(terminal.campaign, seen_by=None if gm else viewer, **options)
    deliver(terminal, [html], file)
