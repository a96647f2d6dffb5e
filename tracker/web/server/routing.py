"""Declaring a page. Modules in `web/screens`, `web/forms` and `web/pages` are found by themselves.

A handler is synchronous, and runs in a worker thread. A `TrackerError` that escapes it becomes
a page that explains it.
"""

import re
from collections.abc import Callable, Collection
from importlib import import_module
from importlib.util import find_spec
from pkgutil import walk_packages
from typing import TYPE_CHECKING, NamedTuple

from starlette.responses import Response

from tracker.web.server.problems import NotFound, WrongMethod
from tracker.web.server.seats import SeatKind

if TYPE_CHECKING:
    from tracker.web.server.request_context import RequestContext

Handler = Callable[["RequestContext"], Response]
_GM_ALONE: tuple[SeatKind] = ("gm",)
_HOMES = ("tracker.web.screens", "tracker.web.forms", "tracker.web.pages")


class Page(NamedTuple):
    pattern: re.Pattern[str]
    methods: Collection[str]
    seats: Collection[SeatKind]
    needs_campaign: bool
    handler: Handler


PAGES: list[Page] = []


def _pattern(path: str) -> re.Pattern[str]:
    def part(found: re.Match[str]) -> str:
        name, rest_of_path = found.groups()
        return f"(?P<{name}>{'.*' if rest_of_path else '[^/]+'})" if name else re.escape(found[0])

    return re.compile("^" + re.sub(r"\{(\w+)(:path)?\}|[^{]+", part, path) + "$")


def page(
    path: str,
    *,
    methods: Collection[str] = ("GET",),
    seats: Collection[SeatKind] = _GM_ALONE,
    needs_campaign: bool = True,
) -> Callable[[Handler], Handler]:
    """`path` is under the seat's own. Its `{name}` and `{name:path}` arrive in `request.params`."""

    def register(handler: Handler) -> Handler:
        PAGES.append(Page(_pattern(path), methods, seats, needs_campaign, handler))
        PAGES.sort(key=lambda each: each.pattern.groups)  # fixed words win over a blank
        return handler

    return register


def find_pages() -> None:
    for home in filter(find_spec, _HOMES):
        for module in walk_packages(import_module(home).__path__, f"{home}."):
            import_module(module.name)


def pages_at(path: str, method: str) -> list[tuple[Page, dict[str, str]]]:
    """Those of every seat, each with what filled the blanks in its path."""
    found = [(each, match.groupdict()) for each in PAGES if (match := each.pattern.match(path))]
    if not found:
        raise NotFound("There is no such page.", "Check the address.")
    if not any(method in each.methods for each, _ in found):
        raise WrongMethod(f"This page does not take {method}.")
    return [(each, blanks) for each, blanks in found if method in each.methods]
