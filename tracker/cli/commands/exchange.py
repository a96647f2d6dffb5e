"""Cards, imports and exports."""

from typing import Any

from tracker.cli.commands import OUTPUT, command, handles
from tracker.cli.terminal import Terminal
from tracker.engine.inputs import Kind, argument, declare, option
from tracker.engine.kinds import ENCODING, FILE
from tracker.game.ships.inputs import CARD_LIST, CARDS_ENCODING
from tracker.queries.options import QUERY_OPTIONS


@command(
    "cards search",
    "cards search wasp --cards cards.csv",
    inputs=(
        argument("text", Kind(), "Part of a name; failing that, of the card's text."),
        CARD_LIST,
        CARDS_ENCODING,
    ),
)
def cards_search(terminal: Terminal, text: str, cards: str | None, encoding: str | None) -> None:
    """Find cards, and see their text and what is applied of it."""
    from tracker.cli.render import ships
    from tracker.formats.cards import search

    found, warnings = search(text, cards, encoding)
    terminal.show(found, ships.cards)
    for warning in warnings:
        terminal.out.remark(warning, aside=terminal.json)


@command(
    "import log",
    "import log campaign.jsonl --campaign restored.db",
    inputs=(
        argument("file", FILE, "From export log."),
        ENCODING._replace(help="The file's, if it is not Unicode."),
    ),
)
def import_log(terminal: Terminal, file: str, encoding: str | None) -> None:
    """Make a new campaign file from an exported log."""
    from tracker.campaign import Campaign
    from tracker.cli.render import upkeep

    with Campaign.import_log(
        file, terminal.path, encoding=encoding, progress=terminal.progress
    ) as campaign:
        head = campaign.ask("status", recent=1)
    summary = {
        "file": terminal.path,
        "entries": head["entries"],
        "fingerprint": head["fingerprint"],
    }
    terminal.show(summary, upkeep.copied)


@command("export log", "export log --output campaign.jsonl", inputs=(OUTPUT,))
def export_log(terminal: Terminal, output: str | None) -> None:
    """Every entry as JSON Lines, ending with the count and fingerprint."""
    import json

    from tracker.cli.delivery import deliver

    lines = terminal.open().export_log()
    deliver(terminal, (f"{line}\n" for line in lines), output, lambda: list(map(json.loads, lines)))


def _spreadsheet(name: str, about: str) -> None:
    example = f"export {name} --output {name}.csv"

    @handles(declare(f"export {name}", f"{about}, as CSV.", (example,), (OUTPUT, *QUERY_OPTIONS)))
    def export(terminal: Terminal, output: str | None, **options: Any) -> None:
        from tracker.cli.delivery import deliver
        from tracker.formats.books import records
        from tracker.formats.spreadsheets import as_csv

        rows = records(terminal.campaign.ask, name, **options)
        # Excel takes a file for UTF-8 only if it starts with this mark.
        deliver(
            terminal,
            ["\ufeff", as_csv(name, rows, terminal.campaign.currency)],
            output,
            lambda: rows,
        )


_spreadsheet("ships", "The ships")
_spreadsheet("careers", "The characters and their totals")
_spreadsheet("awards", "Every extra share and bonus")
_spreadsheet("ledger", "Every movement in a purse or chest")
_spreadsheet("accounts", "The accounts, with their purses and shares")
_spreadsheet("debts", "The debts that are still owed")
_spreadsheet("goods", "The goods, and who holds them")
_spreadsheet("standings", "How each fleet and each character has done")


@command(
    "export workbook",
    "export workbook --output books.xlsx",
    "export workbook --output for-the-table.xlsx --seen-by table",
    inputs=(option("output", FILE, "The .xlsx file to write.", required=True), *QUERY_OPTIONS),
)
def export_workbook(terminal: Terminal, output: str, **options: Any) -> None:
    """All the books as one workbook, which import roster reads again."""
    from tracker.errors import Refusal
    from tracker.support.files import report_file
    from tracker.support.text import shown

    if not output.lower().endswith(".xlsx"):
        raise Refusal(
            f"A spreadsheet would not open a workbook named {shown(output)}.",
            "End its name with .xlsx.",
        )
    workbook = terminal.campaign.export_workbook(**options)
    with report_file(output) as temp:
        temp.write_bytes(workbook)
    terminal.show({"file": output}, lambda out, _: out.say(f"Wrote {output}."))
