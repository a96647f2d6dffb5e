import pytest

from tests.helpers import livres


def duel(gm, attacker="", defender="", masts=(1, 1)):
    gm(f"ship add Wasp --masts {masts[0]} --faction Pirate {attacker}")
    gm(f"ship add Tern --masts {masts[1]} --faction Spanish {defender}")
    gm("board start Wasp Tern")


def last_round(gm):
    return gm.json("board show")["rounds"][-1]


def pools(gm):
    dice = gm.json("board show")["dice"]
    return dice["attacker"], dice["defender"]


def test_the_zephyr_example_gives_the_table_in_the_rules(captured):
    fight = captured.json("board show")
    assert [(r["attacker"], r["defender"], r["winner"], r["lost"]) for r in fight["rounds"]] == [
        ([6, 3, 1, 1], [4, 3, 3], "attacker", "mast"),
        ([4, 4, 2, 1], [5, 3], "defender", ["Oarsman"]),
        ([4, 2, 2], [4, 1], "attacker", "mast"),
        ([6, 4, 3], [5], "attacker", "mast"),
    ]
    assert (fight["id"], fight["result"]) == (8, "attacker-won")
    prize = captured.ship("El Leon")
    assert (prize["captured_by"], prize["faction"], prize["status"]) == (
        "Zephyr",
        "Pirate",
        "derelict",
    )
    assert captured.ship("Zephyr")["crew"] == ["Captain Jack Hawkins"]


def test_a_round_shows_both_pools_and_the_pair_that_decided_it(captured):
    assert captured("log --limit 2").startswith(
        "#11  Round 3: Zephyr wins, 2 against 1 on the second pair.\n"
        "       Zephyr   4 [2] 2  (typed)\n"
        "       El Leon  4 [1]    (typed)\n"
        "     El Leon loses a mast.\n"
    )


def test_a_tie_is_recorded_and_costs_nothing(gm):
    duel(gm, masts=(2, 1))
    assert "Leftover dice do not count†" in gm.says("board roll --attacker 41 --defender 4")
    assert (last_round(gm)["winner"], last_round(gm)["lost"], pools(gm)) == (None, None, (2, 1))


def test_leftover_dice_can_be_made_to_win(gm):
    gm("rules set boarding.leftover_dice=win")
    duel(gm, masts=(2, 3))
    assert "†" not in gm("board roll --attacker 44 --defender 441")
    assert last_round(gm)["winner"] == "defender"


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        ("--ability extra-die --ability extra-die", "", (3, 1)),
        ("--ability extra-die-per-crew --crew A --crew B", "", (5, 1)),
        ("--ability extra-die-vs:spanish", "--ability extra-die-vs:English", (2, 1)),
        ("--ability no-enemy-bonus", "--ability extra-die --crew A", (1, 2)),
        ("--ability extra-die", "--ability no-enemy-bonus", (2, 1)),
        ("--hands 300", "", (1, 1)),
    ],
)
def test_pools(gm, attacker, defender, expected):
    duel(gm, attacker, defender)
    assert pools(gm) == expected


def test_an_ability_leaves_with_its_bearer(gm):
    duel(gm)
    gm("crew add Wasp Bosun --ability extra-die")
    gm("board roll --attacker 111 --defender 6 --lose Bosun")
    assert pools(gm) == (1, 1)


def test_the_down_and_the_captive_roll_no_dice(company):
    company.play(
        "character wound Kidd 10\ncharacter capture Anne --by Spain\nboard start Rover Galleon"
    )
    assert pools(company) == (3, 3)


@pytest.mark.parametrize(("allowed", "lost"), [("true", ["A", "B"]), ("false", ["B"])])
def test_kill_all_crew(gm, allowed, lost):
    gm(f"rules set boarding.kill_all_crew={allowed}")
    duel(gm, "--ability kill-all-crew", "--crew A --crew B")
    gm("board roll --attacker 6 --defender 111")
    assert last_round(gm)["lost"] == lost


def test_kill_all_crew_takes_a_mast_when_nobody_is_aboard(gm):
    duel(gm, "--ability kill-all-crew", masts=(1, 2))
    gm("board roll --attacker 6 --defender 11")
    assert last_round(gm)["lost"] == "mast"


def test_the_order_of_default_losses(gm):
    duel(gm, defender="--crew First --crew Second", masts=(1, 2))
    gm.play("character add Plain --ship Tern\ncrew add Tern Gifted --ability no-enemy-bonus")
    for dice in range(6, 0, -1):
        gm(f"board roll --attacker 6 --defender {'1' * dice}")
    lost = [fought["lost"] for fought in gm.json("board show")["rounds"]]
    assert lost == [["Second"], ["First"], "mast", ["Plain"], "mast", ["Gifted"]]
    assert gm.character("Plain")["status"] == "dead"


def test_the_defender_can_capture_whatever_extra_dice_the_attacker_had(gm):
    duel(gm, "--ability extra-die")
    gm("board roll --attacker 11 --defender 2")
    assert gm.json("board show")["result"] == "defender-won"
    assert (gm.ship("Wasp")["captured_by"], gm.ship("Wasp")["faction"]) == ("Tern", "Spanish")


def test_a_players_character_is_put_out_of_the_fight_and_counts_again_after(gm):
    duel(gm)
    gm("character add Kidd --ship Wasp --player Red")
    gm("board roll --attacker 11 --defender 6 --lose Kidd")
    assert (pools(gm), gm.character("Kidd")["status"]) == ((1, 1), "active")
    gm("board call-off")
    assert (gm.json("board show")["result"], gm.ship("Wasp")["dice"]) == ("called-off", 2)


def test_what_a_capture_does_to_chest_crew_characters_and_prisoners(company):
    company.play("""
        crew add Rover Oarsman
        character add Cook --ship Rover
        character add Diego --ship Galleon
        character capture Diego --by Rover
        purse pay 70 --to Rover --reason loot
        ship capture Rover --by Galleon
    """)
    rover = company.ship("Rover")
    assert (rover["crew"], rover["hands"], rover["chest"], rover["faction"]) == (
        [],
        0,
        0,
        "Spanish",
    )
    assert company.ship("Galleon")["chest"] == livres(70)
    assert [(p["name"], p["by"]) for p in company.json("prisoner list")] == [("Cook", "Galleon")]
    assert company.character("Diego")["captivities"][0]["ended"] == "rescued"
    assert (company.character("Kidd")["ship"], company.character("Kidd")["status"]) == (
        None,
        "active",
    )


@pytest.mark.parametrize(
    "release",
    [
        "ship move Tern",
        "ship casualty Tern --masts 1",
        "ship sink Tern",
        "ship capture Tern --by Wasp",
    ],
)
def test_a_ram_pins_the_rammer_until_released(gm, release):
    duel(gm, defender="--crew A")
    gm("ship ram Wasp Tern")
    gm.refuses("board call-off", "pinned", "tracker ship move Tern")
    gm.play(f"{release}\nship move Wasp")
    assert gm.ship("Wasp")["pinned_to"] is None


def test_a_ram_need_not_pin(gm):
    duel(gm, masts=(1, 3))
    gm.play("ship ram Wasp Tern --masts 1 --no-pin\nboard call-off")
    assert gm.ship("Tern")["masts"] == 2


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("ship move Tern", "called-off"),
        ("ship move Wasp", "called-off"),
        ("ship sink Wasp", "called-off"),
        ("ship shoot Wasp Tern --hits 2", "called-off"),
        ("ship shoot Wasp Tern --hits 1", "attacker-won"),
        ("ship casualty Wasp --masts 1", "defender-won"),
    ],
)
def test_other_ways_a_boarding_ends(gm, line, result):
    duel(gm)
    gm(line)
    assert gm.json("board show")["result"] == result


def test_a_derelict_fights_on_while_anyone_is_aboard(gm):
    duel(gm, defender="--crew A")
    gm("board roll --attacker 6 --defender 11 --lose mast")
    assert (gm.ship("Tern")["status"], pools(gm)) == ("derelict", (1, 1))
    gm.refuses("board roll --attacker 6 --defender 1 --lose mast", "has no mast to give up")


def test_one_roll_per_turn(gm):
    gm("rules set boarding.one_roll_per_turn=true")
    duel(gm, masts=(5, 5))
    assert len(gm.json("board run")["entries"]) == 1
    gm.refuses("board roll", "tracker turn")
    gm.play("turn\nboard roll")


def test_locked_ships(gm):
    gm("rules set boarding.lock_ships=true")
    duel(gm)
    for line in ("ship move Tern", "ship shoot Tern Wasp", "ship shoot Wasp Tern"):
        gm.refuses(line, "lock_ships")
    gm("ship move Wasp")


def test_several_boardings_but_one_to_a_ship(gm):
    duel(gm, masts=(2, 2))
    gm.play("ship add Kite --masts 2\nship add Gull --masts 2")
    gm.refuses("board start Kite Tern", "still in boarding 4")
    gm("board start Kite Gull")
    gm.refuses("board roll", "Wasp or Kite")
    gm("board roll Gull")
    assert [len(fight["rounds"]) for fight in gm.json("board list")] == [0, 1]


def test_board_run_writes_an_entry_for_each_round_and_repeats_with_a_seed(gm):
    duel(gm, masts=(4, 4))
    first = gm.json("board run --seed 7")
    fight = gm.json("board show")
    assert fight["result"] != "open"
    assert first["entries"] == [fought["entry"] for fought in fight["rounds"]]
    gm(f"undo {len(first['entries'])}")
    assert gm.json("board run --seed 7")["events"] == first["events"]


def test_a_ship_whose_name_is_a_number(gm):
    gm.play("ship add 5 --masts 1\nship add Wasp --masts 1\nship add Tern --masts 1")
    assert "Odds for Wasp: 41.7%" in gm("board start Wasp Tern")  # which is boarding 5


def test_the_log_says_which_dice_were_typed(gm):
    duel(gm)
    fought = gm.json("board roll --attacker 3")["events"][0]
    assert (fought["attacker"]["typed"], fought["defender"]["typed"]) == (True, False)


def test_wrong_dice_are_refused_with_the_count_and_why(zephyr):
    zephyr("board start Zephyr leon")
    zephyr.refuses("board roll --attacker 631", "Zephyr rolls 4 dice (1 mast, 2 aboard, 1 extra)")
    zephyr.refuses("board roll --attacker 6,3,1,7", "no face")


def test_board_start_gives_the_odds_and_points_hands_to_an_action(zephyr):
    zephyr("ship edit leon --hands 200")
    said = zephyr.says("board start Zephyr leon")
    assert "72.8% to capture" in said
    assert "Hands roll no dice" in said
    assert "tracker action start Zephyr" in said
