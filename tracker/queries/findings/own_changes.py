"""Findings about what players changed on their own word."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from tracker.engine.audited import Audited
from tracker.game.catalogue import read_events
from tracker.history.places import key_of
from tracker.history.story import Step
from tracker.queries.entries import seat_words, seats_of, some_entries
from tracker.queries.findings.finding import Found
from tracker.queries.findings.stretch import Stretch
from tracker.queries.view import View
from tracker.support.text import plural

_MOST_TOLD = 6

BY_PLAYERS = ('*"seats":?"player:*',)


def _lines(night: int | None, player: str, steps: list[Step], view: View) -> list[str]:
    when = f"In session {night}" if night else "Outside any session"
    keys = [key_of(step.place) for step in steps]
    count = plural(len(keys), "change")
    told = zip(keys[:_MOST_TOLD], steps, strict=False)
    return [
        f"{when}, {player} made {count} from their own seat ({some_entries(keys)}).",
        *(f"#{key}: {view.lines(step)[0]}" for key, step in told),
    ]


def own_changes(stretch: Stretch) -> Iterator[Found]:
    """One for each player and night."""
    state = stretch.view.state
    for night, steps in stretch.by_night(*BY_PLAYERS):
        by_player: dict[str, list[Step]] = defaultdict(list)
        people: dict[str, list[str]] = defaultdict(list)
        for step in steps:
            if audited := [each for each in read_events(step.events) if isinstance(each, Audited)]:
                player = seat_words(seats_of(step))
                by_player[player].append(step)
                people[player] += [id for event in audited for id in event.concerns(state)]
        for player, theirs in by_player.items():
            keys, lines = [key_of(s.place) for s in theirs], partial(_lines, night, player, theirs)
            yield Found("own-change", keys, list(dict.fromkeys(people[player])), {}, lines)
