"""Reading back a command that a refusal suggests, so that it can be tried before it is offered."""

import re
import shlex

from tracker import text
from tracker.domain.catalogue import COMMANDS
from tracker.domain.command import Args


def command_in(line: str) -> str | None:
    """The name of the command, if it is one that records a single entry."""
    words = line.split()
    return next((name for name in (" ".join(words[:2]), words[0]) if name in COMMANDS), None)


def has_blank(line: str) -> bool:
    return re.search(r" <[a-z|]+>( |$)", line) is not None


def read_suggestion(line: str) -> tuple[str, Args] | None:
    """The command and its arguments, unless it records several entries or has a blank to fill."""
    name = command_in(line)
    if not name or has_blank(line):
        return None
    if text.WINDOWS and re.search(r'[\\`]|""', line):
        return None  # escapes that shlex would misread, so it is offered untried
    words = iter(shlex.split(line.removeprefix(name)))
    places = iter(COMMANDS[name].positional)
    args: Args = {}
    for word in words:
        if word.startswith("--"):
            args[word[2:].replace("-", "_")] = next(words, True)
        else:
            args[next(places, word)] = word
    return name, args
