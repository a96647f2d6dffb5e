"""Numbers typed with a sign, such as `--hands +20`, which change a value instead of setting it."""

import re

from tracker.domain.command import Args
from tracker.errors import Refusal


def take_changes(args: Args, *names: str) -> Args:
    """Take the signed numbers out of `args`. The change to `hands` is the field `hands_by`."""
    changes = {}
    for name in names:
        value = args.get(name)
        if isinstance(value, str) and re.fullmatch(r"[+-][0-9]{1,15}", value.strip()):
            changes[f"{name}_by"] = int(args.pop(name))
    return changes


def spell_changes(**changes: int | None) -> Args:
    return {name: f"{by:+}" for name, by in changes.items() if by is not None}


def adjusted(what: str, present: int, by: int, low: int, high: int) -> int:
    if not low <= present + by <= high:
        raise Refusal(
            f"{what} would go from {present:,} to {present + by:,}, "
            f"and must be from {low:,} to {high:,}.",
            "A number with a sign is a change. To set the number, type it without one.",
        )
    return present + by
