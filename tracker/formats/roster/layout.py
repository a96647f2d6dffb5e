"""What a file holds, as far as can be told without a campaign."""

from difflib import get_close_matches
from itertools import islice

from tracker.errors import Refusal
from tracker.formats.roster.choices import Choices
from tracker.formats.roster.columns import Table
from tracker.formats.roster.findings import Findings, reading, some
from tracker.formats.roster.headings import FREE, SKIP, USES, bare, field_of
from tracker.formats.roster.lines import lines_of
from tracker.formats.roster.parties import Parties
from tracker.formats.roster.subjects import HOW_TO_HEAD, ask_about
from tracker.formats.roster.tables import find_blocks
from tracker.formats.sheet_files import read_sheets
from tracker.formats.sheets import MAX_ROWS, too_many_rows
from tracker.presentation.messages import message
from tracker.support.decoding import Decoder
from tracker.support.files import PathLike
from tracker.support.text import shown


class Layout:
    def __init__(self, path: PathLike, choices: Choices, decoder: Decoder) -> None:
        self.path = path
        self.choices = choices
        self.findings = Findings()
        self.sheets = read_sheets(path, "a roster", choices.meaning, decoder)
        picked = choices.pick_sheets(self.sheets)
        self.hidden = [s.name for s in self.sheets if s.hidden and s.rows and s not in picked]
        for name in self.hidden:
            self.findings.note("Left out, being hidden: {}.", f"Sheet {shown(name)}")
        self.tables: list[Table] = []
        for sheet in picked:
            found = self.findings.copy()
            tables = [Table(block, choices, found) for block in find_blocks(sheet, choices, found)]
            self.tables += tables
            if any(table.subject for table in tables):  # or else it is left out whole
                self.findings = found
        understood = [table for table in self.tables if table.subject]
        self._understood = {table.sheet.name for table in understood}
        self.rows = [
            (table, row, kind)
            for table in understood
            for row, kind in lines_of(table, self.findings)
        ]
        if len(self.rows) > MAX_ROWS:
            raise too_many_rows(path)
        for table in self.tables:
            self._note_what_is_left_out(table)

    def _note_what_is_left_out(self, table: Table) -> None:
        note, sheet = self.findings.note, table.sheet
        if table.doubt:
            why = f"Left out, since {table.doubt.cause}: {{}}."
            if sheet.name not in self._understood:
                note(why, _title(table))
            for row in (table.heading, *table.rows) if sheet.name in self._understood else ():
                if row.cells:
                    self.findings.mention(why, sheet, row)
            return
        for cell in sheet.comments:
            note("Comments on cells are not read: {}.", f"{sheet.name}!{cell}")
        for column in table.columns:
            if column.field == SKIP and column.why and any(table.cells(column)):
                on = f" of sheet {shown(sheet.name)}" if sheet.name else ""
                name = shown(column.heading) if table.exported else f"column {column}{on}"
                note(f"Left out, {column.why}: {{}}.", name)
            elif column.field == FREE and not (column.chosen or field_of(column.heading)):
                lacking = [field for field in USES[table.subject] if field not in table.by_field]
                for field in get_close_matches(column.heading.lower(), lacking, 1, cutoff=0.8):
                    guess = f"{shown(column.heading)} the {field}"
                    note("Is {}? If so, say it with " + reading("HEADING", "FIELD") + ".", guess)

    def refusal(self) -> Refusal | None:
        """The one cause for which the rows cannot be read at all."""
        for typed in self.choices.unused:
            headings = dict.fromkeys(c.heading for t in self.tables for c in t.columns if c.heading)
            return Refusal(
                f"{self.path} has no column headed {shown(typed)}.",
                f"Its headings are {some(map(shown, headings), 20)}."
                if headings
                else "It has no headings, so name each column by its letter.",
                about="column",
            )
        understood = self._understood
        for table in self.tables:
            if not table.doubt or (table.empty and understood):
                continue
            beside = table.sheet.name in understood
            if beside and table.optional and not table.doubt.stops:
                continue
            if table.doubt.stops or beside or not understood or self.choices.sheets:
                alone = not (understood or table.sheet.name)
                place = self.path if alone else f"{self.path}, {_title(table)}"
                advice = table.doubt.advice
                if understood and not beside:
                    advice += message("\nTo leave that sheet out, name the others with {sheet}.")
                return Refusal(f"{place}: {table.doubt.cause}.", [advice, self._about_hidden()])
        if not (self.rows or self.findings.problems):
            cause = f"{self.path} has no rows under a roster's headings."
            return Refusal(cause, [*self.findings.notes[:3], HOW_TO_HEAD])
        return None

    def wrong_guess(self, parties: Parties) -> Refusal | None:
        """A `Played by` or an `Owner` that names no holder shows that its table is not of goods."""
        for table in self.tables:
            holder = table.by_field.get("holder")
            if not holder or holder.chosen or self.choices.holder:
                continue
            owner = bare(holder.heading) == "owner" and table.columns[0].field == FREE
            guessed = owner or field_of(holder.heading) == "player"
            if guessed and not any(map(parties.could_be, islice(table.cells(holder), 50))):
                cause = f"nobody under {shown(holder.heading)} is in the books to hold them"
                place = f"{self.path}, {_title(table)}" if self.tables[1:] else self.path
                question = f"{place}: it seems to list goods, but {cause}."
                read = [column.heading for column in table.columns if column.field != FREE]
                return Refusal(question, [HOW_TO_HEAD, ask_about(table.heading, read)])
        return None

    def _about_hidden(self) -> str:
        names = some(map(shown, self.hidden))
        return (
            message("A hidden sheet is read only if {sheet} names it: {}.", names) if names else ""
        )


def _title(table: Table) -> str:
    if table.sheet.name:
        return f"Sheet {shown(table.sheet.name)}"
    return f"the table at row {table.heading.number or table.sheet.rows[0].number}"
