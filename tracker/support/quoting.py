"""Quoting: a word for the shells of this system, and an item of a list in a spreadsheet's cell."""

import re
import shlex
import sys

WINDOWS = sys.platform == "win32"
_BLANKS = ("", "-", "--", "\u2013", "\u2014", "n/a", "none", "null")


def quote(word: str) -> str:
    """One word of a command, as this system's shells and `play` all read it."""
    if WINDOWS:
        return _quote_for_windows(word)
    if re.fullmatch(r"(?!=)[\w@%+=:,./-]+", word):  # zsh expands a leading equals sign
        return word
    return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'


def _double_quoted(text: str) -> str:
    """As a Windows program reads it: backslashes are special only before a quotation mark."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", text).replace('"', '""') + '"'


def _quote_for_windows(word: str) -> str:
    """For both cmd, which knows only double quotes, and PowerShell."""
    if re.fullmatch(r"--|--[\w-]+|\\*[\w.][\w+=:./\\-]*(?<!\\)", word):
        return word
    # Between quotes PowerShell still expands $name and cmd %name%, but not across a closing one.
    expands = re.search(r"\$\w|%.+%", word)
    powershell_only = re.search(r"[`\u201c-\u201e]|\$[$?^:({]", word)
    if expands and word[0].isalnum() and not powershell_only:
        return re.sub(r"\W+", lambda run: _double_quoted(run[0]), word)
    # No spelling of these suits both shells, so PowerShell's is given.
    return _double_quoted(re.sub(r"[`\u201c-\u201e]|\$(?=[\w$?^:({])", r"`\g<0>", word))


def is_blank(cell: str) -> bool:
    return len(cell) < 5 and cell.lower() in _BLANKS


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def quoted(text: str) -> str:
    """As an item that is read back as it is."""
    plain = re.sub(r"(?<=\w)\([A-Z0-9]*\)", "", text)  # such brackets hold no ability
    odd = re.search(r'[,;|()"]|^[0-9]+ ?[x\u00d7] |[x\u00d7] ?[0-9]+$|  |^\W+$', plain)
    return in_quotes(text) if odd or is_blank(text) else text
