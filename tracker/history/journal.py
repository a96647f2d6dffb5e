"""A whole state that keeps what is written to it, so a corrected story need not be replayed."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.json import encode

from tracker.history.state import State

Records = dict[str, object]


class Change(NamedTuple):
    """All the records of one kind, as each story ends."""

    was: Records
    now: Records


def _by_kind(state: State) -> dict[type, Records]:
    kinds: dict[type, Records] = defaultdict(dict)
    for id, record in state.items():
        kinds[type(record)][id] = record
    kinds.pop(type(None), None)
    return kinds


def _alike(was: Records, now: Records) -> bool:
    """As stored, since equality would miss a new order, or False for 0."""
    pairs = zip(was.values(), now.values(), strict=True)
    return list(was) == list(now) and all(a is b or encode(a) == encode(b) for a, b in pairs)


class Journal(State):
    """`stretch_of` turns an entry's number into that of the stretch of story that holds it."""

    __slots__ = ("_stretch_of", "_written", "changed")

    def __init__(self, stretch_of: Callable[[int], int]) -> None:
        self._stretch_of = stretch_of
        self._written: dict[int, Records] = defaultdict(dict)
        self.changed: dict[type, Change] = {}  # set by `compare`, for each kind that differs

    def update(self, written: State) -> None:  # type: ignore[override]
        """Take in what was written in one stretch, which `written.place` is in."""
        dict.update(self, written)
        self._written[self._stretch_of(written.place[0])].update(written)

    def compare(self, old: State) -> None:
        """Note how this differs from the end of the old story, which is used up."""
        olds = _by_kind(old)
        old.clear()
        news = _by_kind(self)
        for kind in {*olds, *news}:
            was, now = olds.pop(kind, {}), news.pop(kind, {})
            if not _alike(was, now):
                self.changed[kind] = Change(was, now)

    def stretches(self) -> Iterator[tuple[int, Records]]:
        """What was written in each, in the order of first writing. It uses the state up."""
        self.clear()
        self.changed = {}
        for stretch in sorted(self._written):
            if written := self._written.pop(stretch):
                yield stretch, written
