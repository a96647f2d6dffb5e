from pathlib import Path

import pytest


def test_stand_ins_are_marked_until_the_group_sets_them(gm):
    shown = gm("rules show")
    assert "action.attitude.heroic.injury = 3 †" in shown
    assert "action.rank.squadron-commander.injury = -3 †" in shown
    assert "action.rank.captain.injury = -3\n" in shown
    gm("rules set action.attitude.heroic.injury=3")
    assert "action.attitude.heroic.injury = 3\n" in gm("rules show")


def test_an_export_loads_back_without_passing_stand_ins_off_as_chosen(gm):
    before = gm.json("rules show")
    Path("house.toml").write_text(
        gm("rules export").replace("per_day = 1", "per_day = 2"),
        encoding="utf-8-sig",
        newline="\r\n",
    )
    assert gm.json("rules load house.toml")["events"][0]["values"] == {"healing.per_day": 2}
    gm("init Other --rules house.toml --campaign other.db")
    Path("house.toml").unlink()
    gm("rebuild")
    after = gm.json("rules show")
    assert set(before["stand_ins"]) - set(after["stand_ins"]) == {"healing.per_day"}
    assert gm.json("rules show --campaign other.db") == after


def test_a_group_can_add_ranks_and_duties_and_move_a_tables_rows(gm):
    gm.play("""
        rules set action.rank.cook.injury=-2 articles.shares.cook=1.5 action.duty.galley.event=4
        rules set action.table.victory.sailor=6
        ship add Rover --masts 1
        character add Silver --ship Rover --rank Cook --duty galley --player Red
        action start Rover --outcome victory
        action injury Silver --total 9
        action event Silver --total 2
    """)
    part = gm.json("action show")["party"][0]
    assert (part["injuries"][0]["total"], part["event"]["total"], part["event"]["kind"]) == (
        7,
        6,
        "sailor",
    )
    assert gm.json("prize divide Rover 10")["total_shares"] == "3/2"


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("boarding.leftover_dic=win", "Did you mean boarding.leftover_dice"),
        ("boarding.leftover_dice=lose", "tie, win"),
        ("healing.per_day=fast", "whole number"),
        ("healing.per_day", "no equals sign"),
        ("action.table.draw.marine=10", "both start at 10"),
        ("articles.shares.cook=1", "no rank"),
    ],
)
def test_a_bad_rule_is_refused_with_the_rest(gm, setting, cause):
    gm.refuses(f"rules set boarding.lock_ships=true {setting}", cause)


def test_a_line_that_is_not_toml_is_shown_with_its_cause(gm, tmp_path):
    for line, cause in (("per_day =\u00a02", "no-break"), ("a = “1”", "curly"), ("```", '"```"')):
        (tmp_path / "house.toml").write_text(f"[healing]\n{line}\n", "utf-8")
        gm.refuses("rules load house.toml", "line 2", cause)
