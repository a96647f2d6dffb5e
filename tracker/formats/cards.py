"""The community's list of Pirates CSG cards: searching it, and adding from it."""

import os
from typing import Any, NamedTuple, TypedDict

from tracker.engine.kinds import several
from tracker.engine.names import best_matches
from tracker.errors import Refusal
from tracker.files import PathLike
from tracker.formats.card_text import read_ability
from tracker.formats.figures import Figures
from tracker.formats.sheet_files import read_sheets
from tracker.formats.sheets import MAX_ROWS, Sheet, too_many_rows
from tracker.shell import quote
from tracker.suggestions import tip
from tracker.text import (
    clean,
    close_to,
    fold,
    listed,
    name_key,
    plural,
    printable,
    shown,
    whole,
    words,
)

_COLUMNS = ("name", "type", "masts", "ability", "faction", "sheetname", "set", "#", "rarity")
_FACTIONS = ("Pirate", "English", "Spanish", "French", "American", "Cursed", "Mercenary")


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
    not_understood: list[str]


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
    not_understood: tuple[str, ...]

    @property
    def is_ship(self) -> bool:
        return self.type.lower() == "ship"

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.set, self.number)))

    @property
    def in_play(self) -> tuple[object, ...]:
        hull = (self.masts, self.faction) if self.is_ship else ()
        return name_key(self.name), *hull, self.abilities, self.not_understood

    def summary(self) -> str:
        hull = plural(self.masts, "mast") if self.is_ship and self.masts is not None else ""
        unread = [f"not understood: {sentence}" for sentence in self.not_understood]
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
    factions = dict.fromkeys([*(cells.get("faction", "") for _, cells in rows), *_FACTIONS])
    cards = []
    for row, cells in rows:
        name, kind, masts, text, faction, sheet, other, number, _ = (
            cells.get(c, "") for c in _COLUMNS
        )
        if name and _column(name) != "name":
            abilities, not_understood = read_ability(text, factions)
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
                not_understood=not_understood,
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
        "not_understood": list(card.not_understood),
    }


def search(text: object, file: PathLike | None) -> list[CardJson]:
    """Cards with this in their name, or failing that, anywhere."""
    wanted, cards = fold(clean(text, "search text")), read_cards(file)
    found = [card for card in cards if name_key(wanted) in name_key(card.name)]
    found = found or [c for c in cards if wanted in fold(f"{c.label} {c.faction} {c.text}")]
    return [_card_json(card) for card in found]


def _in_set(cards: list[Card], text: str) -> list[Card]:
    key, parts = name_key(text), words(text)
    for fits in (
        lambda card: key in (name_key(card.set), name_key(card.label), f"row{card.row}"),
        lambda card: set(parts) <= set(words(f"{card.label} {card.faction}")),
        lambda card: key in name_key(card.label),
    ):
        if found := list(filter(fits, cards)):
            return found
    return []


def _choices(cards: list[Card]) -> str:
    lines = []
    for card in list({card.in_play: card for card in reversed(cards)}.values())[::-1][:30]:
        picks = (t for t in (card.set, card.label) if t)
        alike = [other for other in cards if name_key(other.name) == name_key(card.name)]
        unique = (t for t in picks if {c.in_play for c in _in_set(alike, t)} == {card.in_play})
        flags = f"--card {quote(card.name)} --set {quote(next(unique, f'row {card.row}'))}"
        lines.append(f"  {flags}\n      {card.summary() or 'no boarding ability'}")
    return "\n".join(lines)


def pick(cards: list[Card], wanted: object, in_set: object, ship: bool) -> Card:
    typed, what = clean(wanted, "card"), "ship" if ship else "crew"
    kind = [card for card in cards if (card.is_ship if ship else "crew" in card.type.lower())]
    found = [kind[index] for index in best_matches(typed, [card.name for card in kind])]
    found = found or [card for card in kind if name_key(card.number) == name_key(typed)]
    if not found:
        near = close_to(typed, (card.name for card in kind))
        guess = f"Did you mean {listed(near, 'or')}? " if near else ""
        raise Refusal(
            f"There is no {what} card named {shown(typed)}.",
            tip(f"{guess}To look", "cards search", typed),
        )
    chosen = found if in_set is None else _in_set(found, clean(in_set, "set"))
    if len({card.in_play for card in chosen}) != 1:
        fault = "fits cards that differ in play" if chosen else f"is not in {shown(in_set)}"
        raise Refusal(f"{shown(typed)} {fault}.", f"Choose one:\n{_choices(chosen or found)}")
    return chosen[0]


def from_card(command: str, typed: dict[str, Any]) -> dict[str, Any]:
    """A command's arguments, filled in from its card. What was typed wins; abilities add up."""
    args = {name: value for name, value in typed.items() if value is not None}
    cards, ship = read_cards(args.pop("cards", None)), command == "ship add"
    card = pick(cards, args.pop("card"), args.pop("set", None), ship)
    hull = {"masts": card.masts, "faction": card.faction or None} if ship else {}
    understood = (
        f"Understood: {listed(card.abilities)}." if card.abilities else "No boarding ability."
    )
    if card.not_understood:
        understood = understood if card.abilities else "No ability taken."
        understood += f" Not understood, so apply it by hand: {' '.join(card.not_understood)}"
    return {
        "name": card.name,
        **hull,
        **args,
        "ability": [*card.abilities, *several(args.get("ability"))],
        "card_text": f"From the card {card.name} ({card.label or 'no set'}). {understood}",
    }
