"""The community's list of Pirates CSG cards: reading it, and searching it."""

import os
import re
from functools import cache, lru_cache
from typing import NamedTuple, TypedDict

from tracker.errors import Refusal, blaming
from tracker.formats.card_rows import card_rows, column_of
from tracker.formats.card_text import Reading, about_boarding, plainly, read_ability
from tracker.formats.figures import Figures
from tracker.formats.roster.findings import Findings
from tracker.formats.sheet_files import read_sheets
from tracker.formats.sheets import MAX_ROWS, too_many_rows
from tracker.presentation.messages import either
from tracker.support.decoding import Decoder, noted_on_errors
from tracker.support.files import PathLike
from tracker.support.text import clean, name_key, normalised, plural, whole, words

FACTIONS = ("Pirate", "English", "Spanish", "French", "American", "Cursed", "Mercenary")
SHIP, CREW, EQUIPMENT, TREASURE = "ship", "crew", "equipment", "treasure"
_MOST_WARNINGS = 20


@lru_cache(maxsize=100)
def _sort_of(type: str) -> str:
    """A card's type as one plain word or a few. The list has more than one spelling for crew."""
    plain = " ".join(words(type)).removesuffix("s")
    return CREW if CREW in plain else plain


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
    warning: str = ""  # that its row may be misread

    @property
    def sort(self) -> str:
        return _sort_of(self.type)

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


class Deck(NamedTuple):
    cards: list[Card]
    left_out: list[str]  # sentences, which name the rows that look like cards and give none


def _masts(cell: str) -> int | None:
    try:
        return Figures((), ",").read(cell, lambda text: whole(text, "masts", 0, 1_000))
    except Refusal:  # adding the ship will then ask for --masts
        return None


def read_deck(file: PathLike | None, decoder: Decoder | None = None) -> Deck:
    path = file or os.environ.get("TRACKER_CARDS")
    if not path:
        raise Refusal(
            "No card list is named.",
            either(
                "Add {cards FILE}, or set TRACKER_CARDS, for the community's Master Spreadsheet.",
                "Upload the card list on the Import page.",
            ),
        )
    with blaming("cards"):
        findings, sheets = Findings(), read_sheets(path, "a card list", column_of, decoder)
    rows = [row for sheet in sheets for row in card_rows(sheet, findings)]
    if not rows:
        message = f"{path} is not a card list: it has no cards under Name, Type and Ability."
        raise Refusal(message, " ".join(findings.notes[:1]))
    if len(rows) > MAX_ROWS:
        raise too_many_rows(path)
    factions = dict.fromkeys([*(row.cells.get("faction", "") for row in rows), *FACTIONS])
    read_text = cache(lambda text: read_ability(text, factions))  # most texts are reprinted
    cards = []
    for sheet, number, cells, doubt in rows:
        name, text = cells["name"], cells.get("ability", "")
        abilities, reminders = read_text(text)
        card = Card(
            row=number,
            name=name,
            type=cells.get("type", ""),
            set=cells.get("sheetname") or sheet or cells.get("set", ""),
            number=cells.get("#", "").removesuffix(".0"),
            faction=cells.get("faction", ""),
            masts=_masts(cells.get("masts", "")),
            text=text,
            abilities=abilities,
            reminders=reminders,
            warning=doubt and f"Check {name}: row {number} of the card list {doubt}.",
        )
        cards.append(card)
    return Deck(cards, findings.notes)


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


def search(
    text: object, file: PathLike | None, encoding: object = None
) -> tuple[list[CardJson], list[str]]:
    """Cards with this in their name, or failing that anywhere, and any warnings."""
    wanted, decoder = normalised(clean(text, "search text")), Decoder(encoding)
    with noted_on_errors(decoder.notes):
        cards, left_out = read_deck(file, decoder)
    found = [card for card in cards if name_key(wanted) in name_key(card.name)]
    found = found or [c for c in cards if wanted in normalised(f"{c.label} {c.faction} {c.text}")]
    warnings = [card.warning for card in found if card.warning]
    return [_card_json(card) for card in found], [
        *warnings[:_MOST_WARNINGS],
        *left_out,
        *decoder.notes,
    ]
