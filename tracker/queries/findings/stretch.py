"""A stretch of the story, searched without reading all of it."""

from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from tracker.game.calendar.records import Session
from tracker.game.catalogue import apply_steps
from tracker.history.places import Place, Point
from tracker.history.state import State
from tracker.history.story import Amendments, Step
from tracker.queries.reading.past import Past
from tracker.queries.secrecy import unfiltered, without_secrets
from tracker.queries.view import View
from tracker.store.sifting import Patterns, sift

# Outside any session, so many entries count as one night. Every page must group them alike.
_AS_A_NIGHT = 200
_GAP = 8  # entries this close are read in one go


def command_like(name: str, rest: str = "") -> str:
    """A pattern for stored commands of this name, which hold `rest`."""
    return f'{{"type":"{name}"*{rest}*' if rest else f'{{"type":"{name}"*'


class Stretch(NamedTuple):
    """Entries `first` to `last`, and whatever was inserted before any of them."""

    view: View
    first: int
    last: int

    def widened(self, before: int, after: int = 0) -> "Stretch":
        last = min(self.last + after, self.view.log.last)
        return Stretch(self.view, max(self.first - before, 1), last)

    @property
    def whole(self) -> bool:
        return (self.first, self.last) == (1, self.view.log.last)

    def holds(self, place: Place) -> bool:
        until = self.view.until
        return self.first <= place[0] <= self.last and (not until or until.covers(place))

    @property
    def amendments(self) -> Amendments:
        return self.view.log.amendments(self.first, self.last)

    def search(self, *searches: Patterns) -> None:
        """Make in one pass the searches that are about to be asked for."""
        found = sift(self.view.log, searches, self.first, self.last)
        for patterns, numbers in zip(searches, found, strict=True):
            self.view.worked_out[patterns] = self.first, self.last, numbers

    def numbers(self, *patterns: str) -> list[int]:
        """The entries whose commands, as first recorded, match any of these patterns."""
        first, last, numbers = self.view.worked_out.get(patterns, (0, 0, []))
        if (first, last) != (self.first, self.last):
            (numbers,) = sift(self.view.log, [patterns], self.first, self.last)
        return list(numbers)

    def steps(self, *patterns: str) -> Iterator[Step]:
        """Those in force whose stored commands match any of these patterns, in order."""
        numbers = set(self.numbers(*patterns))
        revised = {place[0] for place in self.amendments.versions if self.holds(place)}
        runs: list[list[int]] = []
        for number in sorted(numbers | revised):
            if runs and number - runs[-1][1] <= _GAP:
                runs[-1][1] = number
            else:
                runs.append([number, number])
        for first, last in runs:
            for step in self.view.in_force(first, last):
                if step.place[0] in revised:
                    if any(fnmatchcase(step.command, pattern) for pattern in patterns):
                        yield step
                elif step.place[0] in numbers:
                    yield step

    def _whole_nights(self) -> "Stretch":
        if self.whole:
            return self
        view, first, last = self.widened(self.first % _AS_A_NIGHT, -(self.last + 1) % _AS_A_NIGHT)
        opening, closing = (view.session_at((number,)) for number in (first, last))
        first = view.state[Session.id_for(opening)].start[0] if opening else first
        last = view.end_of(view.state[Session.id_for(closing)]).place[0] if closing else last
        return Stretch(view, first, last)

    def by_night(self, *patterns: str) -> Iterator[tuple[int | None, list[Step]]]:
        """As `steps`, for the whole of each game session that it reaches into."""
        nights = defaultdict(list)
        for step in self._whole_nights().steps(*patterns):
            night = self.view.session_at(step.place)
            nights[night, None if night else step.place[0] // _AS_A_NIGHT].append(step)
        whole_runs = range(self.first // _AS_A_NIGHT, self.last // _AS_A_NIGHT + 1)
        for (night, run), steps in nights.items():
            if run is None or run in whole_runs:  # of any other, only a part was read
                yield night, steps


class Hindsight:
    """The state beside an old entry, without the viewer's secrets. Ask in the story's order."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._past = Past(unfiltered(view).log)

    def _at(self, point: Point) -> State:
        anchor = point.place[0]
        steps = (each for each in self._past.log.story(anchor, anchor) if point.covers(each.place))
        return without_secrets(self._view, apply_steps(self._past.before(anchor), steps))

    def before(self, place: Place) -> State:
        return self._at(Point(place, inclusive=False))

    def after(self, place: Place) -> State:
        return self._at(Point(place))
