"""A counter, and how it moves with the days."""

from functools import lru_cache
from math import trunc
from typing import Literal, Self

from tracker.engine.indexes import Index
from tracker.engine.narrator import Narrator
from tracker.engine.records import HEADER, Facts, Header, Record, When, replace
from tracker.game.calendar.days import ON_LEAVING_OR_RETURNING, day_in_words
from tracker.game.ids import HolderId
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.history.state import Id, State
from tracker.rules.coins import rational
from tracker.support.text import name_key

Side = Literal["min", "max"]
ChangeKind = Literal["start", "by", "to", "edit"]


# Fractions are slow, and a campaign's rests and rates repeat.
@lru_cache(maxsize=256)
def _days_to_go(change: int, carry: str, per_day: str) -> int:
    return -((rational(carry) - change) // rational(per_day))  # rounded up


@lru_cache(maxsize=256)
def _drift(carry: str, per_day: str, days: int) -> tuple[int, str]:
    """The whole part, and the carry that is left."""
    drift = rational(carry) + rational(per_day) * days
    return trunc(drift), str(drift - trunc(drift))


class Counter(Record, frozen=True):
    """A whole number as it stood on `day`. Passing days leave the record alone: see `on`."""

    prefix, table = "counter", "counters"
    position = 45
    moves_with_days = True
    styles = {"value": "count"}
    not_compared = ("holder", "start", "day", "carry", "reached", "halted", "kept")

    id: Id["Counter"]
    when: When
    name: str
    holder: HolderId | None  # None for the campaign
    start: int
    value: int
    day: int
    min: int | None = None
    max: int | None = None
    per_day: str = "0"  # a fraction
    carry: str = "0"  # the part of one that the days have yet to make whole; it has a sign
    reached: int | None = None  # the day that it ran to the bound where it stands
    halted: bool = False  # its holder is dead, sunk or sold, so the days do not move it
    kept: bool = True  # until it is removed

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def side(self) -> Side | None:
        """The bound that it runs to. With no rate, the one it stands at, unless it began there."""
        if self.per_day != "0":
            falls = self.per_day.startswith("-")
            bound = self.min if falls else self.max
            return None if bound is None else "min" if falls else "max"
        if self.value == self.start:
            return None
        return "min" if self.value == self.min else "max" if self.value == self.max else None

    @property
    def bound(self) -> int | None:
        return None if (side := self.side) is None else self.min if side == "min" else self.max

    @property
    def bound_day(self) -> int | None:
        """The day that it reached its bound, or that it will if it is left alone."""
        if self.reached is not None or self.halted or (bound := self.bound) is None:
            return self.reached
        return self.day + _days_to_go(bound - self.value, self.carry, self.per_day)

    @property
    def due(self) -> int | None:
        """The same, while anyone need be told. It is indexed, so a rest reads no other counter."""
        return self.bound_day if self.kept and not self.halted else None

    def on(self, day: int) -> Self:
        """As it stands on the same day or a later one."""
        if self.halted or self.per_day == "0":
            return replace(self, day=day)
        if (end := self.bound_day) is not None and self.bound is not None and end <= day:
            return replace(self, day=day, value=self.bound, carry="0", reached=end)
        whole, carry = _drift(self.carry, self.per_day, day - self.day)
        return replace(self, day=day, value=self.value + whole, carry=carry)

    def within_bounds(self, was: "Counter | None") -> Self:
        """Once its value or its terms have changed from how it `was` on the same day."""
        exact, stopped = self.value + rational(self.carry), self
        if self.min is not None and exact < self.min:
            stopped = replace(self, value=self.min, carry="0")
        elif self.max is not None and exact > self.max:
            stopped = replace(self, value=self.max, carry="0")
        if stopped.value != stopped.bound:
            return replace(stopped, reached=None)
        stayed = was.reached if was and was.value == stopped.value else None
        return replace(stopped, carry="0", reached=self.day if stayed is None else stayed)

    def title(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.holder)}'s {self.name}" if self.holder else self.name

    def outlook(self, header: Header) -> str:
        """`ran out on 1668-07-01`, `will reach 40 on day 12`, or nothing."""
        if (day := self.bound_day) is None:
            return ""
        past = day <= header.day
        if self.side == "min" and self.bound == 0:
            what = "ran out" if past else "will run out"
        else:
            what = f"{'reached' if past else 'will reach'} {self.bound:,}"
        return f"{what} on {day_in_words(header, day)}"

    def facts(self, narrator: Narrator) -> Facts:
        if not self.kept:
            return {}
        header = narrator.header
        told = {"name": self.title(narrator), "value": self.on(header.day).value}
        return self.with_other_fields({**told, "outlook": self.outlook(header) or None})


class CounterChange(Record, frozen=True):
    """One line of a counter's history. What the days did lies between two lines."""

    prefix, table, noun = "counterchange", "counter_changes", "counter change"
    position = 46
    only_history = ("reason",)

    id: Id["CounterChange"]
    when: When
    counter: Id[Counter]
    kind: ChangeKind
    day: int
    before: int
    value: int
    asked: int | None = None  # what it would have come to, had it not stopped at a bound
    reason: str | None = None  # for an edit, what it did
    reached: int | None = None  # the counter's, just before

    def facts(self, narrator: Narrator) -> Facts:
        return {}

    def lesser_facts(self, narrator: Narrator) -> Facts:
        """A counter that this took off its bound no longer tells when it had got there."""
        spell = None
        if self.reached is not None and self.value != self.before:
            spell = day_in_words(narrator.header, self.reached)
        counter = narrator.state.find(self.counter)
        title = counter.title(narrator) if counter else narrator.name(self.counter)
        return {"name": f"{title}, before entry {self.when.entry}", "at_its_bound_since": spell}


def held_by(holder: HolderId | None) -> Index[Counter]:
    return Index[Counter](f"counters/{holder or HEADER}")


def is_gone(holder: object) -> bool:
    if isinstance(holder, Ship):
        return holder.sunk or holder.sold
    return isinstance(holder, Person) and holder.dead


def _halt_or_resume(state: State, holder: HolderId) -> None:
    gone, today = is_gone(state[holder]), state[HEADER].day
    for counter in held_by(holder).records(state):
        state[counter.id] = replace(counter.on(today), halted=gone)


ON_LEAVING_OR_RETURNING.append(_halt_or_resume)
