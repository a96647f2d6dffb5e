"""Keeping the file safe, copying it, and writing it out as a chronicle."""

from typing import Any

from tracker.cli.commands import handles
from tracker.cli.terminal import Terminal
from tracker.errors import FileProblem, Refusal
from tracker.queries.secrecy import TABLE
from tracker.services import declarations
from tracker.support.text import plural


@handles(declarations.VERIFY)
def verify(terminal: Terminal, against: str | None) -> None:
    from tracker.cli.render import upkeep

    try:
        report = terminal.open().verify(against)
    except FileProblem as problem:
        if terminal.json:
            unknown = dict.fromkeys(
                ("entries", "events", "fingerprint", "first_bad_entry", "misrecorded")
            ) | dict.fromkeys(("seals_compared", "first_changed_session"))
            terminal.out.json(
                {"ok": False, **unknown, "problems": [f"{problem.message} {problem.hint}"]}
            )
        raise
    terminal.show(report, upkeep.verified)
    if report["first_changed_session"] is not None:
        raise Refusal("The history has changed since that chronicle.", report["problems"][-1])
    if problems := report["problems"]:
        raise FileProblem(
            f"{terminal.path} has {plural(len(problems), 'problem')}.", "\n".join(problems)
        )


@handles(declarations.REBUILD)
def rebuild(terminal: Terminal) -> None:
    from tracker.cli.render import upkeep

    terminal.show(terminal.open().rebuild(), upkeep.rebuilt)


@handles(declarations.BACKUP)
def backup(terminal: Terminal, file: str) -> None:
    from tracker.cli.render import upkeep

    terminal.show(terminal.open().backup(file), upkeep.copied)


@handles(declarations.FORK)
def fork(terminal: Terminal, file: str, at: str | None) -> None:
    from tracker.cli.render import upkeep

    terminal.show(terminal.campaign.fork(file, at), upkeep.forked)


@handles(declarations.RECOVER)
def recover(terminal: Terminal, file: str, with_: list[str] | None, encoding: str | None) -> None:
    from tracker.campaign import Campaign
    from tracker.cli.render import upkeep

    report = Campaign.recover(
        terminal.path, file, with_ or (), encoding=encoding, progress=terminal.progress
    )
    terminal.show(report, upkeep.recovered)


@handles(declarations.CHRONICLE)
def chronicle(terminal: Terminal, file: str, seen_by: str | None, gm: bool, **options: Any) -> None:
    from tracker.cli.piped import deliver
    from tracker.web.chronicle import chronicle_html

    if gm and seen_by is not None:
        raise Refusal("A chronicle is for the game master or for a player.", "Leave one out.")
    viewer = TABLE if seen_by is None else seen_by
    html = chronicle_html(terminal.campaign, seen_by=None if gm else viewer, **options)
    deliver(terminal, [html], file)
