"""Cards, imports, exports and the chronicle."""

from collections.abc import Callable
from typing import Annotated, Any

from tracker.cli.frame import WHEN, records, runs
from tracker.cli.options import Cards, DryRun, Output, argument
from tracker.cli.terminal import Terminal


@runs("cards search wasp --cards cards.csv")
def cards_search(
    terminal: Terminal,
    text: Annotated[str, argument("TEXT", "Part of a name; failing that, of the card's text.")],
    cards: Cards = None,
) -> None:
    """Find cards, and see what is understood of their boarding text."""
    from tracker.cli.render import ships
    from tracker.formats.cards import search

    terminal.show(search(text, cards), ships.cards)


@records("import roster campaign.xlsx --dry-run", "import roster ships.csv")
def import_roster(
    file: Annotated[str, argument("FILE", "CSV or xlsx.")], dry_run: DryRun = False
) -> None:
    """Bring ships and characters over from a spreadsheet, in one entry.

    \b
    Ships:      name, masts, faction, hands, crew, abilities, chest
    Characters: name, ship, player, rank, duty, hp, damage, purse, extra shares
    """


@runs("import log campaign.jsonl --campaign restored.db")
def import_log(
    terminal: Terminal, file: Annotated[str, argument("FILE", "From export log.")]
) -> None:
    """Make a new campaign file from an exported log."""
    from tracker.campaign import Campaign
    from tracker.cli.render import upkeep

    with Campaign.import_log(file, terminal.path, progress=terminal.progress) as campaign:
        head = campaign.ask("status", recent=1)
    summary = {
        "file": terminal.path,
        "entries": head["entries"],
        "fingerprint": head["fingerprint"],
    }
    terminal.show(summary, upkeep.copied)


@runs("export log --output campaign.jsonl")
def export_log(terminal: Terminal, output: Output = None) -> None:
    """Every entry as JSON Lines, ending with the count and fingerprint."""
    import json

    from tracker.cli.delivery import deliver

    lines = terminal.open().export_log()
    deliver(terminal, (f"{line}\n" for line in lines), output, lambda: list(map(json.loads, lines)))


def _spreadsheet(name: str, about: str) -> Callable[..., None]:
    def export(terminal: Terminal, output: Output = None, **when: Any) -> None:
        from tracker.cli.delivery import deliver
        from tracker.formats.spreadsheets import as_csv, records

        rows = records(terminal.campaign.ask, name, **when)
        # Excel takes a file for UTF-8 only if it starts with this mark.
        deliver(
            terminal,
            ["\ufeff", as_csv(name, rows, terminal.campaign.currency)],
            output,
            lambda: rows,
        )

    export.__name__, export.__doc__ = f"export_{name}", f"{about}, as CSV."
    return runs(f"export {name} --output {name}.csv", flags=WHEN)(export)


_spreadsheet("ships", "The ships")
_spreadsheet("careers", "The characters and their totals")
_spreadsheet("awards", "Every extra share and bonus")
_spreadsheet("ledger", "Every movement in a purse or chest")


@runs("chronicle chronicle.html", flags=WHEN)
def chronicle(
    terminal: Terminal, file: Annotated[str, argument("FILE", "The page to write.")], **when: Any
) -> None:
    """Write the campaign as one HTML page that needs no network."""
    from tracker.cli.delivery import deliver
    from tracker.web.chronicle import chronicle_html

    deliver(terminal, [chronicle_html(terminal.campaign, **when)], file)
