"""Splitting what no shell has read into words: a line in `play`, a script or a list of edits."""

import re

from tracker.errors import Refusal
from tracker.support import quoting

_SPACE = " \t\r\n"
_WINDOWS_PATH = re.compile(r"(--[\w-]+=)?([A-Za-z]:|\\|\.\.?|~)\\")
_SINGLE_QUOTED = re.compile(r"'([^']*)'")
_DOUBLE_QUOTED = re.compile(r'"((?:\\\\|\\"|""|[^"])*+)"')
# Between double quotes, backslashes are special only before a quotation mark, as on Windows.
_ESCAPES = re.compile(
    r'(?P<doubled>(?:\\\\)++)(?=\\?"|\Z)|[\\"](?P<mark>")|`(?P<powershell>[`$\u201c-\u201e])|\\++'
)
_ESCAPED_BY_POSIX = re.compile(r"""\\([ '"()&$!;#])""")
_NOTE = re.compile(
    r"(?:tracker +)?note(?P<before> +--secret)?\s+(?P<text>.*?)(?P<after>\s--secret)?", re.S
)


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


def commands_in(typed: str) -> list[list[str]]:
    """The words of each command. A note takes all that follows it, just as it is."""
    note = _NOTE.fullmatch(typed) if "\n" in typed else None
    if not note:
        return [split(line) for line in typed.splitlines()]
    text = note["text"]
    if text.count('"') == 2 and text[0] == text[-1] == '"':
        text = text[1:-1]
    secret = ["--secret"] if note["before"] or note["after"] else []
    return [["note", *secret, "--", text]]
