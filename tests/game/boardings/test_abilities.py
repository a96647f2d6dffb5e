"""The abilities that change a ram, a pin or what a round costs."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

import pytest

from tracker import Campaign


def duel(gm, ours="", theirs=""):
    """Tern has 1 mast. Hulk has 2, an Oarsman and a Cook."""
    gm(f"ship add Tern --masts 1 {ours}")
    gm(f"ship add Hulk --masts 2 --crew Oarsman --crew Cook {theirs}")


def hulk(gm):
    ship = gm.ship("Hulk")
    return ship["masts"], ship["crew"]


@pytest.mark.parametrize(("theirs", "dice"), [("", 1), ("--ability sea-monster", 2)])
def test_a_bonus_can_be_against_a_kind_of_ship(gm, theirs, dice):
    duel(gm, "--ability 'extra-die-vs:Sea Monster'", theirs)
    assert gm.json("odds board Tern Hulk")["dice"]["attacker"] == dice


@pytest.mark.parametrize(
    ("ours", "theirs", "masts", "tern_pinned", "hulk_pinned"),
    [
        (None, None, 1, "Hulk", None),
        (None, "ram-proof", 2, "Hulk", None),
        ("never-pinned", None, 1, None, None),
        (None, "never-pinned", 1, "Hulk", None),
        ("submarine", None, 1, None, None),
        (None, "submarine", 2, None, None),
        ("sea-monster", None, 1, None, "Tern"),
        (None, "sea-monster", 1, "Hulk", None),
        ("sea-monster", "sea-monster", 1, None, None),
        ("sea-monster", "never-pinned", 1, None, None),
        ("sea-monster", "submarine", 2, None, None),
        ("ram-takes-mast", None, 0, None, None),
        ("ram-takes-mast", "ram-proof", 2, "Hulk", None),
    ],
)
def test_who_is_harmed_and_pinned_by_a_ram(gm, ours, theirs, masts, tern_pinned, hulk_pinned):
    duel(gm, f"--ability {ours or 'none'}", f"--ability {theirs or 'none'}")
    gm("ship ram Tern Hulk --masts 1")
    tern, rammed = gm.json("ship list")
    assert (rammed["masts"], tern["pinned_to"]) == (masts, tern_pinned)
    assert rammed["pinned_to"] == hulk_pinned


def test_a_sea_monster_holds_her_prey_until_she_moves(gm):
    duel(gm, "--ability sea-monster")
    gm("ship ram Tern Hulk")
    gm.refuses("ship move Hulk", "pinned to Tern by a ram")
    gm.play("ship move Tern\nship move Hulk")


def test_a_ram_kills_once_as_the_rammer_is_pinned(gm):
    duel(gm, "--ability ram-kills-crew")
    gm("ship ram Tern Hulk --no-pin")
    assert hulk(gm) == (2, ["Oarsman", "Cook"])
    assert "(ram-kills-crew†)" in gm.says("ship ram Tern Hulk")
    gm("ship ram Tern Hulk")
    assert hulk(gm) == (2, ["Oarsman"])


def test_the_table_can_say_whom_the_ram_kills(gm):
    duel(gm, "--ability ram-kills-crew")
    gm.refuses("ship ram Tern Hulk --crew Oars --no-pin", "ship casualty Hulk --crew Oarsman")
    gm("ship ram Tern Hulk --crew Oars")
    assert hulk(gm) == (2, ["Cook"])
    assert "--crew Oarsman" in gm.json("show 4")["command"]


def test_a_ram_kills_no_players_character_and_no_protected_crew(gm):
    duel(gm, "--ability ram-kills-crew", "--ability crew-protected")
    gm.refuses("ship ram Tern Hulk --crew Cook", "cannot be killed")
    assert "crew cannot be eliminated" in gm.says("ship ram Tern Hulk")
    assert hulk(gm) == (2, ["Oarsman", "Cook"])
    gm.play("ship add Yawl --masts 1\ncharacter add Anne --ship Yawl --player Bo\nship move Hulk")
    assert "for you to wound" in gm.says("ship ram Tern Yawl")
    assert gm.character("Anne")["status"] == "active"


def test_a_win_takes_a_mast_besides_the_usual_loss(gm):
    duel(gm, "--ability win-takes-mast")
    assert "win-takes-mast†" in gm("board start Tern Hulk")
    assert "(win-takes-mast†)" in gm.says("board roll --attacker 6 --defender 1111")
    assert hulk(gm) == (1, ["Oarsman"])
    gm("board roll --attacker 6 --defender 11 --lose mast")
    assert hulk(gm) == (0, ["Oarsman"])
    assert "Cook and a further mast" in gm.says("board show")


def test_protected_crew_are_taken_only_with_their_ship(gm):
    duel(gm, "--ability kill-all-crew", "--ability crew-protected")
    gm("board start Tern Hulk")
    gm.refuses("board roll --attacker 6 --defender 1111 --lose Cook", "She can lose: mast.")
    gm.play("board roll --attacker 6 --defender 1111\nboard roll --attacker 6 --defender 111")
    assert hulk(gm) == (0, ["Oarsman", "Cook"])
    assert "strikes her colours†" in gm.says("board roll --attacker 6 --defender 11")
    assert gm.ship("Hulk")["captured_by"] == "Tern"
    assert gm.json("board show")["result"] == "attacker-won"
    assert "Hulk, her colours" in gm("board show")


def test_one_protected_piece_outlives_a_sweep(gm):
    duel(gm, "--ability kill-all-crew")
    gm.play("crew add Hulk Parrot --ability protected\nboard start Tern Hulk")
    gm("board roll --attacker 6 --defender 11111")
    assert hulk(gm) == (2, ["Parrot"])
    assert "keeps Parrot from being eliminated" in gm.says("ship casualty Hulk --crew Parrot")


def test_a_group_can_adopt_a_stand_in_or_switch_it_off(gm):
    duel(gm, "--ability win-takes-mast --ability ram-kills-crew", "--ability crew-protected")
    assert "boarding.ram_casualties = true †" in gm("rules show")
    gm("rules set boarding.protected_crew=false boarding.ram_casualties=true")
    assert "boarding.ram_casualties = true\n" in gm("rules show")
    assert "(ram-kills-crew)" in gm.says("ship ram Tern Hulk")
    gm.play("rules set boarding.win_takes_mast=false\nboard start Tern Hulk")
    gm("board roll --attacker 6 --defender 111")
    assert hulk(gm) == (2, [])


def test_a_turtle_ship_is_boarded_only_once_her_shell_is_gone(gm):
    duel(gm, theirs="--ability turtle-ship")
    gm.refuses("board start Tern Hulk", "shell panel", "board start Tern Hulk --shell-gone")
    assert "shell panel" in gm.says("odds board Tern Hulk")
    gm.play("board start Hulk Tern\nboard call-off\nboard start Tern Hulk --shell-gone")


def test_the_odds_say_when_they_leave_hands_out(gm):
    duel(gm)
    assert "Hands" not in gm("odds board Tern Hulk")
    before = gm.json("odds board Tern Hulk")
    gm("ship edit Hulk --hands 120")
    assert "leave out Hulk's 120 hands" in gm.says("odds board Tern Hulk")
    after = gm.json("odds board Tern Hulk")
    assert (after["hands"], after["capture"]) == (
        {"attacker": 0, "defender": 120},
        before["capture"],
    )


def chance_to_win_a_decided_round(ours, theirs):
    throws = defaultdict(int)
    for dice in product(range(6), repeat=ours + theirs):
        pairs = min(ours, theirs)
        a, b = (sorted(pool, reverse=True)[:pairs] for pool in (dice[:ours], dice[ours:]))
        throws[(a > b) - (a < b)] += 1
    return Fraction(throws[1], throws[1] + throws[-1])


def chance_as_played(campaign):
    """Play both results of every round, and weigh them by counting throws."""
    fight = campaign.ask("board show")
    if not fight["dice"]:
        return int(fight["result"] == "attacker-won")
    ours, theirs = fight["dice"].values()
    win, total = chance_to_win_a_decided_round(ours, theirs), 0
    for chance, high, low in ((win, 6, 1), (1 - win, 1, 6)):
        campaign.record("board roll", attacker=[high] * ours, defender=[low] * theirs)
        total += chance * chance_as_played(campaign)
        campaign.undo()
    return total


@pytest.mark.parametrize(
    ("ours", "theirs", "cook"),
    [
        ("win-takes-mast", "none", "none"),
        ("none", "win-takes-mast", "crew-protected"),
        ("kill-all-crew --ability win-takes-mast", "none", "protected"),
        ("win-takes-mast", "crew-protected", "none"),
    ],
)
def test_the_odds_are_those_of_the_rounds_as_played(gm, ours, theirs, cook):
    gm.play(f"""
        ship add Tern --masts 1 --crew Boy --ability {ours}
        ship add Hulk --masts 1 --crew Oarsman --ability {theirs}
        crew add Hulk Cook --ability {cook}
        board start Tern Hulk
    """)
    forecast = gm.json("odds board Tern Hulk")["capture"]["attacker"]
    with Campaign.open(gm.path) as campaign, campaign.batch():
        assert forecast == pytest.approx(float(chance_as_played(campaign)), abs=1e-12)


def test_equipment_lends_its_abilities_but_rolls_no_die(gm):
    duel(gm, "--equipment Lantern")
    gm("ship equip Tern Nets --ability extra-die --reminder 'They burn.'")
    assert (gm.ship("Tern")["dice"], gm.ship("Tern")["crew"]) == (2, [])
    assert "Reminder, Nets of Tern: They burn." in gm.says("ship ram Tern Hulk")
    gm.refuses("ship unequip Tern Anchor", "Lantern and Nets")
    gm("ship unequip Tern net")
    assert gm.ship("Tern")["dice"] == 1
    gm("ship refit Tern")
    assert [item["name"] for item in gm.ship("Tern")["equipment"]] == ["Lantern", "Nets"]


def test_a_reminder_leaves_with_its_bearer(gm):
    duel(gm, "--reminder 'Mind the reef.'")
    gm("crew add Hulk Witch --reminder 'She curses dice.'")
    shown = gm.says("board start Tern Hulk")
    assert "Reminder, Tern: Mind the reef. Reminder, Witch of Hulk: She curses dice." in shown
    gm.play("ship casualty Hulk --crew Witch\nship edit Tern --reminder none")
    assert "Reminder" not in gm("ship ram Tern Hulk")
