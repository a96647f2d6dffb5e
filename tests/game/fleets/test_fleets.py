"""Fleets, refitting for a new game, and standings."""

import pytest


@pytest.fixture
def taken(gm):
    gm.play("""
        session start
        ship add Zephyr --masts 2 --faction Pirate --fleet Red --crew Oarsman
        ship add Leon --masts 3 --faction Spanish --fleet Blue --crew Explorer
        ship add Tern --masts 1 --fleet Blue
        ship casualty Zephyr --masts 1 --crew Oarsman
        ship capture Leon --by Zephyr
        ship sink Tern
    """)
    return gm


def rig(gm, name):
    ship = gm.ship(name)
    return ship["masts"], ship["crew"], ship["faction"], ship["fleet"], ship["status"]


def fleets(gm, *more):
    rows = gm.json("standings", *more)["fleets"]
    return [(row["name"], row["ships"], row["taken"], row["lost"]) for row in rows]


def test_a_capture_moves_her_to_the_captors_fleet(taken):
    assert [ship["name"] for ship in taken.json("ship list --fleet red")] == ["Zephyr", "Leon"]
    assert fleets(taken) == [("Red", 2, 1, 0), ("Blue", 0, 0, 1)]


def test_a_refit_puts_every_ship_back_and_keeps_the_record(taken):
    taken.play("session start\nship refit --all")
    assert rig(taken, "Zephyr") == (2, ["Oarsman"], "Pirate", "Red", "afloat")
    assert rig(taken, "Leon") == (3, ["Explorer"], "Spanish", "Blue", "afloat")
    assert rig(taken, "Tern") == (1, [], None, "Blue", "afloat")
    assert fleets(taken) == [("Red", 1, 1, 0), ("Blue", 2, 0, 1)]
    assert [row[2:] for row in fleets(taken, "--session", "2")] == [(0, 0), (0, 0)]


def test_the_next_refit_goes_back_only_as_far_as_this_game(taken):
    taken.play("""
        ship refit Zephyr
        crew add Zephyr Cook
        ship casualty Zephyr --crew Cook
        ship refit Zephyr
    """)
    assert taken.ship("Zephyr")["crew"] == ["Oarsman", "Cook"]


def test_a_refit_in_mid_fight_or_of_nothing_is_refused(company):
    company.refuses("ship refit --all", "No ship has fought")
    company("board start Rover Galleon")
    company.refuses("ship refit Rover", "middle of a fight")
    company.refuses("ship refit Rover --all", "not both")


def test_people_see_ships_in_play_first_by_fleet(gm):
    gm.play("""
        ship add Wreck --masts 1 --fleet Red
        ship add Bee --masts 1 --fleet Blue
        ship add Rose --masts 1 --fleet Red
        ship add Brig --masts 1 --fleet Blue
        ship sink Wreck
    """)
    names = [line.split()[0] for line in gm("ship list").splitlines()[1:]]
    assert names == ["Bee", "Brig", "Rose", "Wreck"]


def test_a_list_leaves_out_all_but_the_latest_of_the_dead(gm):
    for number in range(15):
        gm.play(f"character add Dead{number}x\ncharacter die Dead{number}x")
    gm("character add Living")
    lines = gm("character list").splitlines()
    assert [line.split()[0] for line in lines[1:3]] == ["Living", "Dead5x"]
    assert "5 more" in lines[-1] and "--all" in lines[-1]
    assert "Dead0x" in gm("character list --all")
    assert len(gm.json("character list")) == 16
