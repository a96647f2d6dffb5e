"""Deeds, awards, prize money and purses."""

from typing import Annotated

from tracker.cli.frame import asks, records
from tracker.cli.options import (
    All,
    Amount,
    Character,
    DryRun,
    Entry,
    MaybeReason,
    Payee,
    Reason,
    Ship,
    Source,
    argument,
    option,
    switch,
)

Deed = Annotated[str | None, option("N", "Default, without --reason: their one pending deed.")]


@asks("awards.deeds", "deed list --pending")
def deed_list(
    pending: Annotated[bool, switch("--pending", "Only those not yet rewarded.")] = False,
) -> None:
    """List the deeds."""


@records("award share Anne", 'award share Anne --shares 1/2 --reason "first to sight the prize"')
def award_share(
    character: Character,
    shares: Annotated[str | None, option("N", "Like 1, 1/2 or 1.5. Default: 1.")] = None,
    deed: Deed = None,
    reason: MaybeReason = None,
) -> None:
    """Award an extra share, paid once, in their next division."""


@records("award bonus Anne 50")
def award_bonus(
    character: Character, amount: Amount, deed: Deed = None, reason: MaybeReason = None
) -> None:
    """Award a bonus, paid at once."""


@records('award revoke 21 --reason "drunk on watch"')
def award_revoke(
    award: Annotated[str, argument("N", "The award's number.")], reason: Reason
) -> None:
    """Take an award away, as part of the story. For a mistake, use void."""


@records(
    "prize divide Zephyr 1000 --charges 100 --dry-run",
    "prize divide Zephyr 2692/12/6 --cut owners=1/3 --wound-pay Anne=40",
)
def prize_divide(
    ship: Ship,
    amount: Amount,
    charges: Annotated[
        list[str] | None, option("AMOUNT", "Taken off first. Several add up.")
    ] = None,
    cut: Annotated[
        list[str] | None,
        option("LABEL=FRACTION", "Of the gross less charges. A whole name is paid it."),
    ] = None,
    wound_pay: Annotated[list[str] | None, option("NAME=AMOUNT", "Paid before the shares.")] = None,
    include: Annotated[
        list[str] | None, option("CHARACTER", "Shares though not of her crew.")
    ] = None,
    exclude: Annotated[list[str] | None, option("CHARACTER", "Takes no share.")] = None,
    hands: Annotated[int | None, option("N", "Hands who share. Default: all hers.")] = None,
    from_: Source = None,
    leave_pending: Annotated[
        bool, switch("--leave-pending", "Though a deed awaits its award.")
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Divide prize money among a ship's company."""


@asks("money.division", "prize show 25")
def prize_show(
    division: Annotated[str | None, argument("N", "Default: the latest.")] = None,
) -> None:
    """A division, line by line."""


@asks("money.divisions", "prize list")
def prize_list() -> None:
    """List the divisions."""


@records(
    'purse pay 20 --from Anne --reason "a new cutlass"',
    'purse pay 500 --to Zephyr --reason "cargo sold"',
)
def purse_pay(amount: Amount, reason: Reason, from_: Source = None, to: Payee = None) -> None:
    """Move money. A side left out is the outside world."""


@asks("money.purse", "purse show Anne", "purse show Zephyr --all", recent=40)
def purse_show(
    who: Annotated[str, argument("WHO", "A character or a ship.")], all: All = False
) -> None:
    """A statement with a running balance."""


@asks("awards.audit", "audit", "audit Anne")
def audit(
    character: Annotated[str | None, argument("CHARACTER", "Default: everyone.")] = None,
) -> None:
    """Who earned which extra shares and bonuses, for what, and whether paid."""


@asks("entries.why", "why 21")
def why(entry: Entry) -> None:
    """The chain of entries behind an award, wound, ransom or division."""
