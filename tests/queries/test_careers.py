import pytest

from tests.helpers import livres


def healed(gm):
    return [wound["healed"] for wound in gm.character("Kidd")["wounds"]]


def test_hit_points_go_below_zero_and_only_the_game_master_declares_a_death(company):
    company("character wound Kidd 14")
    assert (company.character("Kidd")["hp"], company.character("Kidd")["status"]) == (-4, "down")
    company.refuses("ship casualty Rover --crew Kidd", "tracker character die Kidd")
    company("character die Kidd")
    assert company.character("Kidd")["status"] == "dead"
    assert "Kidd" not in company.ship("Rover")["crew"]


def test_healing_closes_the_oldest_wound_first_and_healed_wounds_stay(company):
    company.play("character wound Kidd 3\ncharacter wound Kidd 4\ncharacter heal Kidd 2")
    assert healed(company) == [2, 0]
    company("rest 2")
    assert (healed(company), company.json("status")["date"]) == ([3, 1], "1668-04-14")
    company("session start --date 1670-01-01")
    assert healed(company) == [3, 1]
    company.play("rules set healing.per_day=5\nrest 1")
    assert (healed(company), company.character("Kidd")["hp"]) == ([3, 4], 10)


def test_captive_comes_before_down(company):
    company.play("character wound Kidd 10\ncharacter capture Kidd --by Galleon")
    assert company.character("Kidd")["status"] == "captive"


@pytest.mark.parametrize(
    ("line", "ended"),
    [
        *(
            (f"prisoner free Anne --how {how}", how)
            for how in ("released", "escaped", "rescued", "exchanged")
        ),
        ("character die Anne", "died"),
    ],
)
def test_ways_a_captivity_ends(company, line, ended):
    company.play(f"character capture Anne --by 'the Crown'\n{line}")
    assert [(c["by"], c["ended"]) for c in company.character("Anne")["captivities"]] == [
        ("the Crown", ended)
    ]
    assert company.json("prisoner list") == []


def test_our_people_pay_their_own_ransom_to_the_captor_and_cannot_overdraw(company):
    company.play("character capture Anne --by Galleon\nransom demand Anne 100")
    company("purse pay 60 --to Anne --reason savings")
    company.refuses("ransom pay Anne", "40 livres short")
    company("ransom pay Anne 55")
    assert (company.character("Anne")["purse"], company.character("Anne")["status"]) == (
        livres(5),
        "active",
    )
    assert company.ship("Galleon")["chest"] == livres(55)


def test_a_career_tells_service_fights_wounds_captivities_deeds_and_awards(flag):
    flag.play("""
        award bonus Anne 50
        character edit Anne --rank boatswain
        character wound Anne 3 --location left-arm --cause "a duel"
        board start Rover Galleon
        character capture Anne --by Galleon
        ransom pay Anne 20
    """)
    career = flag.says("character show Anne")
    for line in (
        "Joined Rover as sailor",
        "Made boatswain in Rover",
        "Boarded Galleon",
        "Victory against Galleon, heroic; take the flag, won",
        "3 damage to the left arm, a duel (3 unhealed)",
        "Was held by Galleon, ransomed for 20 livres",
        "Bonus of 50 livres: took the enemy's flag",
    ):
        assert line in career


def test_a_long_career_shows_its_latest_unless_asked_for_all(company):
    company.play("character wound Anne 1\n" * 9)
    assert "Wounds (the last 6 of 9)" in company("character show Anne")
    assert company("character show Anne --all").count("1 damage") == 9
    assert len(company.character("Anne")["wounds"]) == 9


def test_edits_and_moves(company):
    company.play("""
        crew add Rover Oarsman
        crew move Rover Oarsman --to Galleon
        ship casualty Galleon --masts 2
        ship repair Galleon
        ship edit Galleon --name Fortune --masts 4 --faction none
        character edit Anne --name "Anne Brisk" --ship Fortune --hp 12
    """)
    ship = company.ship("Fortune")
    assert (ship["masts"], ship["max_masts"], ship["faction"]) == (3, 4, None)
    assert ship["crew"] == ["Oarsman", "Anne Brisk"]
    assert "Galleon is renamed Fortune" in company("log")
    company.refuses("ship repair Fortune --masts 2", "has lost 1 mast")
