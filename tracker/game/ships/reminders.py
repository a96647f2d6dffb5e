"""What a card says that the table must apply itself, kept to be shown when it matters."""

from collections.abc import Iterator

from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.game.boardings.sides import fighters
from tracker.game.ids import HolderId, ShipId
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.history.state import State


class RemindersNoted(Event, frozen=True, tag="reminders_noted.v1"):
    bearer: HolderId
    reminders: tuple[str, ...]

    def evolve(self, state: State) -> None:
        bearer = state[self.bearer]
        if isinstance(bearer, Ship | Person):
            state[bearer.id] = replace(bearer, reminders=self.reminders)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.bearer)
        if not self.reminders:
            return f"{name} has no reminders."
        return f"Reminder for {name}, to apply by hand: {' '.join(self.reminders)}"


def note_reminders(ctx: Context, bearer: HolderId, given: tuple[str, ...]) -> None:
    if given:
        ctx.emit(RemindersNoted(bearer, tuple(filter(None, given))))


def reminder_lines(state: State, *ids: ShipId) -> Iterator[str]:
    """Those of each ship, of her equipment, and of everyone aboard who can fight."""
    for ship in state.each(ids):
        bearers = [(ship.name, ship.reminders)]
        bearers += [(f"{item.name} of {ship.name}", item.reminders) for item in ship.equipment]
        bearers += [(f"{one.name} of {ship.name}", one.reminders) for one in fighters(state, ship)]
        for name, reminders in dict.fromkeys(bearers):
            if reminders:
                yield f"Reminder, {name}: {' '.join(reminders)}"
