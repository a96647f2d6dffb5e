"""Each flow, from its first question to its entry, with no terminal."""

import subprocess
import sys

import pytest

from tests.helpers import livres
from tracker import Campaign, Refusal


def keys(progress):
    return [ask.key for ask in progress.questions]


def test_a_round_takes_its_pools_in_either_order_and_then_the_losers_choice(zephyr, seat):
    zephyr("board start Zephyr leon")
    (task,) = seat.due()
    assert [(ask.key, ask.wants, ask.dice, ask.blank) for ask in task.questions] == [
        ("attacker", "dice", (4, 6), "rolls"),
        ("defender", "dice", (3, 6), "rolls"),
    ]
    short = seat.answer(task.id, "defender", "53")
    assert "the roll has 2 dice" in short.refused[0].message
    assert keys(seat.answer(task.id, "defender", "531")) == ["attacker"]
    (choice,) = seat.answer(task.id, "attacker", "4421").questions
    assert (choice.wants, choice.blank) == ("choice", "for Oarsman")
    assert set(choice.choices) == {"mast", "Oarsman", "Captain Jack Hawkins"}
    assert seat.answer(task.id, "lose", "").recorded["entry"] == 9
    assert zephyr.json("board show")["rounds"][0]["lost"] == ["Oarsman"]


def test_an_outcome_then_an_injury_with_its_follow_up_dice(company, seat):
    company("action start Rover --party Anne:heroic")
    assert seat.answers("").refused[0].message == "This question needs an answer."
    assert seat.answers("v").command == "action outcome"
    assert seat.answers("12").refused[0].hint == "Type both dice, like 6 5, or a total, like =11."
    (damage,) = seat.answers("=12").questions
    assert (damage.dice, damage.character) == ((1, 6), "person:4")
    assert seat.answers("4").questions[0].dice == (1, 20)
    seat.answers("head")
    (wound,) = company.character("Anne")["wounds"]
    assert (wound["damage"], wound["location"]) == (6, "head")


def test_a_result_asks_only_what_applies(company, seat):
    company.play("""
        rules set action.attitude.average.event=20 action.attitude.average.injury=-20
        action start Rover --party Anne --outcome draw
        action run
    """)
    asked = []
    for text in ("sub", "Diego", "90", ""):
        ask = seat.due()[0].questions[0]
        asked.append((ask.key, ask.wants))
        seat.answers(text)
    assert asked == [
        ("result", "choice"),
        ("foe", "text"),
        ("ransom", "amount"),
        ("damage", "number"),
    ]
    (prisoner,) = company.json("prisoner list")
    assert (prisoner["name"], prisoner["ransom"]) == ("Diego", livres(90))


@pytest.mark.parametrize(
    ("texts", "shares", "bonus"),
    [
        (["s"], "1", 0),
        (["share 1/2"], "1/2", 0),
        (["lots", "50"], "0", 50),
        (["bonus 50"], "0", 50),
        (["b", "50"], "0", 50),
    ],
)
def test_an_award(flag, seat, texts, shares, bonus):
    assert seat.answers(*texts).recorded["entry"] == 13
    anne = flag.character("Anne")
    assert (anne["extra_shares"], anne["bonuses"]) == (shares, livres(bonus))


def test_an_award_that_is_put_off_is_offered_again(flag, seat):
    later = seat.answers("")
    assert (later.questions, later.recorded) == ((), None)
    assert [keys(task) for task in seat.due()] == [["award"]]


def test_a_short_ransom_is_confirmed_and_nothing_is_written_meanwhile(company):
    company("character capture Anne --by Galleon --ransom 60")
    company("purse pay 70 --to Anne --reason savings")
    before = company.path.read_bytes()
    with Campaign.open(company.path) as campaign:
        task = campaign.guide.begin("ransom pay", {"character": "Anne", "amount": "20"})
        assert task.questions[0].prompt == "Let 20 livres settle the 60 livres demanded"
        with pytest.raises(Refusal, match="not paid"):
            campaign.guide.answer(task.id, "settle", "")
        assert company.path.read_bytes() == before
        campaign.guide.answer(task.id, "settle", "y")
    assert company.character("Anne")["purse"] == livres(50)


def test_a_half_typed_command_is_asked_for_the_rest_unless_it_is_wrong(zephyr):
    zephyr("board start Zephyr leon")
    with Campaign.open(zephyr.path) as campaign:
        with pytest.raises(Refusal, match="the roll has 2 dice"):
            campaign.guide.begin("board roll", {"defender": "53"})
        task = campaign.guide.begin("board roll", {"attacker": "1111", "lose": "mast"})
        assert keys(task) == ["defender"]
        campaign.guide.answer(task.id, "defender", "666")
    assert zephyr.ship("Zephyr")["masts"] == 0


def test_a_blank_answer_replaces_a_typed_loss_that_does_not_fit(company):
    company.play("crew add Galleon Cook\nboard start Rover Galleon")
    with Campaign.open(company.path) as campaign:
        args = {"attacker": "66666", "defender": "1111", "lose": "Anne"}
        task = campaign.guide.begin("board roll", args)
        assert task.questions[0].blank == "for Cook"
        campaign.guide.answer(task.id, "lose", "")
    assert company.json("board show")["rounds"][0]["lost"] == ["Cook"]


def test_the_guide_loads_no_storage_and_no_front_end():
    code = "import sys, tracker.guide.tasks, tracker.guide.progress, tracker.guide.autoplay;"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}print(*sys.modules)"], text=True
    )
    assert "tracker.guide.flows.rounds" in loaded.split()
    assert not {"tracker.store", "tracker.services", "tracker.cli"} & set(loaded.split())
