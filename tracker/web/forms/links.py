"""A suggested command as a link to its form, already filled in."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from tracker.engine.kinds import several
from tracker.errors import Refusal
from tracker.presentation.suggestions import Blank, Suggestion
from tracker.queries.agenda import TaskJson
from tracker.services.lines import place_arguments, read_call, split
from tracker.web.forms.offers import declared, offers

_A_SPELT_BLANK = re.compile(r"<[^<>]+>|DICE|[\w-]+(\|[\w-]+)+")


class Link(NamedTuple):
    words: str
    path: str  # under the seat's


def form_path(command: str, args: Mapping[str, object]) -> str:
    pairs = [
        (name, "on" if value is True else str(value))
        for name, given in args.items()
        for value in several(given)
        if value is not False and value != "" and not isinstance(value, Blank)
    ]
    path = f"/do/{command.replace(' ', '/')}"
    return f"{path}?{urlencode(pairs)}" if pairs else path


def link_to(suggestion: Suggestion) -> Link | None:
    """None if it is something that only a terminal has, such as `--help`."""
    offer = offers().get(suggestion.command)
    if not offer:
        return None
    words = ["" if isinstance(word, Blank) else str(word) for word in suggestion.arguments]
    placed, _ = place_arguments(offer.declaration, words)
    named = ", ".join(filter(None, words))
    title = f"{offer.title}: {named}" if named else offer.title
    return Link(title, form_path(offer.name, {**placed, **suggestion.options}))


def call_in(line: str) -> tuple[str, dict[str, object]]:
    """The command and keywords of a line that an answer spelt for a terminal."""
    words = split(line)
    return read_call(words[1:] if words[:1] == ["tracker"] else words, declared())


def without_blanks(args: Mapping[str, object]) -> dict[str, object]:
    return {
        name: [value for value in several(given) if not _A_SPELT_BLANK.fullmatch(str(value))]
        for name, given in args.items()
    }


def link_in(line: str) -> Link | None:
    try:
        command, args = call_in(line)
    except Refusal:
        return None
    return Link(offers()[command].title, form_path(command, without_blanks(args)))


def next_steps(tasks: Iterable[TaskJson]) -> list[tuple[str, Link | None]]:
    return [(task["what"], link_in(task["command"])) for task in tasks]
