"""The log as a viewer reads it: no hidden entry, no trace of one in a correction, and no hashes."""

from collections.abc import Container, Iterator

from msgspec import Raw
from msgspec.structs import replace

from tracker.game.catalogue import EVENTS, read_events
from tracker.history.entries import (
    CORRECTION,
    GAME,
    Control,
    CorrectionRevised,
    Entry,
    Revision,
    controls_of,
    request_of,
    to_json,
)
from tracker.history.places import Place, key_of
from tracker.history.story import Amendments, Step
from tracker.queries.censor import WITHHELD, Censor, edits_with_events
from tracker.queries.retold_log import RetoldLog
from tracker.store.log import Log

_INCIDENTAL = [tag.rpartition(".v")[0] for tag, kind in EVENTS.items() if kind.incidental_to]


class SeenLog(Log):
    """`hidden` holds the entries in force that are kept from the viewer."""

    def __init__(self, real: Log, hidden: Container[str], censor: Censor) -> None:
        super().__init__(real.db, real.progress, real.last)
        self.real = real
        self.indexed = real.indexed
        self.hidden = hidden
        self._censor = censor
        self._seen: dict[int, Entry | None] = {}

    def _hides(self, step: Step) -> bool:
        place = step.place
        if key_of(place) in self.hidden:
            return True
        return bool(step.removed) and (self._censor.hides(place) or self._censor.ever_secret(place))

    def _hides_record(self, id: str) -> bool:
        place = self._censor.maker_of(id)
        return place is not None and (key_of(place) in self.hidden or self._censor.hides(place))

    def seen(self, step: Step) -> Step:
        """Without the events that befell a secret in passing."""
        if not any(name in step.events for name in _INCIDENTAL):  # far quicker than decoding them
            return step
        events = read_events(step.events)
        shown = [
            event
            for event in events
            if not (event.incidental_to and self._hides_record(getattr(event, event.incidental_to)))
        ]
        return step if len(shown) == len(events) else replace(step, events=to_json(shown))

    def story(
        self, first: int = 1, last: int | None = None, doing: str = "Reading the log"
    ) -> Iterator[Step]:
        steps = self.real.story(first, last, doing)
        return (self.seen(step) for step in steps if not self._hides(step))

    def in_force(self, first: int, last: int) -> Iterator[Step]:
        """What was removed is dropped first, since it is the slowest to sift."""
        steps = self.real.in_force(first, last)
        return (self.seen(step) for step in steps if not self._hides(step))

    def step(self, place: Place) -> Step:
        step = self.real.step(place)
        assert not self._hides(step)  # a viewer has no way to learn a hidden entry's place
        return self.seen(step)

    def amendments_at(self, place: Place) -> Amendments:
        """Most entries stand as recorded, and for those no correction need be sifted."""
        amended = self.real.amendments_at(place).bear_on(place)
        return super().amendments_at(place) if amended else Amendments(())

    def up_to(self, last: int) -> "SeenLog":
        return SeenLog(self.real.up_to(last), self.hidden, self._censor)

    def read_ahead(self, numbers: list[int]) -> None:
        self._censor.log.read_ahead(numbers)

    def get(self, number: int) -> Entry | None:
        if number not in self._seen:
            entry = self._censor.log.get(number) if number <= self.last else None
            if entry and entry.kind == GAME:
                return self._game_entry(entry)  # there may be very many, so they are not kept
            self._seen[number] = self._control_entry(entry) if entry else None
        return self._seen[number]

    def recorded_at(self, number: int) -> str:
        return self._censor.log.recorded_at(number)

    def _game_entry(self, entry: Entry) -> Entry | None:
        place = (entry.number,)
        if self._hides(self.real.step(place)):
            return None
        entry = self._censor.retold(entry)
        first = self.seen(Step(place, entry.command, entry.events))
        return entry._replace(events=first.events, hash="")

    def _revision(self, revision: Revision, before: Log) -> Revision | None:
        place = revision.place
        if self._hides(self.real.step(place)):
            return None
        if not revision.in_force:
            return revision
        events = self.seen(Step(place, "", revision.events_text)).events
        if revision.effect == "recomputed" and self.seen(before.step(place)).events == events:
            return None
        return replace(revision, events=Raw(events.encode()))

    def _control_entry(self, entry: Entry) -> Entry | None:
        retold, before = self._censor.retold(entry), RetoldLog(self._censor, entry.number - 1)
        events: list[Control] = []
        for event in controls_of(retold):
            if not isinstance(event, Revision):
                events += [event] if self.get(event.entry) else []
            elif seen := self._revision(event, before):
                events.append(seen)
        if controls_of(entry) and not events:
            return None
        request = request_of(retold)
        if entry.kind != CORRECTION:
            request = replace(request, count=len(events))
        elif request.edits:
            edits = tuple(self._edits_seen(entry, events))
            reason = request.reason if edits == request.edits else WITHHELD
            request = replace(request, edits=edits, reason=reason)
        return entry._replace(command=to_json(request), events=to_json(events), hash="")

    def _edits_seen(self, correction: Entry, seen: list[Control]) -> Iterator[tuple[str, str]]:
        revised = {(event.place, event.effect) for event in seen if isinstance(event, Revision)}
        judged = {event.entry for event in seen if isinstance(event, CorrectionRevised)}
        for edit, event in edits_with_events(correction, self._censor.log):
            if isinstance(event, Revision):
                yield from [edit] if (event.place, event.effect) in revised else []
            elif event.entry in judged:
                yield edit
