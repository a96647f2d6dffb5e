"""What a command has to hand while it decides."""

from typing import TypeVar

from tracker.engine.events import Event
from tracker.engine.names import Named
from tracker.engine.narrator import POWER
from tracker.engine.records import Record, StateReader, kind_of
from tracker.errors import Refusal
from tracker.history.places import key_of
from tracker.history.state import Id, Overlay
from tracker.rules.dice import DiceSource

R = TypeVar("R", bound=Record)


class Context(StateReader):
    """The state and the dice for one command.

    Each event is applied as it is emitted, so the command sees its own effects. They go to an
    overlay, so a command that is refused half way has changed nothing.
    """

    __slots__ = ("dice", "events", "ids", "state")
    state: Overlay

    def __init__(self, state: Overlay, dice: DiceSource, ids: dict[str, str] | None = None) -> None:
        self.state = state
        self.dice = dice
        self.ids = ids  # those that an amendment uses in place of the usual ones
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        event.evolve(self.state)

    def new_id(self, kind: type[R], *parts: int) -> Id[R]:
        """What an entry creates takes its number, with a part if it creates several."""
        id = kind.id_for(".".join([key_of(self.state.place), *map(str, parts)]))
        return Id(self.ids.get(id, id)) if self.ids else id

    def get(self, id: Id[R]) -> R:
        """A record that a command names. A correction may have removed the entry that made it."""
        record: R | None = self.state[id]
        if record is None:
            raise Refusal(
                f"{kind_of(id).described(id)} is not in the story at this point.", about=id
            )
        return record

    def name(self, id: Id[Named]) -> str:
        return id.removeprefix(POWER) if id.startswith(POWER) else self.get(id).name
