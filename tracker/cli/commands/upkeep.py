"""Keeping the file safe."""

from typing import Annotated

import typer

from tracker.cli.frame import runs
from tracker.cli.options import NewFile
from tracker.cli.render import upkeep
from tracker.cli.terminal import Terminal
from tracker.errors import FileProblem
from tracker.text import plural


@runs("verify")
def verify(terminal: Terminal) -> None:
    """Check the file, its triggers, the hash chain, and the books against a fresh replay."""
    try:
        report = terminal.open().verify()
    except FileProblem as problem:
        if terminal.json:
            unknown = dict.fromkeys(("entries", "events", "fingerprint", "first_bad_entry"))
            terminal.out.json(
                {"ok": False, **unknown, "problems": [f"{problem.message} {problem.hint}"]}
            )
        raise
    terminal.show(report, upkeep.verified)
    if problems := report["problems"]:
        raise FileProblem(
            f"{terminal.path} has {plural(len(problems), 'problem')}.", "\n".join(problems)
        )


@runs("rebuild")
def rebuild(terminal: Terminal) -> None:
    """Throw the projections away, and work them out afresh from the log."""
    terminal.show(terminal.open().rebuild(), upkeep.rebuilt)


@runs("backup campaign-1668.db")
def backup(terminal: Terminal, file: NewFile) -> None:
    """Copy the campaign whole, even while another program writes to it."""
    terminal.show(terminal.open().backup(file), upkeep.copied)


@runs("recover recovered.db", "recover recovered.db --with campaign-1668.db --with log.jsonl")
def recover(
    terminal: Terminal,
    file: NewFile,
    with_: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="FILE", help="A backup or an exported log. Repeatable."),
    ] = None,
) -> None:
    """Write a sound campaign from all that the hash chain proves. The damaged file is untouched.

    The safety copy beside the campaign is used without being named.
    """
    from tracker.campaign import Campaign

    report = Campaign.recover(terminal.path, file, with_ or (), progress=terminal.progress)
    terminal.show(report, upkeep.recovered)
