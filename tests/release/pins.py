"""The new values that an allowance lets through, where it cannot work them out from the old.

tests/fixtures/pinned has a file for each frozen recording, and a line for each value.
`python -m tests.release.compare --pin` adds those that are missing, and changes none. Check each
added line against the rules.
"""

import json

from tests.helpers import FIXTURES
from tests.release.differences import differing


def pinned(allows):
    """Marks an allowance that says only where a difference is meant."""
    allows.pinned = True
    return allows


class Pins:
    """Of one recording. Only a frozen one has any, so another is judged by its allowances alone."""

    def __init__(self, recording, adding):
        name = f"{recording.parent.name}-{recording.name.removesuffix('.json.xz')}.jsonl"
        self.file, self.adding = FIXTURES / "pinned" / name, adding
        self.frozen = recording.resolve().is_relative_to(FIXTURES.resolve())
        lines = self.file.read_text("utf-8").splitlines() if self.file.exists() else ()
        self.values = {tuple(key): value for *key, value in map(json.loads, lines)}

    def hold(self, number, difference):
        """`number` counts the recording's calls, from 0."""
        key = number, difference.command, difference.path
        if self.frozen and self.adding and key not in self.values:
            self.values[key] = difference.got
            with self.file.open("a", encoding="utf-8") as file:
                print(json.dumps([*key, difference.got], ensure_ascii=False), file=file)
        if key not in self.values:
            return not self.frozen
        return not any(differing(self.values[key], difference.got))
