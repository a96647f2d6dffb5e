"""The log to replay when a viewer asks what the books once said.

It holds the hidden entries that were marked as secrets, since a viewer's state knows how to leave
those out. One that was public at the time may have changed public records, and is taken out.
"""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from tracker.errors import FileProblem
from tracker.game.catalogue import apply_steps, read_events
from tracker.history.entries import Entry, to_json
from tracker.history.places import Place, Point, key_of
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.queries.censor import Censor, ids_in, ids_named, is_marked_secret
from tracker.store import revision_index
from tracker.store.log import Log
from tracker.store.timeline import state_at


def _fitted(state: State, step: Step) -> Step:
    """Apply what of a step does not rest on one that was taken out, and return that."""
    events = read_events(step.events)
    fitting = [
        event
        for event in events
        if not event.incidental_to or all(map(state.lookup, ids_in(event)))
    ]
    kept = step if len(fitting) == len(events) else replace(step, events=to_json(fitting))
    try:
        written = apply_steps(Overlay(state), [kept])
    except FileProblem:
        return replace(step, removed="dropped")
    if not all(map(written.lookup, ids_named(kept))):
        return replace(step, removed="dropped")
    state.update(written)
    return kept


class RetoldLog(Log):
    """Entries 1 to `last`, as the censor retells them."""

    def __init__(self, censor: Censor, last: int) -> None:
        super().__init__(censor.log.db, censor.log.progress, last)
        self.indexed = censor.log.indexed
        self._censor = censor

    def up_to(self, last: int) -> "RetoldLog":
        return RetoldLog(self._censor, last)

    def read_ahead(self, numbers: list[int]) -> None:
        self._censor.log.read_ahead(numbers)

    def get(self, number: int) -> Entry | None:
        entry = self._censor.log.get(number) if number <= self.last else None
        return entry and self._censor.retold(entry)

    def _rows(self, doing: str, first: int, last: int | None) -> Iterator[Entry]:
        """Both `entries` and `story` read from here."""
        return map(self._censor.retold, map(Entry._make, super()._rows(doing, first, last)))

    def story(
        self, first: int = 1, last: int | None = None, doing: str = "Reading the log"
    ) -> Iterator[Step]:
        cut = self._cut
        return (cut.get(step.place, step) for step in super().story(first, last, doing))

    @cached_property
    def _revised_since(self) -> list[Place]:
        """Any other entry stands in this story just as in today's."""
        first = revision_index.earliest_after(self.db, self.last)
        if first is None:
            return []
        later = self._censor.log.amendments(first)
        undone = ((number,) for number in later.undone if number not in later.corrections)
        places = {*later.versions, *later.revisions, *undone}
        return [
            place
            for place in places
            if place[0] >= first and place[0 if len(place) == 1 else -2] <= self.last
        ]

    @cached_property
    def hidden_since(self) -> set[str]:
        """Those that may be hidden today though nothing in this story says so."""
        return {key_of(place) for place in self._revised_since if self._censor.hides(place)}

    def _unmarked(self, step: Step) -> bool:
        return key_of(step.place) in self.hidden_since and not is_marked_secret(step)

    @cached_property
    def _cut(self) -> dict[Place, Step]:
        """The steps that are taken out, and those that lose something by that."""
        real = self._censor.log.up_to(self.last)
        steps = map(self.step, self._revised_since)
        odd = [
            step.place[0]
            for step in steps
            if step != real.step(step.place) or (not step.removed and self._unmarked(step))
        ]
        if not odd:
            return {}
        state, cut = Overlay(state_at(real, Point((min(odd) - 1,)))), {}
        for step in super().story(min(odd)):
            if step.removed:
                continue
            out = self._unmarked(step)
            kept = replace(step, removed="dropped") if out else _fitted(state, step)
            if kept is not step:
                cut[step.place] = kept
        return cut
