"""Finding the tables in a roster: their headings, and which rows are ships or characters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.formats.sheets import Row, Sheet, Unusable
from tracker.text import close_to, shown, words

_SYNONYMS = {
    "name": "name, names, nom, full name",
    "character": "character, character name, characters, pc, pc name, hero",
    "ship": "ship, ships, ship name, vessel, vessel name, boat, aboard, current ship, navire",
    "kind": "kind, type, record, record type, category",
    "masts": "masts, mast, mast count, number of masts, no of masts, num masts",
    "faction": "faction, nation, nationality, flag, side, allegiance, country",
    "hands": "hands, men, sailors, seamen, complement, crew size, crew count, deckhands",
    "crew": "crew, crew pieces, named crew, crew members, crew names, pieces",
    "abilities": "abilities, ability, special, specials, special abilities, traits",
    "chest": "chest, ships chest, ship chest, treasury, war chest, treasure",
    "purse": "purse, wealth, savings, wallet",
    "money": "money, gold, cash, coin, coins, funds, balance, livres, pounds, pieces of eight",
    "player": "player, player name, played by, owner",
    "rank": "rank, position, title, role, rating",
    "duty": "duty, station, post, battle station, assignment",
    "hp": "hp, hit points, hitpoints, health",
    "max hp": "max hp, hp max, maximum hp, max hit points, maximum hit points, total hp",
    "hp left": "current hp, hp left, hp now, remaining hp, current hit points",
    "damage": "damage, dmg, wounds, damage taken, current damage, injuries",
    "extra shares": "extra shares, extra share, shares, bonus shares, extra",
    "unpaid shares": "unpaid shares, shares owed",
}
_FIELDS = {
    synonym.replace(" ", ""): field
    for field, synonyms in _SYNONYMS.items()
    for synonym in synonyms.split(", ")
}
SHIP_ONLY = {"masts", "faction", "hands", "crew", "chest"}
CHARACTER_ONLY = (
    _SYNONYMS.keys() - SHIP_ONLY - {"name", "ship", "kind", "abilities", "money", "purse"}
)
NUMERIC = ("masts", "hands", "chest", "purse", "money", "hp", "damage", "extra shares")
_BLANKS = ("-", "\u2013", "\u2014", "n/a", "none", "null")


def field_of(heading: str) -> str | None:
    """`Max. HP` is `max hp`; a unit in brackets does not count."""
    if len(heading) > 60:
        return None
    return _FIELDS.get("".join(words(re.sub(r"[(\[].*", "", heading))))


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column > 25 else "") + chr(65 + column % 26)


class Line(NamedTuple):
    """One ship or character."""

    sheet: Sheet
    row: int
    kind: str
    cells: dict[str, str]  # by field, without the blank ones
    columns: dict[str, str]  # each field's letter and heading

    def where(self, field: str) -> str:
        column = f", column {self.columns[field]}" if field in self.columns else ""
        return f"{where(self.sheet, self.row)}{column}"


def where(sheet: Sheet, row: int) -> str:
    return f"Sheet {shown(sheet.name)}, row {row}" if sheet.name else f"Row {row}"


def _is_heading(row: Row, first: bool) -> bool:
    fields = [field for cell in row.cells if (field := field_of(cell))]
    named = not {"name", "character", "ship"}.isdisjoint(fields)
    numbers = any(cell[:1].isdigit() for cell in row.cells)
    return named and len(fields) > 1 and (first or (len(set(fields)) > 1 and not numbers))


class Layout:
    def __init__(self, sheets: list[Sheet]) -> None:
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.lines = [line for sheet in sheets for line in self._tables(sheet)]

    def _tables(self, sheet: Sheet) -> Iterator[Line]:
        starts: list[int] = []
        for index, row in enumerate(sheet.rows):
            if _is_heading(row, not starts):
                starts.append(index)
        if not starts and sheet.name and sheet.rows:
            self.notes.append(
                f"Sheet {shown(sheet.name)} has no roster's headings, and was left out."
            )
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            heading, *rows = sheet.rows[start:end]
            fields = self._fields(sheet, heading)
            for row in self._without_remarks(sheet, heading, rows, last=end is None):
                if line := self._line(sheet, heading, fields, row):
                    yield line

    def _without_remarks(
        self, sheet: Sheet, heading: Row, rows: list[Row], last: bool
    ) -> list[Row]:
        """Totals, a note set apart at the foot, and the title of the table that follows."""
        kept = list(rows)
        while kept:
            texts = [cell for cell in kept[-1].cells if cell]
            apart = kept[-1].number > (kept[-2] if kept[1:] else heading).number + 1
            title = not last and (apart or field_of(texts[0]))
            prose = apart and (len(texts[0].split()) > 4 or re.search("[:#0-9]", texts[0]))
            if words(texts[0]) not in (["total"], ["totals"], ["sum"]) and not (
                len(texts) == 1 and (title or prose)
            ):
                break
            remark = kept.pop()
            if not title:
                self.notes.append(
                    f"{where(sheet, remark.number)}, {shown(texts[0])}, was left out."
                )
        return kept

    def _fields(self, sheet: Sheet, heading: Row) -> dict[str, int]:
        fields: dict[str, int] = {}
        for column, text in enumerate(heading.cells):
            at, field = f"{where(sheet, heading.number)}, column {letter(column)}", field_of(text)
            if field and fields.setdefault(field, column) != column:
                first = letter(fields[field])
                self.problems.append(
                    f"{at}: {shown(text)} and column {first} both give the {field}."
                )
            elif text and not field:
                near = close_to(text, _SYNONYMS, cutoff=0.75)
                guess = f" If it means {near[0]}, head it so." if near else ""
                self.notes.append(f"Column {letter(column)}, {shown(text)}, was not read.{guess}")
        if "character" in fields and "name" in fields:
            at = f"{where(sheet, heading.number)}, column {letter(fields['character'])}"
            self.problems.append(
                f"{at}: this and column {letter(fields['name'])} both give the name."
            )
        return fields

    def _line(self, sheet: Sheet, heading: Row, fields: dict[str, int], row: Row) -> Line | None:
        texts = {f: row.cells[c] for f, c in fields.items() if c < len(row.cells)}
        cells = {
            field: re.sub(r"^'(?=[-+=@0-9])", "", text) if text.startswith("'") else text
            for field, text in texts.items()
            if text and (field in ("name", "character") or text.lower() not in _BLANKS)
        }
        columns = {f: f"{letter(c)} ({heading.cells[c]})" for f, c in fields.items()}
        line = Line(sheet, row.number, "", cells, columns)
        faults = [f"{line.where(f)}: {c}." for f, c in cells.items() if isinstance(c, Unusable)]
        if sheet.separator and len(row.cells) > len(heading.cells):
            faults.append(
                f"{where(sheet, row.number)}, column {letter(len(row.cells) - 1)}: a value with no "
                f"heading. Put quotes around any cell that holds a {shown(sheet.separator)}."
            )
        kind = _kind(set(fields), cells)
        if not kind:
            faults.append(
                f"{where(sheet, row.number)}: it could be a ship or a character. A ship has masts; "
                "a character has a player, rank or hp. Give each kind its own table."
            )
        self.problems += faults
        own = "character" if kind == "character" else "ship"
        if own in columns and "name" not in cells and (own == "character" or own in cells):
            columns["name"] = columns.pop(own)
            cells |= {"name": cells.pop(own)} if own in cells else {}
        return None if faults else line._replace(kind=kind)


def _kind(headed: set[str], cells: dict[str, str]) -> str:
    stated = "".join(words(cells.get("kind", "")))
    if stated in ("ship", "character", "pc", "npc"):
        return "ship" if stated == "ship" else "character"
    crewed = bool(headed & CHARACTER_ONLY) or {"name", "ship"} <= headed or "purse" in headed
    if "masts" not in headed:
        return "character" if crewed else "ship" if headed & SHIP_ONLY else ""
    if "masts" in cells:
        return "" if cells.keys() & CHARACTER_ONLY else "ship"
    personal = cells.keys() & (CHARACTER_ONLY | {"purse"}) or {"name", "ship"} <= cells.keys()
    return "character" if personal else "ship"
