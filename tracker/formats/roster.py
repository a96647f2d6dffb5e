"""A spreadsheet of ships and characters, checked cell by cell against a campaign."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from tracker.engine import names
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.files import PathLike
from tracker.formats.figures import Figures
from tracker.formats.roster_layout import NUMERIC, Layout, Line, field_of
from tracker.formats.sheet_files import read_sheets
from tracker.formats.sheets import MAX_ROWS, too_many_rows
from tracker.game.ids import ShipId
from tracker.game.people.characters import CharacterAdd
from tracker.game.people.inputs import DUTY, MAX_HP, RANK
from tracker.game.people.records import Person
from tracker.game.roster.importing import Roster, RosterCharacter, RosterShip
from tracker.game.ships.fitting import ShipAdd
from tracker.game.ships.inputs import MAX_ABOARD, MAX_HANDS, MAX_MASTS, abilities
from tracker.game.ships.records import Ship
from tracker.rules.abilities import parse_ability
from tracker.rules.coins import parse_fraction
from tracker.text import clean, name_key, plural, shown, whole, words

T = TypeVar("T")


def _items(cell: str) -> list[str]:
    return [item.strip() for item in re.split("[,;|\n]", cell) if item.strip()]


def _name(cell: str) -> str:
    if not words(cell):
        raise Refusal(f"{shown(cell)} has no letter or digit, so it is hardly a name.")
    return clean(" ".join(cell.split()), "name")


def _crew(cell: str) -> tuple[str, ...]:
    crew: list[str] = []
    for item in _items(cell):
        if re.fullmatch("[0-9. ]+", item):
            raise Refusal(
                f"{shown(item)} is a count. Name crew pieces here; counts go under hands."
            )
        many = re.fullmatch(r"([0-9]{1,3}) ?[x\u00d7] (.+)", item)
        crew += [_name(many[2])] * int(many[1]) if many else [_name(item)]
        if len(crew) > MAX_ABOARD:
            raise Refusal(f"That is over the limit of {MAX_ABOARD} people aboard.")
    return tuple(crew)


def _abilities(cell: str) -> tuple[str, ...]:
    return abilities(tuple(map(parse_ability, _items(cell))))


def _brief(refusal: Refusal) -> str:
    """Its guess at what was meant, or else its advice. A command to type is no help in a cell."""
    for line in refusal.advice:
        guess, question_mark, _ = (line if isinstance(line, str) else line.text).partition("?")
        if question_mark or isinstance(line, str):
            return guess + question_mark
    return ""


class _Reader:
    """Reads every cell, so that all the problems are found at once."""

    def __init__(self, layout: Layout, resolver: Resolver) -> None:
        self.resolver = resolver
        self.problems = list(layout.problems)
        self.named: dict[tuple[str, str], Line] = {}
        cells: dict[tuple[str, str], list[str]] = {}
        for line in layout.lines:
            found = cells.setdefault((line.sheet.name, line.sheet.separator), [])
            found += [line.cells[field] for field in NUMERIC if field in line.cells]
            self.named.setdefault((line.kind, name_key(line.cells.get("name", ""))), line)
        self.figures = {name: Figures(found, sep) for (name, sep), found in cells.items()}
        self.ships = [
            ln.cells["name"] for (k, key), ln in self.named.items() if k == "ship" and key
        ]
        self.berths: dict[str, str] = {}  # characters named in a ship's crew

    def cell(self, line: Line, field: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(line.cells[field]) if field in line.cells else None
        except Refusal as refusal:
            self.problems.append(
                f"{line.where(field)}: {refusal.message} {_brief(refusal)}".rstrip()
            )
            return None

    def figure(self, line: Line, field: str, parse: Callable[[str], T]) -> T | None:
        return self.cell(line, field, lambda cell: self.figures[line.sheet.name].read(cell, parse))

    def count(self, line: Line, field: str, low: int, high: int) -> int | None:
        return self.figure(line, field, lambda text: whole(text, field, low, high))

    def money(self, line: Line) -> int:
        fields = [field for field in ("chest", "purse", "money") if field in line.cells]
        if fields[1:]:
            self.problems.append(f"{line.where(fields[1])}: the money is given twice in this row.")
        currency = self.resolver.currency

        def signed(cell: str) -> int:
            units = rf"[£$€₶]|\b({currency.coins[0]}|{currency.one})\b"
            text = re.sub(units, "", cell, flags=re.IGNORECASE).strip()
            owed = re.fullmatch(r"[-\u2212] ?(.+)|\((.+)\)", text)
            digits = type(cell)(owed[1] or owed[2] if owed else text)
            return self.figures[line.sheet.name].read(digits, currency.parse) * (-1 if owed else 1)

        return (self.cell(line, fields[0], signed) or 0) if fields else 0

    def name(self, line: Line) -> str:
        def unused(cell: str) -> str:
            name = _name(cell)
            names.require_free(self.resolver.state, Ship if line.kind == "ship" else Person, name)
            if (first := self.named[line.kind, name_key(cell)]) is not line:
                raise Refusal(f"{name} is also in row {first.row}.")
            return name

        if "name" not in line.cells:
            self.problems.append(f"{line.where('name')}: the {line.kind} has no name.")
        return self.cell(line, "name", unused) or ""

    def ship(self, line: Line) -> RosterShip:
        name = self.name(line)
        if "masts" not in line.cells:
            self.problems.append(f"{line.where('masts')}: a ship needs her number of masts.")
        masts = self.count(line, "masts", 0, MAX_MASTS) or 0
        faction = self.cell(line, "faction", lambda cell: clean(cell, "faction"))
        hands = self.count(line, "hands", 0, MAX_HANDS)
        crew = self.cell(line, "crew", _crew) or ()
        self.berths |= {name_key(n): name for n in crew if ("character", name_key(n)) in self.named}
        pieces = tuple(piece for piece in crew if name_key(piece) not in self.berths)
        able = self.cell(line, "abilities", _abilities) or ()
        return RosterShip(ShipAdd(name, masts, faction, pieces, hands, able), self.money(line))

    def _berth(self, cell: str) -> tuple[ShipId | None, str | None]:
        """The id of a ship in the campaign, or the name of one in the roster."""
        typed = _name(cell)
        if ("ship", name_key(typed)) in self.named:
            return None, typed
        if not names.exact(self.resolver.state, typed, [Ship]) and len(self.problems) < 1_000:
            found = [self.ships[index] for index in names.best_matches(typed, self.ships)]
            rivals = [name.name for name in self.resolver.matches(typed, [Ship])]
            if found and len(found + rivals) > 1:
                raise names.ambiguous(typed, found + rivals)
            if found:
                return None, found[0]
        return self.resolver.named(typed, Ship).id, None

    def _health(self, line: Line) -> tuple[int | None, int]:
        cells, most = line.cells, MAX_HP
        if split := re.fullmatch(r"(-?[0-9]+) ?/ ?([0-9]+)", cells.get("hp", "")):
            column = line.columns["hp"]
            line = line._replace(
                cells=cells | {"hp": split[1], "max hp": split[2]},
                columns=line.columns | {"max hp": column},
            )
        full, now = ("max hp", "hp") if "max hp" in line.cells else ("hp", "hp left")
        now = "hp left" if "hp left" in cells else now
        hp, left = self.count(line, full, 1, most), self.count(line, now, -most, most)
        damage = self.count(line, "damage", 0, most)
        if left is not None:
            lost = (hp or self.resolver.rules["character.hit_points"]) - left
            if lost < 0 or damage not in (None, lost):
                self.problems.append(
                    f"{line.where(now)}: it does not fit the maximum and the damage."
                )
            damage = lost
        return hp, damage or 0

    def character(self, line: Line) -> RosterCharacter:
        name, resolver = self.name(line), self.resolver
        ship, new_ship = self.cell(line, "ship", self._berth) or (
            None,
            self.berths.get(name_key(name)),
        )
        player = self.cell(line, "player", lambda cell: clean(cell, "player's name"))
        rank = self.cell(line, "rank", lambda cell: RANK.read(resolver, cell))
        duty = self.cell(line, "duty", lambda cell: DUTY.read(resolver, cell))
        hp, damage = self._health(line)
        able = self.cell(line, "abilities", _abilities) or ()
        purse = self.money(line)
        owed = "unpaid shares" if "unpaid shares" in line.columns else "extra shares"
        shares = self.figure(line, owed, lambda text: parse_fraction(text, owed)) or Fraction(0)
        add = CharacterAdd(name, ship, player, rank, duty, hp, able)
        return RosterCharacter(add, new_ship, damage, purse, str(shares) if shares else None)


class RosterFile:
    def __init__(self, path: PathLike) -> None:
        self.path = path
        self.layout = Layout(read_sheets(path, "a roster", field_of))
        self.notes = list(dict.fromkeys(self.layout.notes))
        if len(self.layout.lines) > MAX_ROWS:
            raise too_many_rows(path)

    def __call__(self, resolver: Resolver) -> Roster:
        reader, lines = _Reader(self.layout, resolver), self.layout.lines
        ships = tuple(reader.ship(line) for line in lines if line.kind == "ship")
        people = tuple(reader.character(line) for line in lines if line.kind == "character")
        if reader.problems:
            count = plural(len(reader.problems), "problem")
            raise Refusal(
                "\n  ".join([f"{self.path} has {count}:", *reader.problems]),
                "Nothing was written. Mend them, then type the command again.",
            )
        if not lines:
            raise Refusal(
                f"{self.path} has no rows under a roster's headings.",
                "For ships, head the columns: name, masts, faction, hands, crew, abilities, chest\n"
                "For characters: name, ship, player, rank, duty, hp, damage, purse, extra shares",
            )
        return Roster(ships, people)
