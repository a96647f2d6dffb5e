"""The community's list of Pirates CSG cards: reading it, and searching it."""

import os
import re
from functools import cache
from typing import NamedTuple, TypedDict

from tracker.errors import Refusal
from tracker.files import PathLike
from tracker.formats.card_text import Reading, about_boarding, plainly, read_ability
from tracker.formats.figures import Figures
from tracker.formats.sheet_files import read_sheets
from tracker.formats.sheets import MAX_ROWS, Sheet, too_many_rows
from tracker.text import (
    clean,
    fold,
    name_key,
    plural,
    printable,
    whole,
)

_COLUMNS = ("name", "type", "masts", "ability", "faction", "sheetname", "set", "#", "rarity")
FACTIONS = ("Pirate", "English", "Spanish", "French", "American", "Cursed", "Mercenary")
SHIP, CREW, EQUIPMENT, TREASURE = "ship", "crew", "equipment", "treasure"


class CardJson(TypedDict):
    row: int
    name: str
    type: str
    set: str
    number: str
    faction: str
    masts: int | None
    text: str
    abilities: list[str]
    not_understood: list[str]  # the reminders


class Card(NamedTuple):
    row: int
    name: str
    type: str
    set: str
    number: str
    faction: str
    masts: int | None
    text: str
    abilities: tuple[str, ...]
    reminders: tuple[str, ...]

    @property
    def sort(self) -> str:
        """Its type in lower case. The list has more than one spelling for crew."""
        return CREW if CREW in self.type.lower() else self.type.lower()

    @property
    def is_ship(self) -> bool:
        return self.sort == SHIP

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.set, self.number)))

    def _plays_as(self, reading: Reading) -> tuple[object, ...]:
        hull = (self.masts, self.faction) if self.is_ship else ()
        reminders = (re.sub(r"\bmay\b", "can", plainly(text)) for text in reading.reminders)
        return name_key(self.name), *hull, reading.abilities, *reminders

    @property
    def in_play(self) -> tuple[object, ...]:
        """Equal for printings that play alike here."""
        return self._plays_as(Reading(self.abilities, self.reminders))

    @property
    def in_a_boarding(self) -> tuple[object, ...]:
        """Equal for printings with the same hull, and the same sentences about boarding."""
        return self._plays_as(read_ability(about_boarding(self.text), FACTIONS))

    def summary(self) -> str:
        hull = plural(self.masts, "mast") if self.is_ship and self.masts is not None else ""
        unread = [f"by hand: {sentence}" for sentence in self.reminders]
        return ", ".join(filter(None, (self.faction, hull, *self.abilities, *unread)))


def _column(heading: str) -> str | None:
    key = name_key(heading[:40]).replace("_", "")
    return key if key in _COLUMNS else None


def _table(sheet: Sheet) -> list[tuple[int, dict[str, str]]]:
    for index, heading in enumerate(sheet.rows):
        columns = [_column(cell) for cell in heading.cells]
        if {"name", "type", "ability"} <= set(columns):
            return [
                (
                    row.number,
                    {"sheet": sheet.name}
                    | {
                        column: printable(" ".join(cell.split()))
                        for column, cell in zip(columns, row.cells, strict=False)
                        if column
                    },
                )
                for row in sheet.rows[index + 1 :]
            ]
    return []


def _masts(cell: str) -> int | None:
    try:
        return Figures((), ",").read(cell, lambda text: whole(text, "masts", 0, 1_000))
    except Refusal:  # adding the ship will then ask for --masts
        return None


def read_cards(file: PathLike | None) -> list[Card]:
    path = file or os.environ.get("TRACKER_CARDS")
    if not path:
        raise Refusal(
            "No card list is named.",
            "Add --cards FILE, or set TRACKER_CARDS, for the community's Master Spreadsheet.",
        )
    rows = [row for sheet in read_sheets(path, "a card list", _column) for row in _table(sheet)]
    if not rows:
        raise Refusal(f"{path} is not a card list: it has no cards under Name, Type and Ability.")
    if len(rows) > MAX_ROWS:
        raise too_many_rows(path)
    factions = dict.fromkeys([*(cells.get("faction", "") for _, cells in rows), *FACTIONS])
    read_text = cache(lambda text: read_ability(text, factions))  # most texts are reprinted
    cards = []
    for row, cells in rows:
        name, kind, masts, text, faction, sheet, other, number, _ = (
            cells.get(c, "") for c in _COLUMNS
        )
        if name and _column(name) != "name":
            abilities, reminders = read_text(text)
            card = Card(
                row=row,
                name=name,
                type=kind,
                set=sheet or cells["sheet"] or other,
                number=number.removesuffix(".0"),
                faction=faction,
                masts=_masts(masts),
                text=text,
                abilities=abilities,
                reminders=reminders,
            )
            cards.append(card)
    return cards


def _card_json(card: Card) -> CardJson:
    return {
        "row": card.row,
        "name": card.name,
        "type": card.type,
        "set": card.set,
        "number": card.number,
        "faction": card.faction,
        "masts": card.masts,
        "text": card.text,
        "abilities": list(card.abilities),
        "not_understood": list(card.reminders),
    }


def search(text: object, file: PathLike | None) -> list[CardJson]:
    """Cards with this in their name, or failing that, anywhere."""
    wanted, cards = fold(clean(text, "search text")), read_cards(file)
    found = [card for card in cards if name_key(wanted) in name_key(card.name)]
    found = found or [c for c in cards if wanted in fold(f"{c.label} {c.faction} {c.text}")]
    return [_card_json(card) for card in found]
