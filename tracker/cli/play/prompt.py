"""The prompt: history, and completion of commands, flags and names."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from tracker.cli.calls import ARGUMENTS, EVERYWHERE
from tracker.cli.catalogue import commands_under
from tracker.cli.completion import Names, values_for
from tracker.cli.lines import split
from tracker.cli.parsing import word_sorter
from tracker.engine.kinds import several
from tracker.engine.names import best_matches
from tracker.errors import Refusal
from tracker.services.topics import TOPICS
from tracker.support.quoting import quote

_CURSOR = "\0"  # stands for the word being typed, to see which input Typer gives it to


def offers(words: list[str], begun: str, names: Names) -> list[str]:
    """All that could follow these words at the prompt. `begun` is the word being typed."""
    if "--" in words:  # the command inside an amend or an insert
        words = words[words.index("--") + 1 :]
    if not words:
        return [*TOPICS, "help", "quit"]
    commands = commands_under(words[0])
    name = next((name for name in (" ".join(words[:2]), words[0]) if name in commands), None)
    if name is None:
        return [] if words[1:] else [name.partition(" ")[2] for name in commands]
    inputs = (*commands[name].declaration.inputs, *EVERYWHERE)
    options = [each for each in inputs if not each.positional]
    if begun.startswith("-"):
        return [each.shown_as for each in options]
    typed = word_sorter(inputs, unfinished=True)([*words[len(name.split()) :], _CURSOR])
    wanted = [each for each in options if _CURSOR in several(typed[each.name])]
    before = [word for word in several(typed[ARGUMENTS]) if word != _CURSOR]
    return values_for(wanted or [each for each in inputs if each.positional], len(before), names)


class _Completer(Completer):
    def __init__(self, names: Names) -> None:
        self.names = names
        self.choices: Sequence[str] = ()

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.text_before_cursor
        unclosed = line.count('"') % 2
        start = line.rindex('"') if unclosed else len(re.sub(r"\S*$", "", line))
        begun = line[start:].lstrip('"')
        try:
            words = split(line[:start])
        except Refusal:
            return
        spellings = {offer: quote(offer) for offer in offers(words, begun, self.names)}
        if not words:
            spellings = {choice: choice for choice in self.choices} | (
                {} if self.choices and not begun else spellings
            )
        known = list(spellings)
        fitting = [offer for offer in known if offer.lower().startswith(begun.lower())]
        for offer in fitting or [known[index] for index in best_matches(begun, known)]:
            yield Completion(spellings[offer], start - len(line), display=offer)


def _history() -> History:
    try:
        file = Path(typer.get_app_dir("boarding-tracker")) / "history"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.open("ab").close()
    except OSError:
        return InMemoryHistory()
    return FileHistory(file)


class Prompt:
    def __init__(self, names: Names) -> None:
        self._completer = _Completer(names)
        self._session: PromptSession[str] = PromptSession(
            history=_history(),
            completer=self._completer,
            complete_while_typing=False,
            reserve_space_for_menu=4,
        )
        self._session.app.output.enable_cpr = False  # type: ignore[attr-defined]  # it only delays the prompt

    def read(self, prompt: str, choices: Sequence[str] = ()) -> str:
        self._completer.choices = choices
        return self._session.prompt(prompt)
