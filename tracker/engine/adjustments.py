"""Numbers typed with a sign, such as `--hands +20`, which change a value instead of setting it.

The change is what is stored, so that a correction upstream works the new value out again.
"""

import re

from tracker.engine.commands import Args
from tracker.engine.kinds import Number
from tracker.errors import Refusal


class Adjustable(Number):
    """A front end must pass it on as text, or the sign would be lost."""

    def adjusted(self, whose: str, present: int, by: int, about: str) -> int:
        if not self.low <= present + by <= self.high:
            raise Refusal(
                f"{whose} would go from {present:,} to {present + by:,}, "
                f"and must be from {self.low:,} to {self.high:,}.",
                "A number with a sign is a change. To set the number, type it without one.",
                about=about,
            )
        return present + by


def take_changes(args: Args, *names: str) -> Args:
    """Pop the signed numbers from `args`. The change to `hands` is the field `hands_by`."""
    changes = {}
    for name in names:
        value = args.get(name)
        if isinstance(value, str) and re.fullmatch(r"[+-][0-9]{1,15}", value.strip()):
            changes[f"{name}_by"] = int(args.pop(name))
    return changes


def spell_changes(**changes: int | None) -> Args:
    return {name: f"{by:+}" for name, by in changes.items() if by is not None}
