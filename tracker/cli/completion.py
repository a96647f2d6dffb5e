"""The values that Tab offers, in a shell and at `play`'s prompt."""

import re
from collections.abc import Callable, Sequence

from tracker.campaign import Campaign
from tracker.cli.calls import ARGUMENTS, CAMPAIGN, Args
from tracker.cli.terminal import at_home, campaign_path
from tracker.engine.inputs import Input
from tracker.errors import TrackerError
from tracker.support.text import words as words_of

Names = Callable[[], dict[str, list[str]]]  # called only if needed, since it opens the campaign


def names_in(path: str) -> dict[str, list[str]]:
    try:
        with Campaign.open(path) as campaign:
            return dict(campaign.ask("names"))
    except TrackerError:
        return {}


def _next_arguments(places: Sequence[Input], typed: int) -> list[Input]:
    """What the next positional word could be. An optional argument may be skipped."""
    if typed >= len(places):
        return [each for each in places[-1:] if each.many]
    here, *later = places[typed:]
    return [here] if here.required else [here, *(each for each in later if each.required)]


def values_for(inputs: Sequence[Input], arguments_typed: int, names: Names) -> list[str]:
    """For one option, or else for whichever of these arguments comes next."""
    if all(each.positional for each in inputs):
        inputs = _next_arguments(inputs, arguments_typed)
    found: list[str] = []
    for each in inputs:
        known = names() if each.kind.names else {}
        found += each.kind.choices
        found += (name for listed in each.kind.names for name in known.get(listed, ()))
    return found


def shell_offers(inputs: Sequence[Input], typed: Args, begun: str) -> list[str]:
    """The values that a shell can complete `begun` to, after what was `typed` before it."""
    path = campaign_path(at_home(typed[CAMPAIGN.name][-1]) if typed[CAMPAIGN.name] else None)
    # Names match whatever their spacing, so one with hyphens needs no quoting.
    spelt = (
        word if re.fullmatch("[a-z0-9_.:-]+", word) else "-".join(words_of(word))
        for word in values_for(inputs, len(typed.get(ARGUMENTS) or ()), lambda: names_in(path))
    )
    start = begun.lower()
    return [begun + offer[len(start) :] for offer in spelt if offer.startswith(start)]
