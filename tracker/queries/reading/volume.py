"""Which pages a chronicle holds: the latest nights in full, and the rest summed up."""

from collections.abc import Iterator, Mapping
from typing import Any, TypedDict

from tracker.game.boardings.records import Boarding
from tracker.game.people.records import Person
from tracker.game.prizes.records import Prize
from tracker.game.ships.records import Ship
from tracker.history.places import Key, public
from tracker.queries.reading import money
from tracker.queries.reading.boardings import tell_boarding
from tracker.queries.reading.company import tell_character, tell_ship
from tracker.queries.reading.corrections import correction_pages
from tracker.queries.reading.home import company, home_page, our_ships, standings_page
from tracker.queries.reading.luck import luck_page
from tracker.queries.reading.nights import (
    NightJson,
    TimelineJson,
    find_night,
    nights_back,
    summary,
    tell_night,
)
from tracker.queries.reading.past import Past
from tracker.queries.reading.reader import Asked, BookJson, book, for_reading, last_entry
from tracker.queries.secrecy import unfiltered
from tracker.queries.view import View
from tracker.store.timeline import bulk_work

TOLD_IN_FULL = 400  # entries, unless every night is asked for
MOST_OTHERS = 20  # characters and ships with a page, besides the company's
MOST_CORRECTIONS = 12
HEADLINED = 40  # nights on the timeline; older ones have only their counts
EVERY_ROW = 10**9


class LeafJson(TypedDict):
    kind: str
    key: Key | None
    content: Mapping[str, Any]


class VolumeJson(TypedDict):
    book: BookJson
    abridged: bool
    pages: list[LeafJson]


def _leaf(kind: str, key: Key | None, content: Mapping[str, Any]) -> LeafJson:
    return {"kind": kind, "key": key, "content": content}


def _latest_nights(view: View, everything: bool) -> list[NightJson]:
    """Newest first. A night is told in part only if little would be told without it."""
    found: list[NightJson] = []
    first = 1 if everything else last_entry(view) - TOLD_IN_FULL
    for night in nights_back(view):
        told = sum(len(each["entries"]) for each in found)
        if night.start[0] < first and told > TOLD_IN_FULL // 2:
            break
        found.append(tell_night(view, night, first, whole=True))
        if night.start[0] <= first:
            break
    return found


def _marked(nights: list[NightJson], *marks: str) -> list[Key]:
    """The entries with such a line, oldest first."""
    return [
        entry["entry"]
        for night in reversed(nights)
        for entry in night["entries"]
        if any(line["mark"] in marks for line in entry["lines"])
    ]


def _prizes(view: View, nights: list[NightJson]) -> Iterator[LeafJson]:
    taken = (key for key in _marked(nights, "capture") if view.state.select(Prize, entry=str(key)))
    waiting = (public(prize.entry) for prize in view.history(Prize, waiting=True))
    for key in dict.fromkeys((*_marked(nights, "division", "prize")[::-1], *taken, *waiting)):
        yield _leaf("prize", key, money.prize_page(view, Asked(str(key))))


def _boardings(view: View, nights: list[NightJson], asked: Asked) -> list[LeafJson]:
    past, pages = Past(unfiltered(view).log), []
    for key in _marked(nights, "boarding"):
        fight = view.state[Boarding.id_for(key)]
        pages.append(_leaf("boarding", key, tell_boarding(view, fight, past, asked)))
    return pages[::-1]


def _corrections(view: View, nights: list[NightJson], asked: Asked) -> list[LeafJson]:
    numbers = [each["entry"] for night in nights for each in night["corrections"]]
    if asked.rows != EVERY_ROW:
        numbers = numbers[:MOST_CORRECTIONS]
    pages = sorted(correction_pages(view, numbers, asked), key=lambda page: -page["entry"])
    return [_leaf("correction", page["entry"], page) for page in pages]


def _people_and_ships(view: View, asked: Asked) -> Iterator[LeafJson]:
    most = 0 if asked.rows == EVERY_ROW else MOST_OTHERS
    ours = company(view)
    living = [person for person in ours if not person.dead]
    fallen = [person for person in ours if person.dead][-most:]
    others = view.state.select(Person, most, piece=False)
    for person in {each.id: each for each in (*living, *fallen[::-1], *others[::-1])}.values():
        yield _leaf("character", public(person.id), tell_character(view, person, asked))
    ships = (*our_ships(view, ours), *reversed(view.state.select(Ship, most)))
    for ship in {each.id: each for each in ships}.values():
        yield _leaf("ship", public(ship.id), tell_ship(view, ship, asked))


def _timeline(view: View) -> TimelineJson:
    nights = [
        summary(view, night, headlines=3 if index < HEADLINED else 0, deep=True)
        for index, night in enumerate(nights_back(view))
    ]
    return {"nights": nights, "has_older": False}


def _report(view: View, session: object) -> list[LeafJson]:
    night = tell_night(view, find_night(view, str(view.session(session).number)), 1, whole=True)
    divisions = _marked([night], "division")
    return [
        _leaf("session", night["number"], night),
        *(_leaf("prize", key, money.prize_page(view, Asked(str(key)))) for key in divisions),
        *_corrections(view, [night], Asked(deep=True)),
        _leaf("standings", None, standings_page(view, Asked())),
    ]


@bulk_work()
def bind(view: View, session: object, everything: bool) -> VolumeJson:
    view = for_reading(view)
    if session is not None:
        return {"book": book(view), "abridged": False, "pages": _report(view, session)}
    asked = Asked(deep=True, rows=EVERY_ROW) if everything else Asked(deep=True)
    nights = _latest_nights(view, everything)
    explained = _marked(nights, "award", "division")[::-1]
    pages = [
        _leaf("log", None, home_page(view, asked)),
        *(_leaf("session", night["number"], night) for night in nights),
        _leaf("timeline", None, _timeline(view)),
        _leaf("standings", None, standings_page(view, asked)),
        *_people_and_ships(view, asked),
        *_boardings(view, nights, asked),
        *_prizes(view, nights),
        _leaf("audit", None, money.audit_page(view, asked)),
        _leaf("luck", None, luck_page(view, Asked(deep=everything))),
        *(_leaf("why", k, money.why_page(view, asked._replace(key=str(k)))) for k in explained),
        *_corrections(view, nights, asked),
    ]
    abridged = nights[-1]["number"] != 0 or nights[-1]["earlier"] is not None
    return {"book": book(view), "abridged": abridged, "pages": pages}
