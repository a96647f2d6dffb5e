"""What Tab offers, at `play`'s prompt and in a shell."""

import re
from collections.abc import Callable, Sequence

from tracker.campaign import Campaign
from tracker.cli.calls import ARGUMENTS, CAMPAIGN, EVERYWHERE, Args
from tracker.cli.catalogue import commands_under
from tracker.cli.parsing import word_sorter
from tracker.cli.terminal import at_home, campaign_path
from tracker.engine.inputs import Input
from tracker.engine.kinds import several
from tracker.errors import TrackerError
from tracker.services.topics import TOPICS
from tracker.support.text import words as words_of

Names = Callable[[], dict[str, list[str]]]  # called only if needed, since it opens the campaign

_CURSOR = "\0"  # stands for the word being typed, to see which input Typer gives it to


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


def _values(inputs: Sequence[Input], arguments_typed: int, names: Names) -> list[str]:
    """For one option, or else for whichever of these arguments comes next."""
    if all(each.positional for each in inputs):
        inputs = _next_arguments(inputs, arguments_typed)
    found: list[str] = []
    for each in inputs:
        known = names() if each.kind.names else {}
        found += each.kind.choices
        found += (name for listed in each.kind.names for name in known.get(listed, ()))
    return found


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
    return _values(wanted or [each for each in inputs if each.positional], len(before), names)


def shell_offers(inputs: Sequence[Input], typed: Args, begun: str) -> list[str]:
    """The values that a shell can complete `begun` to, after what was `typed` before it."""
    path = campaign_path(at_home(typed[CAMPAIGN.name][-1]) if typed[CAMPAIGN.name] else None)
    # Names match whatever their spacing, so one with hyphens needs no quoting.
    spelt = (
        word if re.fullmatch("[a-z0-9_.:-]+", word) else "-".join(words_of(word))
        for word in _values(inputs, len(typed.get(ARGUMENTS) or ()), lambda: names_in(path))
    )
    start = begun.lower()
    return [begun + offer[len(start) :] for offer in spelt if offer.startswith(start)]
