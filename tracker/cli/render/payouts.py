"""Why someone got that much from a division, or nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.cli.output import Out
from tracker.presentation.suggestions import shell_line, suggest

if TYPE_CHECKING:
    from tracker.game.prizes.queries.payouts import ExplanationJson

_MOST_IN_FULL = 2


def _title(out: Out, payout: ExplanationJson) -> str:
    amount = out.money(payout["amount"]) if payout["paid_to"] else "no share"
    of_prize = f" of {payout['prize']}" if payout["prize"] else ""
    return f"{payout['name']}: {amount} in division {payout['division']}{of_prize}"


def reckoning(out: Out, payout: ExplanationJson) -> None:
    out.heading(_title(out, payout))
    for line in payout["lines"]:
        out.say(f"  {line}")


def everyones(out: Out, payouts: list[ExplanationJson]) -> None:
    """All the payouts of one division. What holds for each of them is said once."""
    paid = [payout["lines"] for payout in payouts if payout["paid_to"]]
    shared = [line for line in paid[0] if all(line in lines for lines in paid)] if paid[1:] else []
    out.heading("The reckoning")
    for line in shared:
        out.say(f"  {line}")
    for payout in payouts:
        out.say(" ".join(line for line in payout["lines"] if line not in shared), lead="  - ")


def latest(out: Out, payouts: list[ExplanationJson]) -> None:
    """One character's payouts, oldest first. Only the last are worked out."""
    if earlier := payouts[:-_MOST_IN_FULL]:
        out.heading("Earlier divisions")
        for payout in earlier:
            out.say(f"  {_title(out, payout)}")
        asking = suggest("why", earlier[-1]["division"], earlier[-1]["name"])
        out.say(f"  To work one out: {shell_line(asking, out.prefix)}", "quiet")
    for payout in payouts[-_MOST_IN_FULL:]:
        reckoning(out, payout)
