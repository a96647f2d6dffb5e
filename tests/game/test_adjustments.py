"""A number with a sign changes a value; one without sets it."""

import pytest

from tracker import Campaign


@pytest.mark.parametrize(
    ("flag", "field", "value"),
    [
        ("--hands +20", "hands", 120),
        ("--hands -20", "hands", 80),
        ("--hands=-100", "hands", 0),
        ("--hands 20", "hands", 20),
        ("--masts +1", "masts", 2),
        ("--masts -1", "masts", 0),
    ],
)
def test_a_ships_numbers(gm, flag, field, value):
    gm.play(f"ship add R --masts 2 --hands 100\nship casualty R --masts 1\nship edit R {flag}")
    assert gm.ship("R")[field] == value


def test_full_hit_points(company):
    company.play("character wound Anne 5\ncharacter edit Anne --hp +2")
    assert company.character("Anne")["hp"] == 27


@pytest.mark.parametrize(
    ("line", "cause", "status"),
    [
        ("ship edit Rover --hands -13", "from 12 to -1", 1),
        ("ship edit Rover --hands +4989", "from 12 to 5,001", 1),
        ("ship edit Rover --masts +19", "from 2 to 21", 1),
        ("character edit Anne --hp -30", "from 30 to 0", 1),
        ("ship edit Rover --hands many", "not a whole number", 2),
        ("character edit Anne --hp +", "not a whole number", 2),
    ],
)
def test_a_change_that_cannot_be(company, line, cause, status):
    company.refuses(line, cause, status=status)


def test_a_change_follows_a_correction_before_it(company):
    with Campaign.open(company.path) as campaign:
        campaign.record("ship edit", ship="Rover", hands="-2", masts="+1")
    assert company.json("show 7")["command"] == "tracker ship edit Rover --hands=-2 --masts +1"
    company("amend 2 --reason x --recompute -- ship add Rover --masts 4 --hands 50")
    assert (company.ship("Rover")["hands"], company.ship("Rover")["masts"]) == (48, 5)
