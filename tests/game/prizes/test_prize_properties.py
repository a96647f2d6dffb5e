"""What holds of a prize under any articles, and whatever else happens meanwhile."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from tests.moves import any_move
from tracker import Campaign, Refusal

RANKS = ["captain", "boatswain", "first-mate", "admiral", "sailor"]
ROBERTS = {"captain": 2, "admiral": 2, "boatswain": Fraction(3, 2), "first-mate": Fraction(5, 4)}


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "any.db", "Any", currency="gold") as campaign, campaign.batch():
        campaign.record("ship add", name="Rover", masts=3, hands=7)
        for rank in RANKS:
            campaign.record("character add", name=f"A {rank}", ship="Rover", rank=rank)
        yield campaign


def any_articles(dice):
    steps = [
        f'name = "step {number}", {dice.choice(["take", "take", "amount"])}'
        for number in range(dice.randint(0, 4))
    ]
    steps = [
        step
        + (f' = "1/{dice.randint(2, 11)}"' if "take" in step else f' = "{dice.randint(0, 90)}"')
        + dice.choice(["", ', to = "the Crown"', ', to = "A sailor"'])
        for step in steps
    ]
    if dice.random() < 0.5:
        steps.insert(dice.randint(0, len(steps)), 'name = "wounds", wounds = true')
    ranks = dice.sample([*RANKS, "sailmaster", "quartermaster"], dice.randint(0, 5))
    weights = [dice.randint(1, 9) for _ in range(len(ranks) + 1)]
    parts = [f'part = "{weight}/{sum(weights)}"' for weight in weights]
    classes = [f"rest = {{ {parts.pop()}, rest = true }}"]
    for index, (rank, part) in enumerate(zip(ranks, parts, strict=True)):
        otherwise = dice.choice(["rest", *ranks[:index]])
        classes.append(f'{rank} = {{ {part}, ranks = ["{rank}"], else = "{otherwise}" }}')
    return [
        f"articles.step=[{', '.join(f'{{ {step} }}' for step in steps)}]",
        f"articles.class={{ {', '.join(classes) if ranks else ''} }}",
        f"articles.tariff.finger={dice.randint(0, 50)}",
    ]


def lines_of(division):
    return [
        division["charges"],
        *division["cuts"].values(),
        *(step["amount"] for step in division["steps"] if not step["wounds"]),
        *division["wound_pay"].values(),
        *(payout["amount"] for payout in division["payouts"]),
        *(division[group]["count"] * division[group]["each"] for group in ("hands", "pieces")),
        division["remainder"],
    ]


def test_the_lines_of_any_articles_add_up_to_the_gross(campaign):
    dice = Random(11)
    campaign.record("account add", name="the owners", ship="Rover", shares="7/3")
    for _ in range(120):
        who, gross = f"A {dice.choice(RANKS)}", dice.randint(50_000, 999_999)
        campaign.record("rules set", values=any_articles(dice))
        campaign.record("character maim", character=who, part="finger")
        campaign.record("award share", character=who, shares="2/3", reason="luck")
        campaign.record("character edit", character=who, shares=dice.choice(["none", "0", "5/7"]))
        hands, charges = dice.randint(0, 40), [f"dues={dice.randint(0, 99)}"]
        division = campaign.record(
            "prize divide", ship="Rover", amount=gross, hands=hands, charges=charges, cut=["x=1/7"]
        )
        assert sum(lines_of(division)) == gross
        assert min(lines_of(division)) >= 0
        # Each payout loses less than a coin to rounding, so no class's part has gone astray.
        assert division["remainder"] < len(division["payouts"]) + hands


def test_a_plain_division_pays_the_pot_by_shares_whatever_prizes_wait(campaign):
    dice, shares = Random(12), [ROBERTS.get(rank, 1) for rank in RANKS]
    for number in range(40):
        campaign.record("prize add", name=f"Town {number}", by="Rover", amount=number)
        gross, charges = dice.randint(100, 99_999), dice.randint(0, 99)
        division = campaign.record("prize divide", ship="Rover", amount=gross, charges=charges)
        expected = [(gross - charges) * each // (sum(shares) + 7) for each in shares]
        assert [payout["amount"] for payout in division["payouts"]] == expected


def musters(campaign):
    """By the entry that took each prize. A renaming changes no muster, so names are left out."""
    return {
        (prize["id"], index): (
            [(each["rank"], each["shares"]) for each in prize["company"]],
            [each["shares"] for each in prize["accounts"]],
            (prize["pieces"], prize["hands"]),
        )
        for index, prize in enumerate(campaign.ask("prize pending", all=True))
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_muster_stands_and_nothing_is_paid_twice(campaign, tmp_path, seed):
    dice, events = Random(seed), []
    campaign.record("rules set", values=["articles.tariff.eye=1", "articles.tariff.left-leg=1"])
    campaign.record("ship add", name="Galleon", masts=2)
    campaign.record("ship capture", ship="Galleon", by="Rover")
    campaign.record("character maim", character=f"A {RANKS[0]}", part="eye")
    campaign.record("award share", character=f"A {RANKS[0]}", reason="luck")
    events += campaign.record("prize add", name="Nassau", by="Rover", amount=900)["events"]
    events += campaign.record("prize divide", ship="Rover", prize="Nassau", amount=500)["events"]
    for _ in range(200):
        before, (command, args) = musters(campaign), any_move(dice, campaign, tmp_path)
        with suppress(Refusal):
            events += campaign.record(command, **args, seed=dice.getrandbits(32))["events"]
        after = musters(campaign)
        changed = [id for (id, index), muster in before.items() if after[id, index] != muster]
        may_change = [args["prize"]] if command in ("prize join", "prize forfeit") else []
        assert changed in ([], may_change)

    paid = Counter(extra["award"] for event in events for extra in event.get("extras", ()))
    paid += Counter(event["maiming"] for event in events if event["type"] == "maiming_paid")
    assert set(paid.values()) == {1}
    signs = {"chest_seized": 1, "prize_taken": 1, "ship_sold": 1, "goods_sold": 1}
    signs |= {"proceeds_divided": -1, "prize_closed": -1}
    of_prizes = [e for e in events if e["type"] == "chest_seized" or e.get("prize")]
    waiting = [prize["proceeds"] for prize in campaign.ask("prize pending", all=True)]
    assert sum(waiting) == sum(signs.get(e["type"], 0) * e.get("amount", 0) for e in of_prizes)
    assert min(waiting) >= 0
