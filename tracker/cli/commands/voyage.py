"""The campaign as a whole: founding it, game sessions, notes, turns, rest and rules."""

from functools import partial
from typing import Annotated, Any

from tracker.cli.frame import CONSENT, WHEN, asks, records, runs
from tracker.cli.options import All, Date, MaybeReason, Output, argument, option
from tracker.cli.terminal import Terminal


@runs('init "The Spanish Main"', "init Revenge --currency pounds --date 1744-06-01")
def init(
    terminal: Terminal,
    name: Annotated[str, argument("NAME", "The campaign's name.")],
    currency: Annotated[
        str | None, option("livres|pounds|pieces-of-eight|gold", "Fixed for good. Default: livres.")
    ] = None,
    articles: Annotated[
        str | None, option("roberts|phillips|equal", "Shares by rank. Default: roberts.")
    ] = None,
    date: Date = None,
    rules: Annotated[str | None, option("FILE", "House rules, as TOML.")] = None,
) -> None:
    """Start a campaign in a new file."""
    from tracker.campaign import Campaign
    from tracker.cli.render import entries

    options: dict[str, Any] = {"currency": currency, "articles": articles, "date": date}
    with Campaign.create(terminal.path, name, rules=rules, **options) as campaign:
        founding = campaign.ask("show", entry=1) | {"file": terminal.path}
    terminal.show(founding, entries.told if terminal.guided else entries.founded)


@asks("voyage.status", "status", "status --at session:2", recent=12)
def status(all: All = False) -> None:
    """Open fights, rolls due, pending deeds, prisoners, the wounded and debts."""


@records('session start "Off Tortuga" --date 1668-04-12')
def session_start(
    title: Annotated[str | None, argument("TITLE", "A name for the night.")] = None,
    date: Date = None,
) -> None:
    """Start a game session, closing any that was left open."""


@records("session end")
def session_end() -> None:
    """End the game session."""


@asks("voyage.sessions", "session list", recent=0)
def session_list() -> None:
    """List the game sessions."""


@asks("voyage.session", "session show 2")
def session_show(
    number: Annotated[str | None, argument("N", "Default: the latest.")] = None,
) -> None:
    """Tell one game session."""


@runs(
    "session undo 2 --dry-run",
    'session undo 2 --reason "we are replaying it" --cascade',
    flags=CONSENT,
)
def session_undo(
    terminal: Terminal,
    number: Annotated[str, argument("N", "The game session's number.")],
    reason: MaybeReason = None,
    **consent: bool,
) -> None:
    """Void a whole game session, the last or any other."""
    from tracker.cli.correcting import submit

    make = partial(terminal.campaign.undo_session, number, reason)
    submit(terminal, make, **consent)


@records('note "A sail on the horizon"')
def note(text: Annotated[list[str], argument("TEXT", "What to write.")]) -> None:
    """Write a line in the log."""


@records("turn")
def turn() -> None:
    """Begin the next turn. It matters under boarding.one_roll_per_turn."""


@records("rest 7")
def rest(days: Annotated[int, argument("DAYS", "How many days pass.")]) -> None:
    """Let days pass. Everyone heals, and the game date moves on."""


@asks("voyage.rules", "rules show")
def rules_show() -> None:
    """List the rules in force, with stand-ins marked."""


@records(
    "rules set boarding.leftover_dice=win action.attitude.heroic.injury=2",
    "rules set articles=equal",
)
def rules_set(
    values: Annotated[list[str], argument("KEY=VALUE...", "Keys are in rules show.")],
) -> None:
    """Change house rules from here on. Earlier results stand."""


@runs("rules export --output house.toml", flags=WHEN)
def rules_export(terminal: Terminal, output: Output = None, **when: Any) -> None:
    """Write the rules in force as TOML, to edit and load."""
    from tracker.cli.delivery import deliver

    answer = terminal.campaign.ask("rules export", **when)
    deliver(terminal, [answer["toml"]], output, lambda: answer)


@records("rules load house.toml")
def rules_load(
    file: Annotated[str, argument("FILE", "All the rules or only some, as TOML.")],
) -> None:
    """Take house rules from a file. The log keeps their values."""
