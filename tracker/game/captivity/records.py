"""One spell as a prisoner."""

from tracker.engine.records import Record, When
from tracker.game.ids import CaptivityId, HolderId, PartId, PersonId


class Captivity(Record, frozen=True):
    prefix, table, listed_by = "captivity", "captivities", "prisoner list"
    compared = False

    id: CaptivityId
    person: PersonId
    when: When
    held_by: HolderId
    taken_by: HolderId  # whose career it counts in, even after they hand the prisoner on
    ransom: int | None
    part: PartId | None
    entries: tuple[str, ...]  # each that bears on it, in order
    ended: str | None = None  # how
