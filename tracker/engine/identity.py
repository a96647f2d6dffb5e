"""Who is still who when an entry is amended.

Later entries name ships and people by id, and a new id only says where in its entry the bearer
came. So an amendment hands each old id to whoever bore it before, and never to anyone else.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from tracker.engine.events import Arrival, Event
from tracker.history.state import State
from tracker.support.text import name_key


def arrivals(events: Iterable[Event]) -> Iterator[Arrival]:
    return filter(None, (event.arrival() for event in events))


class _Pairing:
    """Pairs those whom the amendment brings with those whom the entry has ever brought."""

    def __init__(self, former: Iterable[Arrival]) -> None:
        self.unclaimed = {arrival.id: arrival for arrival in former}
        self.ids: dict[str, str] = {}

    def claim(self, arrival: Arrival, id: str) -> None:
        if arrival.id not in self.ids and id in self.unclaimed:
            del self.unclaimed[id]
            self.ids[arrival.id] = id

    def by_name(self, newcomers: Iterable[Arrival], today: State | None = None) -> None:
        """By the names that the entry gave them, or else by those they have `today`."""
        namesakes: dict[tuple[str, str, str | None], list[str]] = {}
        for old in self.unclaimed.values():
            name = old.name if today is None else getattr(today.lookup(old.id), "name", old.name)
            namesakes.setdefault((old.sort, name_key(name), old.ship), []).append(old.id)
        for new in newcomers:
            ship = self.ids.get(new.ship) if new.ship else None
            waiting = namesakes.get((new.sort, name_key(new.name), ship))
            if waiting and new.id not in self.ids:
                self.claim(new, waiting.pop(0))


def kept_ids(
    key: str,
    events: Sequence[Event],
    versions: Sequence[Sequence[Event]],
    today: State | None,
    same_command: bool,
) -> dict[str, str]:
    """For each id in an amendment's `events` that must be another, that other.

    `versions` are the events of each version of entry `key`, the one being replaced first.
    """
    former: dict[str, Arrival] = {}
    for version in versions:
        for arrival in arrivals(version):
            former.setdefault(arrival.id, arrival)
    newcomers, pairing = list(arrivals(events)), _Pairing(former.values())
    named = [new for new in newcomers if not new.ship]
    pairing.by_name(named)
    pairing.by_name(named, today)
    # A command about one ship or person, given another name, has had its spelling mended.
    subject, was = next(iter(newcomers), None), next(arrivals(versions[0]), None)
    if same_command and subject and was and subject.id.partition(":")[2] == key:
        pairing.claim(subject, was.id)
    pairing.by_name(new for new in newcomers if new.ship)

    taken, parts = former.keys() | {new.id for new in newcomers}, count(1)
    for new in newcomers:
        if new.id in former and new.id not in pairing.ids:
            spare = (f"{new.id.partition(':')[0]}:{key}.{part}" for part in parts)
            pairing.ids[new.id] = next(id for id in spare if id not in taken)
    return {usual: kept for usual, kept in pairing.ids.items() if usual != kept}
