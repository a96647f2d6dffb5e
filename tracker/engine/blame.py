"""Finding the input that a refusal is about, so that a form can show it beside that field.

In order: the input that the refusal names with `about`, or that named the record which it gives
there; the input that a question asks for; the input being read; the only input that it mentions.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.engine.inputs import Input
from tracker.engine.kinds import Dice, several
from tracker.engine.resolver import Resolver
from tracker.errors import Question, TrackerError
from tracker.presentation.messages import Mention, carried


class WatchedArgs(dict[str, Any]):
    """Typed arguments. They tell the resolver which was looked up last: the one being read."""

    def __init__(self, resolver: Resolver, args: Mapping[str, Any]) -> None:
        super().__init__(args)
        self._resolver = resolver

    def __getitem__(self, name: str) -> Any:
        self._resolver.reading = name
        return super().__getitem__(name)

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def pop(self, name: str, /, *default: Any) -> Any:
        self.get(name)
        return super().pop(name, *default)

    def setdefault(self, name: str, default: Any = None, /) -> Any:
        self.get(name)
        return super().setdefault(name, default)


def _asks_for(question: Question, wanted: Input) -> bool:
    return question.key == (wanted.kind.purpose if isinstance(wanted.kind, Dice) else wanted.name)


def _holds(command: object, wanted: Input, id: str) -> bool:
    return id in (getattr(one, "id", one) for one in several(getattr(command, wanted.name, None)))


def input_at_fault(
    error: TrackerError,
    inputs: Sequence[Input],
    typed: Mapping[str, object],
    resolver: Resolver,
    command: object,
) -> str | None:
    """`command` is what `resolver` made of the `typed` arguments, or None if it got no further."""
    offered = [each.name for each in inputs if not each.hidden]
    if isinstance(error, Question):
        found = [each.name for each in inputs if _asks_for(error, each)]
        found.sort(key=lambda name: typed.get(name) is None)  # a roll can be given in several ways
    elif error.about in offered:
        return error.about
    elif any(each.name == error.about for each in inputs):  # the tool supplied it
        found = [name for name in ("file", "card") if name in offered]
    elif id := error.about:
        found = [each.name for each in inputs if resolver.named_by.get(id) == each.name]
        found += [each.name for each in inputs if _holds(command, each, id)]
    else:
        found = []
    if found:
        return found[0]
    for text in (error.worded, *error.advice):
        if mentioned := {each.input for each in carried(text, Mention) if each.input in offered}:
            return mentioned.pop() if len(mentioned) == 1 else None
    return None
