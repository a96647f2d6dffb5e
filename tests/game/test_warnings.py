"""Likely slips are recorded, with a warning."""

import pytest


@pytest.mark.parametrize(
    ("theirs", "warned"), [("victory", True), ("draw", True), ("defeat", False)]
)
@pytest.mark.parametrize("first_has_ended", [False, True])
def test_the_two_sides_outcomes_must_agree(company, theirs, warned, first_has_ended):
    company("character add Diego --ship Galleon --player Gold")
    assert company.json("action start Rover --outcome victory --enemy Galleon")["notes"] == []
    if first_has_ended:
        company("action end --reason done")
    company("action start Galleon")
    notes = company.json(f"action outcome {theirs} --ship Galleon")["notes"]
    assert ["Rover, has a victory" in note for note in notes] == ([True] if warned else [])


def test_a_session_dated_before_the_last_is_recorded_with_a_warning(gm):
    for _ in range(2):
        assert gm.json("session start --date 1668-05-01")["notes"] == []
    assert "before the last date in the log, 1668-05-01" in gm.says(
        "session start --date 1668-04-30"
    )
    assert gm.json("status")["date"] == "1668-04-30"


@pytest.mark.parametrize("change", ["prize forfeit Rosa Ben --reason drunk", "prize join Rosa Fox"])
def test_a_muster_changed_after_a_division_warns_that_the_payouts_stand(rosa, change):
    rosa("ship add Fox --masts 1 --hands 1")
    assert rosa.json(change)["notes"] == []
    rosa("undo")
    division = rosa.json("prize divide Wolf --prize Rosa")["entry"]
    (warning,) = rosa.json(change)["notes"]
    assert f"Rosa was divided at #{division}, and what was paid stands" in warning
    assert rosa.character("Ben")["purse"] == 100  # 1,000 gold among 4 characters and 6 hands
