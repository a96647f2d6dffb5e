"""Reading a command from one line of text: the reverse of `suggestions.command_line`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tracker.engine.inputs import Declaration, Switch
from tracker.errors import Refusal
from tracker.support import quoting
from tracker.support.text import shown

_SPACE = " \t\r\n"
_WINDOWS_PATH = re.compile(r"(--[\w-]+=)?([A-Za-z]:|\\|\.\.?|~)\\")
_SINGLE_QUOTED = re.compile(r"'([^']*)'")
_DOUBLE_QUOTED = re.compile(r'"((?:\\\\|\\"|""|[^"])*+)"')
# Between double quotes, backslashes are special only before a quotation mark, as on Windows.
_ESCAPES = re.compile(
    r'(?P<doubled>(?:\\\\)++)(?=\\?"|\Z)|[\\"](?P<mark>")|`(?P<powershell>[`$\u201c-\u201e])|\\++'
)
_ESCAPED_BY_POSIX = re.compile(r"""\\([ '"()&$!;#])""")


def _unescaped(escape: re.Match[str]) -> str:
    if doubled := escape["doubled"]:
        return doubled[: len(doubled) // 2]
    return escape["mark"] or escape["powershell"] or escape[0]


def _word(line: str, start: int) -> tuple[str, int]:
    """The word that begins here, and where it ends."""
    posix = not (quoting.WINDOWS or _WINDOWS_PATH.match(line, start))
    pieces: list[str] = []
    at, single_quoted = start, False
    while at < len(line) and line[at] not in _SPACE:
        opens = line[at] == "'" and (single_quoted or at == start or line[at - 1] == "=")
        if opens or line[at] == '"':
            found = (_SINGLE_QUOTED if opens else _DOUBLE_QUOTED).match(line, at)
            if not found:
                raise Refusal("A quotation mark is never closed.", 'Quote names like "El Leon".')
            pieces.append(found[1] if opens else _ESCAPES.sub(_unescaped, found[1]))
            at, single_quoted = found.end(), single_quoted or opens
        elif posix and (escape := _ESCAPED_BY_POSIX.match(line, at)):
            pieces.append(escape[1])
            at = escape.end()
        else:
            pieces.append(line[at])
            at += 1
    return "".join(pieces), at


def split(line: str) -> list[str]:
    """Words as a shell has them, whichever system's `quote` wrote them.

    An apostrophe inside a word is a letter, and the backslashes in a path stay.
    """
    words, at = [], 0
    while at < len(line):
        if line[at] in _SPACE:
            at += 1
        else:
            word, at = _word(line, at)
            words.append(word)
    return words


def place_arguments(
    declaration: Declaration, words: list[str]
) -> tuple[dict[str, list[str]], list[str]]:
    """The words that each argument takes, and those left over.

    An optional argument takes a word only if enough are left for the required ones.
    """
    places = [each for each in declaration.inputs if each.positional]
    placed = {}
    for index, each in enumerate(places):
        spare = max(0, len(words) - sum(later.required for later in places[index + 1 :]))
        count = max(spare if each.many else min(spare, 1), 1 if each.required else 0)
        placed[each.name], words = words[:count], words[count:]
    return placed, words


def _sorted_words(declaration: Declaration, words: Sequence[str]) -> dict[str, list[str]]:
    options = {each.shown_as: each for each in declaration.inputs if not each.positional}
    typed: dict[str, list[str]] = {}
    arguments: list[str] = []
    rest = iter(words)
    for word in rest:
        flag, equals, value = word.partition("=")
        if word == "--":
            arguments += rest
        elif flag not in options:
            arguments.append(word)
        else:
            if not equals and not isinstance(options[flag].kind, Switch):
                value = next(rest, "")
            typed.setdefault(options[flag].name, []).append(value)
    placed, left = place_arguments(declaration, arguments)
    if left:
        raise Refusal(f"{declaration.name} takes no {shown(left[0])}.")
    return typed | placed


def read_call(
    words: Sequence[str], declarations: Mapping[str, Declaration]
) -> tuple[str, dict[str, Any]]:
    """The command and its keywords, from a line that the tool itself spelt or ships."""
    length = 2 if " ".join(words[:2]) in declarations else 1
    name = " ".join(words[:length])
    if name not in declarations:
        raise Refusal(f"{shown(name)} is not a command.")
    typed = _sorted_words(declarations[name], words[length:])
    args: dict[str, Any] = {}
    for each in declarations[name].inputs:
        if not (values := typed.get(each.name)):
            continue
        if isinstance(each.kind, Switch):
            args[each.name] = True
        else:
            args[each.name] = values if each.many else values[0]
    return name, args
