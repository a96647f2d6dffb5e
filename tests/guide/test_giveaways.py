"""The guide records nothing that gives a secret away until the game master has said yes."""

import pytest

from tracker import Campaign
from tracker.errors import Refusal


@pytest.fixture
def guide(company):
    company("ship add Shark --masts 2 --secret")
    with Campaign.open(company.path) as campaign:
        yield campaign.guide


def test_a_typed_command_asks_and_a_blank_answer_is_no(company, guide):
    task = guide.begin("board start", {"attacker": "Shark", "defender": "Rover"})
    (ask,) = task.questions
    assert ask.prompt == "This gives away Shark to the players. Record it"
    assert guide.answer(task.id, ask.key, "perhaps").refused
    with pytest.raises(Refusal, match="still do not know of Shark"):
        guide.answer(task.id, ask.key, "")
    assert company.json("status")["entries"] == 7
    assert guide.answer(task.id, ask.key, "y").recorded["entry"] == 8


def test_what_stays_secret_and_a_reveal_ask_nothing(guide):
    assert guide.begin("ship casualty", {"ship": "Shark", "masts": 1}).recorded
    assert guide.begin("reveal", {"entry": 7}).recorded


def test_a_player_cannot_agree_for_the_game_master(company, guide):
    task = guide.open("action start", {"ship": "Rover", "enemy": "Shark"})
    for ask, player in zip(task.questions, ("Red", "Blue", "Green"), strict=True):
        told = guide.answer(task.id, ask.key, "heroic", player=player)
    assert told.questions == ()
    (ask,) = guide.due()[0].questions
    with pytest.raises(Refusal):
        guide.answer(task.id, ask.key, "yes", player="Green")
    assert company.json("status")["entries"] == 7


def test_a_typed_command_that_drops_thrown_dice_warns(company, guide):
    company("board start Rover Galleon")
    guide.answer(guide.due()[0].id, "attacker", "66666")
    (warning,) = guide.begin("board call-off", {}).recorded["notes"]
    assert "This drops what has been entered" in warning
