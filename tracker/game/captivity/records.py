"""One spell as a prisoner."""

from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, Record, When
from tracker.game.ids import CaptivityId, HolderId, PartId, PersonId


class Captivity(Record, frozen=True):
    prefix, table, listed_by = "captivity", "captivities", "prisoner list"
    position = 80
    arrival_is_news = False  # the prisoner's own change says so
    styles = {"ransom_due": "money"}
    not_compared = ("person", "taken_by", "ransom", "part", "entries", "ended", "paid")
    money = ("ransom", "paid")

    id: CaptivityId
    person: PersonId
    when: When
    held_by: HolderId
    taken_by: HolderId  # whose career it counts in, even after they hand the prisoner on
    ransom: int | None
    part: PartId | None
    entries: tuple[str, ...]  # each that bears on it, in order
    ended: str | None = None  # how
    paid: int = 0  # of the ransom, in instalments or by several payers

    @property
    def due(self) -> int:
        return 0 if self.ended else max(0, (self.ransom or 0) - self.paid)

    def facts(self, narrator: Narrator) -> Facts:
        if self.ended:
            return {}
        told: Facts = {
            "name": f"{narrator.name(self.person)}'s captivity",
            "held_by": narrator.name(self.held_by),
            "ransom_due": self.due,
        }
        return self.with_other_fields(told)
