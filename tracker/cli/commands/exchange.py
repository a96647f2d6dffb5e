"""Cards, imports and exports."""

from typing import Any

from tracker.cli.calls import Args
from tracker.cli.commands import Offered, handles
from tracker.cli.terminal import Terminal
from tracker.services import declarations


@handles(declarations.CARDS_SEARCH)
def cards_search(terminal: Terminal, text: str, cards: str | None, encoding: str | None) -> None:
    from tracker.cli.render import upkeep
    from tracker.formats.cards import search

    found, warnings = search(text, cards, encoding)
    terminal.show(found, upkeep.cards)
    for warning in warnings:
        terminal.out.remark(warning, aside=terminal.json)


@handles(declarations.IMPORT_LOG)
def import_log(terminal: Terminal, file: str, encoding: str | None) -> None:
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


@handles(declarations.EXPORT_LOG)
def export_log(terminal: Terminal, output: str | None) -> None:
    import json

    from tracker.cli.piped import deliver

    lines = terminal.open().export_log()
    deliver(terminal, (f"{line}\n" for line in lines), output, lambda: list(map(json.loads, lines)))


def _export_table(terminal: Terminal, name: str, args: Args) -> None:
    from tracker.cli.piped import deliver
    from tracker.formats.books import records
    from tracker.formats.spreadsheets import as_csv

    table, output = name.removeprefix("export "), args.pop("output")
    rows = records(terminal.campaign.ask, table, **args)
    # Excel takes a file for UTF-8 only if it starts with this mark.
    pieces = ["\ufeff", as_csv(table, rows, terminal.campaign.currency)]
    deliver(terminal, pieces, output, lambda: rows)


def offer_exports() -> dict[str, Offered]:
    """A command for each listing that is exported. Finding them imports every subject's views."""
    from tracker.formats.books import export_declarations

    return {each.name: Offered(each, _export_table) for each in export_declarations()}


@handles(declarations.EXPORT_WORKBOOK)
def export_workbook(terminal: Terminal, output: str, **options: Any) -> None:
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
