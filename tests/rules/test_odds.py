from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from tracker.rules.odds import round_counts


@pytest.mark.parametrize(
    ("sides", "leftover", "counts", "capture"),
    [
        ("1 1", "tie", (15, 6, 15), 0.5),
        ("1 1", "win", (15, 6, 15), 0.5),
        ("2 1", "tie", (125, 36, 55), 0.847222222),
        ("2 1", "win", (161, 0, 55), 0.872685185),
        ("3+1 3", "tie", (167927, 5556, 106453), 0.727575914),
        ("3+1 3", "win", (173483, 0, 106453), 0.746897530),
    ],
)
def test_the_values_in_the_rules_with_no_campaign(empty, sides, leftover, counts, capture):
    odds = empty.json(f"odds board {sides} --leftover-dice {leftover}")
    assert list(odds["round"].values()) == [str(Fraction(n, sum(counts))) for n in counts]
    assert odds["capture"] == pytest.approx(
        {"attacker": capture, "defender": 1 - capture}, abs=1e-9
    )
    assert not empty.path.exists()


@pytest.mark.parametrize(("ours", "theirs"), list(product(range(1, 7), repeat=2)))
def test_a_round_agrees_with_icepool(ours, theirs):
    peer = icepool.d6.pool(ours).leximax("cmp", icepool.d6.pool(theirs), extra="drop")
    chances = [Fraction(count, 6 ** (ours + theirs)) for count in round_counts(ours, theirs, "tie")]
    assert chances == [peer.probability(sign) for sign in (1, 0, -1)]


def test_ships_are_counted_with_the_campaigns_options(zephyr):
    assert zephyr.json("odds board Zephyr leon")["capture"]["attacker"] == pytest.approx(
        0.727575914
    )
    zephyr("rules set boarding.leftover_dice=win")
    assert zephyr.json("odds board Zephyr leon")["capture"]["attacker"] == pytest.approx(
        0.746897530
    )
    assert "Zephyr captures 74.7% " + "█" * 30 in zephyr.says("odds board Zephyr leon")


def test_kill_all_crew_and_the_likely_losses(gm):
    gm.play(
        "ship add Wasp --masts 1 --ability kill-all-crew\nship add Tern --masts 1 --crew A --crew B"
    )
    # One die beats the best of three in 225 throws and loses in 855; then it is one against one.
    first = 225 / (225 + 855)
    odds = gm.json("odds board Wasp Tern")
    assert odds["capture"]["attacker"] == pytest.approx(first / 2)
    assert odds["losses"]["defender"] == pytest.approx([1 - first, 0, first / 2, first / 2])


def test_action_odds_agree_with_icepool(company):
    two, d6 = 2 @ icepool.d6, icepool.d6
    rows = {8: 1, 9: 2, 11: 3, 12: 4, 14: 5, 15: 2 + d6, 17: 3 + d6, 18: 4 + d6, 20: 5 + d6}
    # Gunn has 10 hit points. Chief gunner -1, heroic +3 and defeat +3 to injury; +3 to the event.
    blow = (two + 5).map(lambda total: next((rows[n] for n in reversed(rows) if total >= n), 0))
    further = (two + 3).map(lambda total: 2 if total >= 15 else 1 if total == 14 else 0)

    def damage(rolls):
        taken = blow
        for _ in range(rolls):
            taken = taken.map(lambda so_far: so_far if so_far >= 10 else so_far + blow)
        return taken

    total = further.map(damage)
    heroic = company.json("odds action Gunn --outcome defeat")["attitudes"]["heroic"]
    assert Fraction(heroic["expected_damage"]) == total.mean()
    assert Fraction(heroic["down"]) == total.probability(">=", 10)
    assert Fraction(heroic["deed"]) == blow.probability("<", 10) * Fraction(3, 36)
    throws = Counter(sum(dice) for dice in product(range(1, 7), repeat=2))
    assert Fraction(heroic["events"]["surrounded"]) == Fraction(throws[10], 36)
    assert Fraction(heroic["injuries"]["none"]) == Fraction(throws[2], 36)
