"""Any other roll that the table wants on record."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import Kind, argument, option
from tracker.engine.kinds import SEED, WHY, ByName, Dice, several
from tracker.engine.narrator import Narrator, aside
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.rules.dice import Roll
from tracker.support.text import shown

MAX_DICE, MAX_SIDES, MAX_MODIFIER = 100, 1_000, 10_000
_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9}|%)([+-][0-9]{1,9})?")


class Notation(NamedTuple):
    dice: int
    sides: int
    modifier: int

    @classmethod
    def parse(cls, value: object) -> Self:
        found = _NOTATION.fullmatch(str(value).lower().replace(" ", ""))
        if not found:
            raise Refusal(f"{shown(value)} is not dice notation.", "Type it like d20 or 2d6+1.")
        roll = cls(int(found[1] or 1), int(found[2].replace("%", "100")), int(found[3] or 0))
        fits = 1 <= roll.dice <= MAX_DICE and 2 <= roll.sides <= MAX_SIDES
        if not fits or abs(roll.modifier) > MAX_MODIFIER:
            raise Refusal(
                f"{shown(value)} is past the limit: 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES:,} "
                f"sides, and a modifier of up to {MAX_MODIFIER:,}."
            )
        return roll

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}{modifier}"


class _NotationKind(Kind):
    label = "DICE"

    def read(self, resolver: Resolver, value: object) -> str:
        return str(Notation.parse(value))


def _any_faces(value: object) -> Roll:
    text = " ".join(map(str, several(value)))[:1_000]
    faces = re.findall("[0-9]+", text)
    if not re.fullmatch(r"[0-9][0-9,+ ]*", text.strip()) or not all(map(int, faces)):
        raise Refusal(f"{shown(value)} is not a roll of dice.", "Type each face, like 17 or 6,5.")
    return Roll(tuple(map(int, faces)))


class DiceRolled(Event, frozen=True, tag="dice_rolled.v1"):
    notation: str
    faces: tuple[int, ...]
    modifier: int
    total: int
    typed: bool
    reason: str
    roller: HolderId | None = None

    def tell(self, narrator: Narrator) -> str:
        who = f"{narrator.name(self.roller)} rolls" if self.roller else "A roll of"
        worked = "+".join(map(str, self.faces)) + (f", {self.modifier:+}" if self.modifier else "")
        result = f"{worked} = {self.total}" if worked != str(self.total) else worked
        how = "typed" if self.typed else "rolled"
        return f"{who} {self.notation}{aside(self.reason)}: {result} ({how})."


class RollDice(Command, frozen=True, tag="roll"):
    """Put any other roll on record."""

    examples = (
        'roll 2d6+1 --for Anne --dice 6,5 --reason "to bribe the clerk"',
        "roll d20 --reason weather",
    )
    inputs = (
        argument("notation", _NotationKind(), "Like d20 or 2d6+1."),
        option("for_", ByName("NAME", Person, Ship), "Who rolls."),
        option("dice", Dice("roll", _any_faces), "The faces. Rolled if not typed.", label="D"),
        WHY,
        SEED,
    )

    notation: str
    reason: str
    for_: HolderId | None = None

    @classmethod
    def read(cls, resolver: Resolver, given: Mapping[str, Any]) -> Self:
        """`65` is two dice only where no die has a face of two digits."""
        dice = given.get("dice")
        if isinstance(dice, str | int) and str(dice).isdigit() and given.get("notation"):
            roll = Notation.parse(given["notation"])
            if roll.sides < 10 and roll.dice > 1:
                given = {**given, "dice": list(str(dice))}
        return super().read(resolver, given)

    def decide(self, ctx: Context) -> None:
        count, sides, modifier = Notation.parse(self.notation)
        roller = ctx.get(self.for_).id if self.for_ else None
        roll = ctx.dice.take("roll", count, sides, lambda: f"The roll is {self.notation}")
        total = roll.value + modifier
        ctx.emit(
            DiceRolled(self.notation, roll.faces, modifier, total, roll.typed, self.reason, roller)
        )
