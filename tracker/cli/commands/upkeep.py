"""Keeping the file safe."""

from tracker.cli.commands import NEW_FILE, command
from tracker.cli.terminal import Terminal
from tracker.engine.inputs import option
from tracker.engine.kinds import ENCODING, FILE, POINT
from tracker.errors import FileProblem
from tracker.support.text import plural


@command("verify", "verify")
def verify(terminal: Terminal) -> None:
    """Check the file, its triggers, the hash chain, and the books against a fresh replay."""
    from tracker.cli.render import upkeep

    try:
        report = terminal.open().verify()
    except FileProblem as problem:
        if terminal.json:
            unknown = dict.fromkeys(
                ("entries", "events", "fingerprint", "first_bad_entry", "misrecorded")
            )
            terminal.out.json(
                {"ok": False, **unknown, "problems": [f"{problem.message} {problem.hint}"]}
            )
        raise
    terminal.show(report, upkeep.verified)
    if problems := report["problems"]:
        raise FileProblem(
            f"{terminal.path} has {plural(len(problems), 'problem')}.", "\n".join(problems)
        )


@command("rebuild", "rebuild")
def rebuild(terminal: Terminal) -> None:
    """Throw the projections away, and work them out afresh from the log."""
    from tracker.cli.render import upkeep

    terminal.show(terminal.open().rebuild(), upkeep.rebuilt)


@command("backup", "backup campaign-1668.db", inputs=(NEW_FILE,))
def backup(terminal: Terminal, file: str) -> None:
    """Copy the campaign whole, even while another program writes to it."""
    from tracker.cli.render import upkeep

    terminal.show(terminal.open().backup(file), upkeep.copied)


@command(
    "fork",
    "fork again.db --at session:2",
    inputs=(NEW_FILE, option("at", POINT, "An entry's number, or session:N. Default: now.")),
)
def fork(terminal: Terminal, file: str, at: str | None) -> None:
    """Start a new campaign file from a point. This one is untouched."""
    from tracker.cli.render import upkeep

    terminal.show(terminal.campaign.fork(file, at), upkeep.forked)


@command(
    "recover",
    "recover recovered.db",
    "recover recovered.db --with campaign-1668.db --with log.jsonl",
    inputs=(
        NEW_FILE,
        option("with_", FILE, "A backup or an exported log. Repeatable.", many=True),
        ENCODING._replace(help="That of an exported log, if it is not Unicode."),
    ),
)
def recover(terminal: Terminal, file: str, with_: list[str] | None, encoding: str | None) -> None:
    """Write a sound campaign from all that the hash chain proves. The damaged file is untouched.

    The safety copy beside the campaign is used without being named.
    """
    from tracker.campaign import Campaign
    from tracker.cli.render import upkeep

    report = Campaign.recover(
        terminal.path, file, with_ or (), encoding=encoding, progress=terminal.progress
    )
    terminal.show(report, upkeep.recovered)
