"""What the game master has said about how to read a roster."""

import re
from collections.abc import Mapping
from typing import Any

from tracker.engine.kinds import several
from tracker.errors import Refusal, blaming
from tracker.formats.roster.headings import FIELDS, FREE, SKIP, field_of
from tracker.formats.sheets import Row, Sheet, letter
from tracker.game.roster.commands import ADD_SHIP, COLUMN
from tracker.game.ships.inputs import MAX_MASTS
from tracker.presentation.messages import message
from tracker.support.text import choose, clean, name_key, shown, true_or_false, whole


def reference(sheet: Sheet, row: int, column: int) -> str:
    """A heading's cell, like `Crew!D3`. Row 0 stands for a table without headings."""
    cell = f"{letter(column)}{row or ''}"
    return f"{sheet.name}!{cell}" if sheet.name else cell


class Choices:
    def __init__(self, args: Mapping[str, Any]) -> None:
        self.columns: dict[str, str] = {}  # fields, by what was typed for the column
        self._typed: dict[str, str] = {}  # by name key
        with blaming("column"):
            for given in (args.get("column"), args.get("columns")):
                for heading, field in COLUMN.pairs(given):
                    self._choose(clean(heading, "heading"), str(field))
        with blaming("sheet"):
            self.sheets = [clean(name, "name of the sheet") for name in several(args.get("sheet"))]
        with blaming("add_ranks"):
            self.add_ranks = true_or_false(args.get("add_ranks"), "add_ranks")
        masts, holder = args.get("masts"), args.get("holder")
        with blaming("masts"):
            self.masts = None if masts is None else whole(masts, "masts", 0, MAX_MASTS)
        with blaming("holder"):
            self.holder = None if holder is None else clean(holder, "holder")
        with blaming("add_ship"):
            self.new_ships = [  # each a name and her masts
                (clean(name, "name"), whole(masts, "masts", 0, MAX_MASTS))
                for name, masts in ADD_SHIP.pairs(args.get("add_ship"))
            ]
        self.unused = dict.fromkeys(self.columns)
        self._cells = [key for key in self._typed if re.fullmatch(r"(.+!)?[a-z]{1,2}[0-9]+", key)]
        letters = (re.fullmatch(r"(.+!)?[a-z]{1,2}", key) for key in self._typed)
        self.by_letter_alone = bool(self._typed) and all(letters)

    def _choose(self, heading: str, field: str) -> None:
        if name_key(heading) in self._typed:
            raise Refusal(f"The column {shown(heading)} is given more than once.", "Give it once.")
        self._typed[name_key(heading)] = heading
        self.columns[heading] = field_of(field) or choose(field, (*FIELDS, FREE, SKIP), "field")

    def names(self, heading: str) -> bool:
        """Whether something was chosen for a column with this heading."""
        return bool(self._typed) and len(heading) < 200 and name_key(heading) in self._typed

    def meaning(self, heading: str) -> str | None:
        """The field of a cell, if it were a heading. One that is skipped is a heading still."""
        chosen = self.columns[self._typed[name_key(heading)]] if self.names(heading) else None
        return (field_of(heading) or chosen) if chosen in (None, SKIP, FREE) else chosen

    def points_at(self, sheet: Sheet, row: Row) -> bool:
        """Whether a column is named by its cell in this row, which is then one of headings."""
        if not any(key.endswith(str(row.number)) for key in self._cells):
            return False
        cells = (reference(sheet, row.number, column) for column in range(len(row.cells)))
        return any(name_key(cell) in self._cells for cell in cells)

    def field_for(self, sheet: Sheet, heading: Row, column: int) -> str | None:
        """What was chosen for a column: by its heading's cell, its heading, or its letter."""
        keys = [reference(sheet, heading.number, column), heading.cell(column)]
        keys += [f"{letter(column)}{heading.number}"]
        if name_key(letter(column)) not in map(name_key, heading.cells):
            keys += [reference(sheet, 0, column), letter(column)]
        found = [typed for key in keys if (typed := self._typed.get(name_key(key)))]
        for typed in found:
            self.unused.pop(typed, None)
        return self.columns[found[0]] if found else None

    def pick_sheets(self, sheets: list[Sheet]) -> list[Sheet]:
        """Those that were asked for, hidden or not; by default, all that show."""
        if not self.sheets:
            return [sheet for sheet in sheets if not sheet.hidden]
        known = {name_key(sheet.name): sheet.name for sheet in sheets if sheet.name}
        if not known:
            raise Refusal(
                "A CSV file has no sheets to choose from.",
                message("Leave {sheet} out."),
                about="sheet",
            )
        with blaming("sheet"):
            wanted = [
                known.get(name_key(name)) or choose(name, known.values(), "sheet")
                for name in self.sheets
            ]
        return [sheet for sheet in sheets if sheet.name in wanted]

    def as_args(self) -> dict[str, Any]:
        """As the command keeps them."""
        return {
            "column": [f"{heading}={field}" for heading, field in self.columns.items()],
            "sheet": self.sheets,
            "add_ranks": self.add_ranks,
            "masts": self.masts,
            "holder": self.holder,
            "add_ship": [f"{name}={masts}" for name, masts in self.new_ships],
        }
