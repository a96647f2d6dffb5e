"""A roll that is on record and changes nothing."""

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator, aside
from tracker.game.ids import HolderId
from tracker.rules.dice import Roll
from tracker.rules.notation import Notation, Thrown


class DiceRolled(Event, frozen=True, tag="dice_rolled.v1"):
    moneyless = True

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
        how = narrator.how(self.typed)
        return f"{who} {self.notation}{aside(self.reason)}: {result} ({how})."


class NotationRolled(Event, frozen=True, tag="notation_rolled.v1"):
    """Any roll but the faces of like dice added up, which is a `DiceRolled`."""

    moneyless = True

    notation: str
    roll: Roll
    total: int
    reason: str
    roller: HolderId | None = None

    @property
    def thrown(self) -> Thrown:
        return Thrown(Notation.parse(self.notation), self.roll)

    def tell(self, narrator: Narrator) -> str:
        who = f"{narrator.name(self.roller)} rolls" if self.roller else "A roll of"
        how = narrator.how(self.roll.typed)
        return f"{who} {self.notation}{aside(self.reason)}: {self.thrown.working} ({how})."
