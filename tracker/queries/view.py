"""What a query sees: the books and the log, now or at some point."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from math import inf
from typing import Any, NamedTuple, TypeVar

from tracker.domain.binder import Binder
from tracker.domain.catalogue import read_events
from tracker.domain.identity import arrivals
from tracker.domain.records import BOOK, Reader, Session, When
from tracker.domain.referee import fold
from tracker.domain.voyage import SessionStarted
from tracker.errors import Refusal
from tracker.history.edits import find, versions_of
from tracker.history.entries import CORRECTION
from tracker.history.places import (
    Place,
    exact_key,
    key_of,
    number_of,
    parse_key,
    public,
    story_order,
)
from tracker.history.state import Snapshot, State
from tracker.history.story import Step
from tracker.narration.sentences import narrate
from tracker.narration.voice import Narrator
from tracker.store.log import Log
from tracker.store.projections import bulk_work

R = TypeVar("R")
Json = dict[str, Any]


def number(id: str | None) -> int | str | None:
    return public(id) if id else None


def dated(when: When) -> Json:
    return {"entry": public(when.entry), "session": when.session, "date": when.date}


def _session_key(value: object) -> str:
    return parse_key(str(value).strip().lower().removeprefix("session:"), "a game session")


class Point(NamedTuple):
    """A moment in the story: just after the entry at `place`, or just before it."""

    place: Place
    inclusive: bool = True

    def covers(self, place: Place) -> bool:
        return (
            self.inclusive if place == self.place else story_order(place) < story_order(self.place)
        )


class View(Reader):
    """`recent` is how many rows of each history to give: None for all of them."""

    def __init__(
        self, log: Log, state: State, today: State | None = None, until: Point | None = None
    ) -> None:
        self.log = log
        self.state = state
        self.today = state if today is None else today
        self.until = until
        self.recent: int | None = None
        self.as_recorded = False  # how a query reads points of its own
        self.cut_short = False  # some history has had rows left out
        self.binder = Binder(state, self.today)
        self.voice = Narrator(state, self._forgotten)
        self._starts: list[tuple[float, ...]] = []  # negated, so the newest session sorts first
        self._sessions: list[Session] = []

    def history(self, kind: type[R], **fields: object) -> list[R]:
        if not self.recent:
            return [] if self.recent == 0 else self.state.select(kind, 0, **fields)
        found = self.state.select(kind, self.recent + 1, **fields)
        self.cut_short |= len(found) > self.recent
        return found[-self.recent :]

    def story(self, first: int = 1, last: int | None = None) -> Iterator[Step]:
        if not self.until:
            return self.log.story(first, last)
        point = self.until
        steps = self.log.story(first, min(last or self.log.last, point.place[0]))
        return takewhile(lambda step: point.covers(step.place), steps)

    def place(self, key: str) -> Place:
        """Of an entry that a record names."""
        return find(key, self.log.get)[1] or ()

    def lines(self, step: Step) -> list[str]:
        return narrate(self.voice, key_of(step.place), read_events(step.events))

    def _forgotten(self, id: str) -> str | None:
        if record := self.today[id]:
            return str(record.name)
        parts = id.partition(":")[2].split(".")
        if number_of(parts[0]) > self.log.last:
            return None
        for key in {parts[0], ".".join(parts[:2])}:
            try:
                place = self.place(key)
            except Refusal:
                continue
            if not place:
                continue
            versions = versions_of(place, self.log.amendments(place[0]), self.log.get)
            for version in (self.log.step(place), *versions):
                for arrival in arrivals(read_events(version.events)):
                    if arrival.id == id:
                        return arrival.name
        return None

    def session(self, value: object) -> Session:
        key = _session_key(value)
        if session := self.state[f"session:{key}"]:
            return session  # type: ignore[no-any-return]
        raise Refusal(f"The story has no session {key}.", "To list them: tracker session list")

    def session_at(self, place: Place) -> int | None:
        """The game session that a place falls in. Sessions are read back only that far."""
        mark = (*(-n for n in place), -inf)
        while not self._starts or self._starts[-1] < mark:
            earlier = self._sessions[-1].previous if self._sessions else self.book.last_session
            if earlier is None:
                return None
            self._sessions.append(self.state[f"session:{earlier}"])
            self._starts.append((*(-n for n in self._sessions[-1].start), -inf))
        session = self._sessions[bisect_left(self._starts, mark)]
        return session.number if self.end_of(session).covers(place) else None

    @property
    def latest(self) -> Point:
        return Point((self.log.last,))

    def end_of(self, session: Session) -> Point:
        return Point(session.end, not session.superseded) if session.end else self.latest

    def steps_of(self, session: Session) -> Iterator[Step]:
        end = self.end_of(session)
        for step in self.story(session.start[0], end.place[0]):
            if story_order(step.place) >= story_order(session.start) and end.covers(step.place):
                yield step

    def point(self, value: object) -> Point:
        if isinstance(value, str) and value.strip().lower().startswith("session:"):
            return self.end_of(self.session(value.strip()))
        key = parse_key(value, "an entry (a point is an entry's number, or session:N)")
        entry, place = find(key, self.log.get)
        if place and (entry.kind != CORRECTION or key != str(entry.number)):
            return Point(place)
        inserted = (
            f"\nFor the entry that it inserted, use the point {exact_key(place)}" if place else ""
        )
        raise Refusal(
            f"Entry {key} is {'a' if entry.kind != 'undo' else 'an'} {entry.kind}, "
            "which has no place in the story.",
            f"For what the books said then, add --as-recorded.{inserted}",
        )

    def _struck_out_by(self, key: str) -> int | None:
        """The entry that took a game session out of the story, if it was ever in it."""
        if self.state[f"session:{key}"]:
            return None
        removals = [
            self.log.amendments().removed_by(step.place) or 0
            for step in self.log.story()
            if step.removed
            for event in read_events(step.events)
            if isinstance(event, SessionStarted) and str(event.number) == key
        ]
        return max(removals, default=None)

    def _last_recorded(self, value: object) -> int:
        if isinstance(value, str) and value.strip().lower().startswith("session:"):
            if removal := self._struck_out_by(_session_key(value)):
                return self.at(removal - 1, as_recorded=True)._last_recorded(value)
            end = self.point(value)
            return end.place[0] - (len(end.place) > 1 or not end.inclusive)
        return find(parse_key(value), self.log.get)[0].number

    def at(self, value: object, as_recorded: bool = False) -> "View":
        if value is None:
            return self
        if as_recorded:
            log, until = self.log.up_to(self._last_recorded(value)), None
        else:
            log, until = self.log, self.point(value)
        steps = log.story(1, until and until.place[0])
        with bulk_work():
            state = fold(State(), takewhile(lambda s: not until or until.covers(s.place), steps))
        assert state[BOOK]  # entry 1 is never corrected
        return View(log, Snapshot(state), self.today, until)
