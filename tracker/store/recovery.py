"""Piecing one log together from damaged copies, by the hash chain alone. It touches no file.

Copies may hold other histories: a fork, another campaign, or nights abandoned by going back to a
backup. So every provable entry goes into a tree, and the damaged file chooses the branch.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tracker.history.entries import CORRECTION, Entry, request_of
from tracker.store.log import seal

_ALIKE = 40  # of 64 digits; two unrelated hashes share that many once in 2**100 tries
_HASH = re.compile("[0-9a-f]{64}")


class Copy:
    """What one file holds, damage and all. `heads` is where it says that its log ends."""

    def __init__(
        self, name: str, entries: Iterable[Entry], heads: Iterable[tuple[int, str]] = ()
    ) -> None:
        self.name = name
        self.rows: dict[int, list[Entry]] = {}
        for entry in entries:
            if entry not in self.rows.setdefault(entry.number, []):
                self.rows[entry.number].append(entry)
        self.heads = set(heads)

    def hashes(self, number: int) -> list[str]:
        stated = [hash for head, hash in self.heads if head == number]
        return stated + [entry.hash for entry in self.rows.get(number, ())]

    def vouches_for(self, number: int, hash: str) -> bool:
        """It has that hash, or most of it, or an entry that was sealed upon it."""
        return any(_alike(hash, stored) for stored in self.hashes(number)) or any(
            seal(after, hash) == after.hash for after in self.rows.get(number + 1, ())
        )

    def last_sealed(self) -> int:
        """The highest number that a hash bears out. A damaged one could be anything."""
        for number in sorted(self.rows, reverse=True):
            if any(self.is_sealed(entry) for entry in self.rows[number]):
                return number
        return 0

    def is_sealed(self, entry: Entry) -> bool:
        return any(seal(entry, before) == entry.hash for before in self.hashes(entry.number - 1))


def _alike(hash: str, stored: str) -> bool:
    return hash == stored or sum(a == b for a, b in zip(hash, stored, strict=False)) >= _ALIKE


class _Link(NamedTuple):
    """A proved entry, and so a whole history up to it."""

    entry: Entry
    before: "_Link | None"
    source: int  # the first copy that has it whole
    vouched: tuple[int, ...]  # for each copy, the last entry of this history that it bears out
    disowned: bool  # since it last bore one out, the damaged file has had a different entry


class Recovered(NamedTuple):
    entries: list[Entry]
    lost: list[int]
    taken: dict[str, list[int]]  # what each of the other copies supplied
    confirmed: int  # the last entry that the damaged file itself bears out
    end_known: bool  # whether the damaged file still says where its log ended
    strangers: list[str]  # the copies that hold another history


def _is_fork(entry: Entry) -> bool:
    return entry.kind == CORRECTION and request_of(entry).type == "fork"


def _successors(link: _Link, copies: Sequence[Copy]) -> Iterator[_Link]:
    number, damaged, seen = link.entry.number + 1, copies[0], set()
    for source, copy in enumerate(copies):
        for entry in copy.rows.get(number, ()):
            hash = seal(entry, link.entry.hash)
            if hash in seen:
                continue
            seen.add(hash)
            vouching = [each.vouches_for(number, hash) for each in copies]
            if not any(vouching):
                continue
            differs = any(map(_HASH.fullmatch, damaged.hashes(number)))
            disowned = not vouching[0] and (link.disowned or differs)
            # A fork carries on from its parent's last entry, but is not the parent's future.
            if not vouching[0] and (number - 1, link.entry.hash) in damaged.heads:
                disowned = disowned or _is_fork(entry)
            vouched = tuple(
                number if yes else last for yes, last in zip(vouching, link.vouched, strict=True)
            )
            yield _Link(entry._replace(hash=hash), link, source, vouched, disowned)


def _tips(copies: Sequence[Copy]) -> Iterator[_Link]:
    """The end of each history, cut back to what the damaged file does not contradict."""
    nothing = Entry(0, "", "", None, "", "", "")
    growing = [_Link(nothing, None, 0, (0,) * len(copies), disowned=False)]
    while growing:
        link = growing.pop()
        successors = list(_successors(link, copies))
        growing += successors
        if not successors:
            if link.disowned:
                confirmed = link.vouched[0]
                while link.before and link.entry.number > confirmed:
                    link = link.before
            yield link


def piece_together(copies: Sequence[Copy]) -> Recovered:
    """The first copy is the damaged file. Where it is silent, earlier copies outrank later ones."""
    damaged = copies[0]

    def rank(link: _Link) -> tuple[object, ...]:
        # A killed write can leave a rival last entry in a free page; the bookmark knows better.
        bookmarked = (link.entry.number, link.entry.hash) in damaged.heads
        return link.vouched, bookmarked

    tip = link = max(_tips(copies), key=rank)
    links = []
    while link.before:
        links.append(link)
        link = link.before
    links.reverse()
    taken: dict[str, list[int]] = {}
    for link in links:
        if link.source:
            taken.setdefault(copies[link.source].name, []).append(link.entry.number)
    entries = [link.entry for link in links]
    hashes = {entry.hash for entry in entries}
    ends = [number for number, hash in damaged.heads if hash not in hashes]
    ends.append(damaged.last_sealed())
    strangers = []
    for copy, vouched in zip(copies[1:], tip.vouched[1:], strict=True):
        goes_its_own_way = any(map(copy.is_sealed, copy.rows.get(vouched + 1, ())))
        if not vouched or goes_its_own_way:
            strangers.append(copy.name)
        elif not damaged.heads:  # the best remaining word on how long the log was
            ends.append(copy.last_sealed())
    lost = list(range(len(entries) + 1, max(ends) + 1))
    return Recovered(entries, lost, taken, tip.vouched[0], bool(damaged.heads), strangers)
