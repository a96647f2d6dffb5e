"""The log as a viewer reads it: no hidden entry, no trace of one in a correction, and no hashes."""

from collections.abc import Container, Iterable, Iterator

from msgspec import Raw
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.game.catalogue import read_events
from tracker.game.secrets.keeping import KeptSecret
from tracker.history.edits import find, versions_of
from tracker.history.entries import (
    CORRECTION,
    GAME,
    Control,
    Entry,
    Revision,
    controls_of,
    request_of,
    to_json,
)
from tracker.history.places import Place, key_of
from tracker.history.story import Amendments, Step
from tracker.store.log import Log


def _was_secret(version: Step) -> bool:
    return any(isinstance(event, KeptSecret) for event in read_events(version.events))


class SeenLog(Log):
    """`hidden` holds the entries in force that are kept from the viewer."""

    def __init__(self, real: Log, hidden: Container[str]) -> None:
        super().__init__(real.db, real.progress, real.last)
        self.real = real
        self.indexed = real.indexed
        self.hidden = hidden
        self._seen: dict[int, Entry | None] = {}

    def _versions(self, place: Place) -> list[Step]:
        return versions_of(place, self.real.amendments_at(place), self.real.get)

    def _hides(self, step: Step) -> bool:
        """What has left the story has no record to ask, and is hidden if it ever was secret."""
        if key_of(step.place) in self.hidden:
            return True
        return bool(step.removed) and any(map(_was_secret, self._versions(step.place)))

    def _has_secret_past(self, place: Place) -> bool:
        """If so, the viewer is shown its present version as though it had had no other."""
        revised = place in self.real.amendments_at(place).versions
        return revised and any(map(_was_secret, self._versions(place)))

    def struck_out_secrets(self) -> set[str]:
        places = self.real.amendments().versions
        return {key_of(place) for place in places if self._hides(self.real.step(place))}

    def _hides_record(self, id: str) -> bool:
        """By the entry that made it, whose number begins its id."""
        parts = id.partition(":")[2].split(".")
        for key in (".".join(parts[:2]), parts[0]):
            try:
                place = find(key, self.real.get)[1]
            except Refusal:
                continue
            return place is not None and self._hides(self.real.step(place))
        return False

    def seen(self, step: Step) -> Step:
        """Without the events that befell a secret in passing."""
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
        return SeenLog(self.real.up_to(last), self.hidden)

    def get(self, number: int) -> Entry | None:
        if number not in self._seen:
            entry = self.real.get(number)
            if entry and entry.kind == GAME:
                return self._game_entry(entry)  # there may be very many, so they are not kept
            self._seen[number] = self._control_entry(entry) if entry else None
        return self._seen[number]

    def recorded_at(self, number: int) -> str:
        return self.real.recorded_at(number)

    def _game_entry(self, entry: Entry) -> Entry | None:
        place = (entry.number,)
        step = self.real.step(place)
        if self._hides(step):
            return None
        first = self.seen(
            step if self._has_secret_past(place) else Step(place, entry.command, entry.events)
        )
        return entry._replace(command=first.command, events=first.events, hash="")

    def _changes_nothing_seen(self, number: int, revision: Revision, now: Step) -> bool:
        history = self.real.amendments_at(revision.place).revisions.get(revision.place, ())
        earlier = [each for by, each in history if by < number and each.in_force]
        was = earlier[-1].events_text if earlier else self._versions(revision.place)[-1].events
        return self.seen(Step(revision.place, "", was)).events == now.events

    def _revision(self, number: int, revision: Revision) -> Revision | None:
        place = revision.place
        present = self.real.step(place)
        if self._hides(present):
            return None
        if not revision.in_force:
            return revision
        version = Step(place, revision.command_text, revision.events_text)
        if self._has_secret_past(place):
            if revision.effect not in ("inserted", "restored"):
                return None
            version = present
        version = self.seen(version)
        if revision.effect == "recomputed" and self._changes_nothing_seen(
            number, revision, version
        ):
            return None
        command, events = Raw(version.command.encode()), Raw(version.events.encode())
        return replace(revision, command=command, events=events)

    def _control_entry(self, entry: Entry) -> Entry | None:
        real, request = controls_of(entry), request_of(entry)
        events: list[Control] = []
        for event in real:
            if not isinstance(event, Revision):
                events += [event] if self.get(event.entry) else []
            elif seen := self._revision(entry.number, event):
                events.append(seen)
        if real and not events:
            return None
        if entry.kind != CORRECTION:
            request = replace(request, count=len(events))
        elif request.edits:
            edits = tuple(self._edits_seen(request.edits, real, events))
            # With no edit left, only its effect on public entries shows, and its reason would tell.
            reason = request.reason if edits else "the game master's own"
            request = replace(request, edits=edits, reason=reason)
        return entry._replace(command=to_json(request), events=to_json(events), hash="")

    def _edits_seen(
        self, edits: tuple[tuple[str, str], ...], real: Iterable[Control], seen: list[Control]
    ) -> Iterator[tuple[str, str]]:
        places = {event.place for event in seen if isinstance(event, Revision)}
        inserted = (e.place for e in real if isinstance(e, Revision) and e.effect == "inserted")
        inserts = iter(sorted(inserted, key=lambda place: place[-1]))
        for verb, target in edits:
            entry, place = find(target, self.real.get)
            if verb == "insert":
                place = next(inserts)
            elif verb != "amend" and entry.kind == CORRECTION and self.get(entry.number):
                yield verb, target
                continue
            if place in places:
                yield verb, target
