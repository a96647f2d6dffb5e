"""The events by which a counter is added, changed, edited and removed."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.audited import Audited
from tracker.engine.events import Arrival
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import HEADER, now, replace
from tracker.game.calendar.days import NEWS_OF_DAYS
from tracker.game.counters.records import ChangeKind, Counter, CounterChange, held_by, is_gone
from tracker.game.ids import HolderId
from tracker.history.state import Id, State
from tracker.support.text import listed

Bound = int | Literal[""] | None  # in an edit: a new one, no bound, or as it was
_MOST_TOLD = 8


def rate_in_words(per_day: str) -> str:
    return f"{per_day if per_day.startswith('-') else '+' + per_day} a day"


def terms(low: int | None, high: int | None, per_day: str | None) -> list[str]:
    """Its bounds and its rate, as far as it has any."""
    if low is not None and high is not None:
        told = [f"{low:,} to {high:,}"]
    else:
        told = [f"at {end} {n:,}" for end, n in (("least", low), ("most", high)) if n is not None]
    return [*told, rate_in_words(per_day)] if per_day and per_day != "0" else told


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _today(state: State, id: Id[Counter]) -> Counter:
    return state[id].on(state[HEADER].day)


def _keep(
    state: State, was: Counter | None, wanted: Counter, kind: ChangeKind, reason: str | None = None
) -> None:
    """Stop it at its bounds, and write the line of its history."""
    counter = state[wanted.id] = wanted.within_bounds(was)
    when, old = now(state), was or replace(counter, reached=None)
    id = CounterChange.id_for(when.entry)
    asked = None if counter.value == wanted.value else wanted.value
    state[id] = CounterChange(
        id,
        when,
        counter.id,
        kind,
        counter.day,
        old.value,
        counter.value,
        asked,
        reason,
        old.reached,
    )


class _AboutCounter(Audited, frozen=True):
    """Only the first names the holder, so that a known holder does not give a secret one away."""

    counter: Id[Counter]

    def concerns(self, state: State) -> list[str]:
        counter = state.find(self.counter)
        return [counter.holder] if counter and counter.holder else []

    def title(self, narrator: Narrator) -> str:
        counter = narrator.state.find(self.counter)
        return counter.title(narrator) if counter else narrator.name(self.counter)

    def _where_it_stands(self, narrator: Narrator) -> str:
        counter = narrator.state[self.counter]
        line = narrator.state[CounterChange.id_for(now(narrator.state).entry)]
        if line.asked is not None:
            least = line.asked < counter.value
            return f"It stops at {counter.value:,}, the {'least' if least else 'most'} it can be."
        outlook = counter.outlook(narrator.header) if counter.per_day != "0" else ""
        return f"It stands at {counter.value:,}{f', and {outlook}' if outlook else ''}."


class CounterAdded(_AboutCounter, frozen=True, tag="counter_added.v1"):
    name: str
    start: int
    holder: HolderId | None = None
    min: int | None = None
    max: int | None = None
    per_day: str = "0"

    def evolve(self, state: State) -> None:
        counter = Counter(
            self.counter,
            now(state),
            self.name,
            self.holder,
            start=self.start,
            value=self.start,
            day=state[HEADER].day,
            min=self.min,
            max=self.max,
            per_day=self.per_day,
            halted=is_gone(state.find(self.holder)),
        )
        _keep(state, None, counter, "start")
        held_by(self.holder).add(state, self.counter)

    def arrival(self) -> Arrival:
        return Arrival(self.counter, "counter", self.name)

    def tell(self, narrator: Narrator) -> str:
        whose = narrator.name(self.holder) if self.holder else "The campaign"
        about = aside(*terms(self.min, self.max, self.per_day))
        return f"{whose} keeps count of {self.name}, from {self.start:,}{about}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        counter = narrator.state[self.counter]
        outlook = counter.reached is None and counter.outlook(narrator.header)
        return self.tell(narrator) + (f"\nIt {outlook}." if outlook else "")

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        if narrator.state[self.counter].reached is not None:
            yield f"{self.name} starts at the bound that it runs to, so the days will not move it."


class CounterChanged(_AboutCounter, frozen=True, tag="counter_changed.v1"):
    """`by` is what was asked for. A bound stops it as it is applied, and so after a correction."""

    moneyless = True

    by: int
    reason: str | None = None

    def evolve(self, state: State) -> None:
        was = _today(state, self.counter)
        _keep(state, was, replace(was, value=was.value + self.by), "by", self.reason)

    def tell(self, narrator: Narrator) -> str:
        return f"{_capital(self.title(narrator))}: {self.by:+,}{aside(self.reason)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        return f"{self.tell(narrator)}\n{self._where_it_stands(narrator)}"

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        value = narrator.state[self.counter].value
        if value == _today(before, self.counter).value:
            yield f"{self.title(narrator)} stood at its bound already, and stays at {value:,}."


class CounterSet(_AboutCounter, frozen=True, tag="counter_set.v1"):
    moneyless = True

    to: int
    reason: str | None = None

    def evolve(self, state: State) -> None:
        was = _today(state, self.counter)
        _keep(state, was, replace(was, value=self.to, carry="0"), "to", self.reason)

    def tell(self, narrator: Narrator) -> str:
        return f"{_capital(self.title(narrator))}: set to {self.to:,}{aside(self.reason)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        counter = narrator.state[self.counter]
        more = counter.value != self.to or (counter.per_day != "0" and counter.side)
        return self.tell(narrator) + (f"\n{self._where_it_stands(narrator)}" if more else "")


def edited(old: int | None, new: Bound) -> int | None:
    return old if new is None else None if new == "" else new


class CounterEdited(_AboutCounter, frozen=True, tag="counter_edited.v1"):
    """Only what is given changes, and only from today."""

    name: str | None = None
    min: Bound = None
    max: Bound = None
    per_day: str | None = None

    def evolve(self, state: State) -> None:
        was = _today(state, self.counter)
        wanted = replace(
            was,
            name=self.name or was.name,
            min=edited(was.min, self.min),
            max=edited(was.max, self.max),
            per_day=self.per_day or was.per_day,
        )
        _keep(state, was, wanted, "edit", self._what())

    def _what(self) -> str:
        told = [f"named {self.name}"] if self.name else []
        for end, side, bound in (("least", "lower", self.min), ("most", "upper", self.max)):
            if bound is not None:
                told.append(f"no {side} bound" if bound == "" else f"at {end} {bound:,}")
        if self.per_day:
            told.append("no daily change" if self.per_day == "0" else rate_in_words(self.per_day))
        return listed(told)

    def tell(self, narrator: Narrator) -> str:
        return f"{_capital(self.title(narrator))}, from here on: {self._what()}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        title = _capital(before[self.counter].title(narrator))
        return f"{title}, from here on: {self._what()}.\n{self._where_it_stands(narrator)}"


class CounterRemoved(_AboutCounter, frozen=True, tag="counter_removed.v1"):
    def evolve(self, state: State) -> None:
        counter = state[self.counter] = replace(_today(state, self.counter), kept=False)
        held_by(counter.holder).remove(state, counter.id)

    def tell(self, narrator: Narrator) -> str:
        return f"The count of {self.title(narrator)} is no longer kept."


def _what_ran_out(narrator: Narrator, before: State) -> Iterator[str]:
    days = range(before[HEADER].day + 1, narrator.header.day + 1)
    found = before.select(Counter, _MOST_TOLD + 1, due=days)
    for counter in sorted(found[-_MOST_TOLD:], key=lambda each: each.due or 0):
        yield f"{_capital(counter.title(narrator))} {counter.outlook(narrator.header)}."
    if len(found) > _MOST_TOLD:
        yield "Other counters reached their bounds too."


NEWS_OF_DAYS.append(_what_ran_out)
