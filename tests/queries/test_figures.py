"""Figures that depend on where in the story something happened."""

from pathlib import Path

from tests.helpers import livres


def test_debts_are_listed_and_collected_in_story_order(gm):
    gm.play("""
        ship add Wolf --masts 2
        character add Ada --ship Wolf
        account add Bank
        debt add Ada Bank 50 --reason second
        insert 5 --reason r -- debt add Ada Bank 50 --reason first
    """)
    assert [debt["reason"] for debt in gm.character("Ada")["debts"]] == ["first", "second"]
    gm("prize divide Wolf 50 --collect")
    assert [debt["reason"] for debt in gm.json("debt list")] == ["second"]
    assert gm.json("verify")["misrecorded"] == []


def test_a_ships_boardings_are_listed_in_story_order(company):
    company.play("""
        note dawn
        board start Rover Galleon
        board call-off
        insert 7 --reason r -- ship add Wasp --masts 1
    """)
    Path("edits.txt").write_text("insert 7 -- board start Wasp Rover\ninsert 7 -- board call-off")
    company("correct edits.txt --reason r")
    assert [fight["id"] for fight in company.ship("Rover")["boardings"]] == ["11.1", 8]


def test_a_nights_gold_goes_to_the_fleet_that_held_the_chest(gm):
    gm.play("""
        ship add Wolf --masts 2 --fleet Red
        ship add Rosa --masts 2 --fleet Blue
        purse pay 200 --to Rosa --reason freight
        session start
        ship capture Rosa --by Wolf
        session start
        ship refit Rosa
        purse pay 30 --to Rosa --reason freight
        ship capture Rosa --by Wolf
        purse pay 4 --to Rosa --reason freight
        insert 10 --reason r --recompute -- purse pay 7 --to Rosa --reason freight
    """)

    def gold(session):
        fleets = gm.json(f"standings --session {session}")["fleets"]
        return {fleet["name"]: fleet["gold"] for fleet in fleets}

    assert gold(1) == {"Red": livres(200), "Blue": -livres(200)}
    assert gold(2) == {"Red": livres(30 + 7 + 4), "Blue": 0}


def test_a_diff_tells_a_capture_and_omits_a_debt_that_came_and_went(company):
    company.play("""
        debt add Anne Kidd 5 --reason rum
        debt forgive 7
        ship capture Galleon --by Rover
    """)
    assert "Galleon faction Spanish -> Pirate captured by Rover" in company.says("diff 6")
    assert "debt" not in company("diff 6")
    assert "no longer captured by Rover" in company("diff 9 6")
    assert "enters the books with 5 livres" in company("diff 6 7")


def test_an_heirs_career_has_the_purse_and_the_late_shares(company):
    company.play("""
        character edit Anne --heir Kidd
        purse pay 40 --to Anne --reason found
        prize add Tortuga --by Rover --amount 90
        character die Anne
        prize divide Rover --prize Tortuga --exclude Kidd --exclude Gunn --hands 0
    """)
    assert [step["description"] for step in company.character("Kidd")["service"][1:]] == [
        "Inherited 40 livres from Anne",
        "Inherited 90 livres from Anne",
    ]


def test_kill_all_crew_is_a_stand_in_until_the_group_sets_it(gm):
    assert "boarding.kill_all_crew" in gm.json("rules show")["stand_ins"]
    gm("rules set boarding.kill_all_crew=true")
    assert "boarding.kill_all_crew" not in gm.json("rules show")["stand_ins"]
