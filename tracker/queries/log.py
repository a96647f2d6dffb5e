"""The log, read backwards until enough entries match."""

import re
from collections.abc import Callable, Iterator
from heapq import merge

from tracker.domain.catalogue import COMMANDS, EVENTS
from tracker.domain.records import Action, Boarding, Division
from tracker.errors import Refusal
from tracker.history.entries import CORRECTION, REDO, UNDO, Entry
from tracker.history.places import story_order
from tracker.history.story import Step
from tracker.queries.entries import control_json, control_lines, step_json
from tracker.queries.view import Json, View
from tracker.text import MAX_NOTE, clean, close_to, fold, shown, slug, whole

Item = Step | Entry
_Test = Callable[[Item], bool]
_IDS = re.compile(r'"((?:ship|person|boarding|action|division):[0-9.]+)"')
_TAGS = re.compile(r'\{"type":"([^"]+)"')
# Entries outside the story, by their kind or by their event.
_CONTROLS = {kind: kind for kind in (UNDO, REDO, CORRECTION)}
_CONTROLS |= {"entry-undone": UNDO, "entry-redone": REDO, "entry-revised": CORRECTION}


def mentions(ids: set[str]) -> _Test:
    return lambda item: not ids.isdisjoint(_IDS.findall(item.events))


def _ship_and_her_fights(view: View, name: object) -> set[str]:
    id, select = view.binder.ship(name).id, view.state.select
    fights = [*select(Boarding, attacker=id), *select(Boarding, defender=id)]
    others = [*(a.id for a in select(Action, ship=id)), *(d.id for d in select(Division, ship=id))]
    return {id, *(fight.id for fight in fights), *others}


def _of_type(typed: object) -> _Test:
    """An event's name or a command's, whole or in part."""
    wanted = slug(clean(typed, "type"))
    names = {tag: slug(tag.rpartition(".v")[0] or tag) for tag in (*EVENTS, *COMMANDS)}
    if kind := _CONTROLS.get(wanted):
        return lambda item: isinstance(item, Entry) and item.kind == kind
    tags = {tag for tag, name in names.items() if name == wanted}
    tags = tags or {tag for tag, name in names.items() if wanted and f"-{wanted}" in f"-{name}"}
    if not tags:
        near = close_to(wanted, [tag.rpartition(".v")[0] or tag for tag in names])
        raise Refusal(
            f"There is no type of entry {shown(typed)}.",
            f"{f'Did you mean {near[0]}? ' if near else ''}Give a command (board roll), an event "
            "(wound_taken) or a word of one (ransom).",
        )
    return lambda item: not tags.isdisjoint(_TAGS.findall(item.command + item.events))


def _saying(view: View, typed: object) -> _Test:
    wanted = fold(clean(typed, "search text", MAX_NOTE))

    def test(item: Item) -> bool:
        lines = view.lines(item) if isinstance(item, Step) else control_lines(item)
        return wanted in fold("\n".join(lines))

    return test


def _order(item: Item) -> tuple[float, ...]:
    return story_order(item.place if isinstance(item, Step) else (item.number,))


def _backwards(view: View, first: int, last: int, everything: bool) -> Iterator[Item]:
    size = 32
    while last >= first:
        start = max(first, last - size + 1)
        items: list[Item] = [s for s in view.story(start, last) if everything or not s.removed]
        if everything:
            items = list(merge(items, view.log.controls(start, last), key=_order))
        yield from reversed(items)
        last, size = start - 1, size * 2


def log(
    view: View,
    session: object = None,
    ship: object = None,
    character: object = None,
    type: object = None,
    search: object = None,
    all: bool = False,
    limit: object = 0,
) -> list[Json]:
    most = whole(limit, "the limit", 0, 10**9)
    first, last = 1, view.until.place[0] if view.until else view.log.last
    tests: list[_Test] = []
    if session is not None:
        night = view.session(session)
        first, last = night.start[0], min(last, view.end_of(night).place[0])
        tests.append(
            lambda item: (
                night.number
                == view.session_at(item.place if isinstance(item, Step) else (item.number,))
            )
        )
    if ship is not None:
        tests.append(mentions(_ship_and_her_fights(view, ship)))
    if character is not None:
        tests.append(mentions({view.binder.character(character).id}))
    if type is not None:
        tests.append(_of_type(type))
        all = all or slug(str(type)) in _CONTROLS
    if search is not None:
        tests.append(_saying(view, search))
    found: list[Json] = []
    for item in _backwards(view, first, last, all):
        if not any(not test(item) for test in tests):
            found.append(
                step_json(view, item) if isinstance(item, Step) else control_json(view, item)
            )
            if len(found) == most:
                break
    return found[::-1]
