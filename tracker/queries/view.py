"""What a query sees: the state and the log, now or at some point."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from typing import Any, NamedTuple, TypedDict, TypeVar

from tracker.engine.commands import SEEDED
from tracker.engine.identity import arrivals
from tracker.engine.narrator import Narrator
from tracker.engine.records import StateReader, When, compared_kinds
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal, blaming
from tracker.game.calendar.events import SessionStarted
from tracker.game.calendar.records import Session
from tracker.game.catalogue import apply_steps, read_events
from tracker.game.fleets.records import Fleet, name_in
from tracker.history.edits import find, versions_of
from tracker.history.entries import CORRECTION, UNDO
from tracker.history.places import (
    Key,
    Place,
    Point,
    exact_key,
    key_of,
    names_a_session,
    number_of,
    parse_key,
    public,
    session_key,
    story_order,
)
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.presentation.messages import message
from tracker.presentation.suggestions import tip
from tracker.store.log import Log
from tracker.store.past import PastState
from tracker.store.states import StoredState
from tracker.store.timeline import state_at, story_until

R = TypeVar("R")


class Frame(NamedTuple):
    """One step of a replay."""

    step: Step
    written: list[str]  # the ids of the records that it changed
    before: State
    after: State


class Dated(TypedDict):
    entry: Key
    session: int | None
    date: str | None


def dated(when: When) -> Dated:
    return {"entry": public(when.entry), "session": when.session, "date": when.date}


def number(id: str | None) -> Key | None:
    return public(id) if id else None


def with_article(kind: str) -> str:
    """`an undo`, `a redo` or `a correction`."""
    return f"an {kind}" if kind == UNDO else f"a {kind}"


def _newest_first(place: Place) -> tuple[float, ...]:
    return (*(-n for n in place), -inf)


def _former_name(log: Log, today: State, id: str) -> str | None:
    """Of someone not in this state: from today's, or from the entry that made them."""
    if name := getattr(today.lookup(id), "name", None):
        return str(name)
    if id.startswith(f"{Fleet.prefix}:"):
        return name_in(id)
    parts = id.partition(":")[2].split(".")
    if not parts[0].isdigit() or number_of(parts[0]) > log.last:
        return None
    for key in dict.fromkeys((parts[0], ".".join(parts[:2]))):
        try:
            place = find(key, log.get)[1]
        except Refusal:
            continue
        if not place:
            continue
        versions = versions_of(place, log.amendments_at(place), log.get)
        for version in (log.step(place), *versions):
            for arrival in arrivals(read_events(version.events)):
                if arrival.id == id:
                    return arrival.name
    return None


class View(StateReader):
    """`today` is the present state, when `state` is an earlier one that ends at `until`."""

    def __init__(
        self, log: Log, state: State, today: State | None = None, until: Point | None = None
    ) -> None:
        self.log = log
        self.state = state
        self.today = state if today is None else today
        self.until = until
        self.recent: int | None = None  # how many rows of each history to give; None for all
        self.as_recorded = False  # how a query reads points of its own
        self.cut_short = False  # some history has had rows left out
        self.collect: Callable[[Iterable[Any]], list[Any]] = list  # holds a very long answer
        self.worked_out: dict[object, Any] = {}  # costly answers, shared with copies of this view
        self.resolver = Resolver(state, self.today)
        # Not a method, or the cycle would keep all that a request read until the collector came.
        self.former_name = partial(_former_name, log, self.today)
        self.narrator = Narrator(state, self.former_name)
        self._sessions: list[Session] = []  # newest first, and only as far back as was needed
        self._starts: list[tuple[float, ...]] = []

    def history(self, kind: type[R], **fields: object) -> list[R]:
        """The `recent` records of a kind, oldest first."""
        if self.recent is None:
            return self.state.select(kind, 0, **fields)
        if self.recent == 0:
            return []
        found = self.state.select(kind, self.recent + 1, **fields)
        self.cut_short |= len(found) > self.recent
        return found[-self.recent :]

    def story(self, first: int = 1, last: int | None = None) -> Iterator[Step]:
        return story_until(self.log, self.until, first, last)

    def in_force(self, first: int, last: int) -> Iterator[Step]:
        steps = self.log.in_force(first, last)
        return (step for step in steps if not self.until or self.until.covers(step.place))

    def place(self, key: str) -> Place:
        """Of an entry that a record names."""
        return find(key, self.log.get)[1] or ()

    def lines(self, step: Step) -> list[str]:
        return self.narrator.tell(
            key_of(step.place), read_events(step.events), seeded=SEEDED in step.command
        )

    def session(self, value: object) -> Session:
        key = session_key(value)
        if session := self.state.find(Session.id_for(key)):
            return session
        raise Refusal(f"The story has no session {key}.", tip("To list them", "session list"))

    def session_at(self, place: Place) -> int | None:
        """The game session that a place falls in."""
        wanted = _newest_first(place)
        while not self._starts or self._starts[-1] < wanted:
            earlier = self._sessions[-1].previous if self._sessions else self.header.last_session
            if earlier is None:
                return None
            self._sessions.append(self.state[Session.id_for(earlier)])
            self._starts.append(_newest_first(self._sessions[-1].start))
        session = self._sessions[bisect_left(self._starts, wanted)]
        return session.number if self.end_of(session).covers(place) else None

    @property
    def latest(self) -> Point:
        return Point((self.log.last,))

    def end_of(self, session: Session) -> Point:
        return Point(session.end, inclusive=not session.superseded) if session.end else self.latest

    def steps_of(self, session: Session) -> Iterator[Step]:
        end = self.end_of(session)
        for step in self.story(session.start[0], end.place[0]):
            if story_order(step.place) >= story_order(session.start) and end.covers(step.place):
                yield step

    def point(self, value: object) -> Point:
        if names_a_session(value):
            return self.end_of(self.session(value))
        key = parse_key(value, "an entry (a point is an entry's number, or session:N)")
        entry, place = find(key, self.log.get)
        if place and (entry.kind != CORRECTION or key != str(entry.number)):
            return Point(place)
        hint = message("For what the books said then, add {as_recorded}.")
        if place:
            hint += f"\nFor the entry that it inserted, use the point {exact_key(place)}"
        raise Refusal(
            f"Entry {key} is {with_article(entry.kind)}, which has no place in the story.", hint
        )

    def _struck_out_by(self, key: str) -> int | None:
        """The entry that took a game session out of the story, if it was ever in it."""
        if self.state.find(Session.id_for(key)):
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
        if not names_a_session(value):
            return find(parse_key(value), self.log.get)[0].number
        if removal := self._struck_out_by(session_key(value)):
            return self.at(removal - 1, as_recorded=True)._last_recorded(value)
        end = self.point(value)
        ends_before_its_anchor = len(end.place) > 1 or not end.inclusive
        return end.place[0] - 1 if ends_before_its_anchor else end.place[0]

    def at(self, value: object, as_recorded: bool = False, input: str = "at") -> "View":
        """As things stood at a point, which was typed for that input."""
        if value is None:
            return self
        with blaming(input):
            last, until = (
                (self._last_recorded(value), None) if as_recorded else (None, self.point(value))
            )
        return self._back_to(last, until)

    def _back_to(self, last: int | None, until: Point | None) -> "View":
        """The log cut off after entry `last`, or else its story as far as `until`."""
        log = self.log.up_to(last) if last else self.log
        return View(log, state_at(log, until), self.today, until)

    def unlike(self, other: "View") -> list[str] | None:
        """The ids of the records that another point may have otherwise; None if any may be."""
        ours, theirs = self._past(), other._past()
        if ours is None or theirs is None:
            return None
        sides = ((ours, theirs), (theirs, ours))
        return [
            id for one, two in sides for kind in compared_kinds() for id in one.unlike(two, kind)
        ]

    def _past(self) -> PastState | None:
        if isinstance(self.state, StoredState):
            return state_at(self.log, None)
        return self.state if isinstance(self.state, PastState) else None

    def replay_start(self, session: Session | None) -> tuple[State, Iterator[Step]]:
        """The steps in force of a game session or of the whole story, and the state before them."""
        state: State
        if session:
            state = Overlay(state_at(self.log, Point(session.start, inclusive=False)))
            steps = self.steps_of(session)
        else:
            state, steps = State(), self.story()
        return state, (step for step in steps if not step.removed)

    def frames(self, session: Session | None) -> Iterator[Frame]:
        """Each frame's states hold only until the next is taken."""
        state, steps = self.replay_start(session)
        for step in steps:
            written = apply_steps(Overlay(state), [step])
            yield Frame(step, list(written), state, written)
            state.update(written)
