"""Arguments and flags that several commands take. A metavar also says what completes it."""

import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

from tracker.cli.terminal import campaign_path
from tracker.errors import TrackerError
from tracker.text import words

_FROM_CAMPAIGN = {
    "SHIP": ("ship",),
    "TARGET": ("ship",),
    "ATTACKER": ("ship",),
    "DEFENDER": ("ship",),
    "N|SHIP": ("ship",),
    "CHARACTER": ("character",),
    "WHO": ("character", "ship"),
    "RANK": ("rank",),
    "DUTY": ("duty",),
    "LOCATION": ("location",),
    "KEY=VALUE...": ("rule",),
}
_ABILITIES = "extra-die extra-die-per-crew extra-die-vs: no-enemy-bonus kill-all-crew"
_FIXED = {"ABILITY": _ABILITIES.split(), "OUTCOME": ["victory", "draw", "defeat"]}


def vocabulary(metavar: str, names: Callable[[], dict[str, list[str]]]) -> list[str]:
    if metavar in _FROM_CAMPAIGN:
        known = names()
        return [name for kind in _FROM_CAMPAIGN[metavar] for name in known.get(kind, ())]
    return _FIXED.get(metavar) or [word for word in metavar.split("|") if word.islower()]


def names_in(path: str) -> dict[str, list[str]]:
    from tracker.campaign import Campaign

    try:
        with Campaign.open(path) as campaign:
            return dict(campaign.ask("names"))
    except TrackerError:
        return {}


def _completion(metavar: str) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        path = campaign_path(ctx.params.get("campaign") or ctx.find_root().params.get("campaign"))
        # Names match whatever their spacing, so one with hyphens needs no quoting.
        offers = (
            word if re.fullmatch("[a-z0-9_.:-]+", word) else "-".join(words(word))
            for word in vocabulary(metavar, lambda: names_in(path))
        )
        typed = incomplete.lower()
        return [incomplete + offer[len(typed) :] for offer in offers if offer.startswith(typed)]

    return complete


def argument(metavar: str, help: str = "") -> Any:
    return typer.Argument(
        metavar=metavar, help=help, autocompletion=_completion(metavar), show_default=False
    )


def option(metavar: str, help: str, *flags: str) -> Any:
    return typer.Option(
        *flags, metavar=metavar, help=help, autocompletion=_completion(metavar), show_default=False
    )


def switch(flag: str, help: str) -> Any:
    return typer.Option(flag, help=help)


Ship = Annotated[str, argument("SHIP", "Her name, or enough of it.")]
Character = Annotated[str, argument("CHARACTER", "Their name, or enough of it.")]
Amount = Annotated[str, argument("AMOUNT", "Like 120, 1,200 or 120/5/6.")]
Entry = Annotated[str, argument("N", "An entry's number.")]
NewFile = Annotated[str, argument("FILE", "The new file.")]
Abilities = Annotated[
    list[str] | None,
    option(
        "ABILITY", f"Repeat for several: {', '.join(_FIXED['ABILITY']).replace(':', ':FACTION')}."
    ),
]
Seed = Annotated[int | None, option("N", "Makes the program's dice repeatable.")]
Reason = Annotated[str, option("TEXT", "Why; it is kept in the log.")]
MaybeReason = Annotated[str | None, option("TEXT", "Why; it is kept in the log.")]
Cause = Annotated[str | None, option("TEXT", "What did it.")]
Location = Annotated[str | None, option("LOCATION", "Such as head, chest or left-arm.")]
Date = Annotated[str | None, option("DATE", "The date in the game, like 1668-04-12.")]
Source = Annotated[str | None, option("WHO", "Who pays: a character, a ship or outside.", "--from")]
Payee = Annotated[str | None, option("WHO", "Who is paid: a character, a ship or outside.")]
Ransom = Annotated[str | None, option("AMOUNT", "The ransom demanded.", "--ransom")]
Card = Annotated[str | None, option("TITLE", "Take it from this card in the card list.")]
CardSet = Annotated[str | None, option("TEXT", "The card's set, when several fit.", "--set")]
Cards = Annotated[str | None, option("FILE", "The card list. Default: TRACKER_CARDS.")]
Output = Annotated[str | None, option("FILE", "Write it here, not to the screen.")]
All = Annotated[bool, switch("--all", "The whole history, not only the latest.")]
DryRun = Annotated[bool, switch("--dry-run", "Show what it would do, and write nothing.")]
