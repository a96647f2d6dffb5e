"""Why someone got that much from a division, or nothing."""

from tracker.game.prizes.queries.payouts import ExplanationJson
from tracker.presentation.columns import Writer
from tracker.presentation.suggestions import tip

_MOST_IN_FULL = 2


def _title(out: Writer, payout: ExplanationJson) -> str:
    amount = out.money(payout["amount"]) if payout["paid_to"] else "no share"
    of_prize = f" of {payout['prize']}" if payout["prize"] else ""
    return f"{payout['name']}: {amount} in division {payout['division']}{of_prize}"


def reckoning(out: Writer, payout: ExplanationJson) -> None:
    out.heading(_title(out, payout))
    for line in payout["lines"]:
        out.say(f"  {line}")


def everyones(out: Writer, payouts: list[ExplanationJson]) -> None:
    """All the payouts of one division. What holds for each of them is said once."""
    paid = [payout["lines"] for payout in payouts if payout["paid_to"]]
    shared = [line for line in paid[0] if all(line in lines for lines in paid)] if paid[1:] else []
    out.heading("The reckoning")
    for line in shared:
        out.say(f"  {line}")
    for payout in payouts:
        out.say(" ".join(line for line in payout["lines"] if line not in shared), lead="  - ")


def latest(out: Writer, payouts: list[ExplanationJson]) -> None:
    """One character's payouts, oldest first. Only the last are worked out."""
    if earlier := payouts[:-_MOST_IN_FULL]:
        out.heading("Earlier divisions")
        for payout in earlier:
            out.say(f"  {_title(out, payout)}")
        out.tip(tip("  To work one out", "why", earlier[-1]["division"], earlier[-1]["name"]))
    for payout in payouts[-_MOST_IN_FULL:]:
        reckoning(out, payout)
