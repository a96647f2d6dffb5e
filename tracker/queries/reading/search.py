"""Searching names, and the log from its end backwards."""

from typing import TypedDict

from tracker.engine.names import Name
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.queries.reading.company import PersonCard, ShipCard, person_card, ship_card
from tracker.queries.reading.home import company, our_ships
from tracker.queries.reading.reader import Asked
from tracker.queries.reading.told import ToldJson, told, weight
from tracker.queries.view import View
from tracker.support.text import MAX_NAME, clean, normalised, words

REACH = 600  # entries that one search reads, unless it goes deep
MOST_NAMES = 18
_HEAVIEST = 50_000


class SearchJson(TypedDict):
    text: str
    characters: list[PersonCard]
    ships: list[ShipCard]
    entries: list[ToldJson]  # newest first
    earlier: int | None  # the entry from which to search on


def _named(view: View, text: str) -> tuple[list[Person], list[Ship]]:
    fragment = "".join(words(text))
    names = view.state.search(Name, "bare", fragment) if fragment else []
    names.sort(key=lambda name: len(name.bare))  # the closest first
    found = [view.state.lookup(name.bearer) for name in names[: 4 * MOST_NAMES]]
    people = [each for each in found if isinstance(each, Person)]
    return people, [each for each in found if isinstance(each, Ship)]


def _saying(view: View, text: str, asked: Asked) -> tuple[list[ToldJson], int | None]:
    wanted, found, load = normalised(text).split(), list[ToldJson](), 0
    last = min(asked.start or view.log.last, view.until.place[0] if view.until else view.log.last)
    floor = 1 if asked.deep else max(1, last - REACH + 1)
    anchor = 0
    while last >= floor:
        first = max(floor, last - 99)
        for step in reversed(list(view.story(first, last))):
            if (len(found) >= asked.rows or load > _HEAVIEST) and step.place[0] < anchor:
                return found, step.place[0]
            said = "" if step.removed else normalised("\n".join(view.lines(step)))
            if said and all(word in said for word in wanted):
                found.append(told(view, step, 12))
                load, anchor = load + weight(found[-1]), step.place[0]
        last = first - 1
    return found, last or None


def search_page(view: View, asked: Asked) -> SearchJson:
    """With no words, it offers the company and the latest comers."""
    text = clean(asked.key, "search text", MAX_NAME) if (asked.key or "").strip() else ""
    entries: list[ToldJson] = []
    earlier = None
    if text:
        people, ships = ([], []) if asked.start else _named(view, text)
        entries, earlier = _saying(view, text, asked)
    else:
        ours, select = company(view), view.state.select
        people = [*ours, *reversed(select(Person, MOST_NAMES, piece=False))]
        ships = [*our_ships(view, ours), *reversed(select(Ship, MOST_NAMES))]
    people = sorted({each.id: each for each in people}.values(), key=lambda person: person.dead)
    ships = list({each.id: each for each in ships}.values())
    return {
        "text": text,
        "characters": [person_card(view, person) for person in people[:MOST_NAMES]],
        "ships": [ship_card(ship) for ship in ships[:MOST_NAMES]],
        "entries": entries,
        "earlier": earlier,
    }
