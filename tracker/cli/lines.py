"""Reading what no shell has read: a line in `play`, a script or a list of edits."""

import re

from tracker.services.lines import split

_NOTE = re.compile(
    r"(?:tracker +)?note(?P<before> +--secret)?\s+(?P<text>.*?)(?P<after>\s--secret)?", re.S
)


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
