"""Whatever a phone's keypad can put between dice is understood."""

import pytest

from tracker import Campaign
from tracker.errors import DiceOrTotal, Refusal
from tracker.rules.dice import parse_faces, parse_pair


@pytest.mark.parametrize("typed", ["65", "6.5", "6,5", "6-5", "6 5", "6. 5", "6.5.", "65."])
def test_two_dice(typed):
    assert parse_pair(typed).faces == (6, 5)


@pytest.mark.parametrize("typed", ["-5", ".5", ".", "6.0", "6.12"])
def test_what_is_no_roll_is_refused(typed):
    with pytest.raises(Refusal):
        parse_faces(typed)


def test_a_stray_point_does_not_settle_what_is_ambiguous():
    with pytest.raises(DiceOrTotal):
        parse_pair("11.")


def test_a_players_wound_from_a_keypad(company):
    company("action start Rover --party Anne:heroic:marines --outcome victory")
    with Campaign.open(company.path) as campaign:
        (task,) = campaign.guide.due()
        for key, typed in (("injury", "6.5"), ("damage", "3."), ("location", "14.")):
            assert not campaign.guide.answer(task.id, key, typed, player="Blue").refused
    assert company.json("action show")["party"][0]["injuries"][0]["dice"] == [6, 5]
