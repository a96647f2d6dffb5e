"""Reading the past."""

from typing import Annotated, Any

from tracker.cli.frame import WHEN, asks, runs
from tracker.cli.options import Entry, NewFile, argument, option, switch
from tracker.cli.terminal import Terminal

Session = Annotated[str | None, option("N", "Only this game session.")]
LATEST, LATEST_JSON = 20, 200


@runs("log", "log --session 2 --character Anne", "log --type ransom --limit 0", flags=WHEN)
def log(
    terminal: Terminal,
    session: Session = None,
    ship: Annotated[str | None, option("SHIP", "Only what involves her.")] = None,
    character: Annotated[str | None, option("CHARACTER", "Only what involves them.")] = None,
    type: Annotated[str | None, option("TEXT", "A command, an event or a word of one.")] = None,
    search: Annotated[str | None, option("TEXT", "Only entries that say this.")] = None,
    all: Annotated[bool, switch("--all", "With corrections, and what they removed.")] = False,
    limit: Annotated[
        int | None,
        option("N", f"The last N; 0 for all. Default: {LATEST}, or {LATEST_JSON} in JSON."),
    ] = None,
    **when: Any,
) -> None:
    """Read the ship's log, oldest first. A game session is shown whole."""
    from tracker.cli.render import entries

    most = (
        limit if limit is not None else 0 if session else LATEST_JSON if terminal.json else LATEST
    )
    filters: dict[str, Any] = {
        "session": session,
        "ship": ship,
        "character": character,
        "type": type,
    }
    found = terminal.campaign.ask("log", **filters, search=search, all=all, limit=most, **when)
    terminal.show(found, entries.log)
    if limit is None and len(found) == most > 0 and found[0]["entry"] != 1:
        terminal.out.remark(
            f"These are the last {most}. For more, add --limit N, or --limit 0 for all.",
            terminal.json,
        )


@asks("entries.show", "show 17")
def show(entry: Entry) -> None:
    """One entry in full, its corrections, and its command ready to paste."""


@runs("replay --session 2", "replay --step", flags=WHEN)
def replay(
    terminal: Terminal,
    session: Session = None,
    step: Annotated[bool, switch("--step", "Go forward and back by key.")] = False,
    **when: Any,
) -> None:
    """Tell the story again from its stored dice, with the state of those involved."""
    from tracker.cli.render import replay

    frames = terminal.campaign.ask("replay", session=session, **when)
    terminal.show(frames, replay.stepwise if step and terminal.interactive else replay.whole)


@runs("diff session:1 session:2", "diff 17 --as-recorded")
def diff(
    terminal: Terminal,
    first: Annotated[str, argument("POINT", "An entry's number, or session:N.")],
    second: Annotated[str | None, argument("POINT", "Default: now.")] = None,
    as_recorded: Annotated[
        bool, switch("--as-recorded", "What the books said at the time.")
    ] = False,
) -> None:
    """Who gained and lost what between two points."""
    from tracker.cli.render import corrections

    answer = terminal.campaign.ask("diff", first=first, second=second, as_recorded=as_recorded)
    terminal.show(answer, corrections.diff)


@runs("fork again.db --at session:2")
def fork(
    terminal: Terminal,
    file: NewFile,
    at: Annotated[
        str | None, option("POINT", "An entry's number, or session:N. Default: now.")
    ] = None,
) -> None:
    """Start a new campaign file from a point. This one is untouched."""
    from tracker.cli.render import upkeep

    terminal.show(terminal.campaign.fork(file, at), upkeep.forked)
