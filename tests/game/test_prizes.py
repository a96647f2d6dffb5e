"""A prize's life, and the articles that she is divided under."""

from pathlib import Path

import pytest

from tests.helpers import livres

STEPS = """
[[articles.step]]
name = "the Crown's tenth"
take = "1/10"
to = "the Crown"

[[articles.step]]
name = "the owners' third"
take = "1/3"
to = "the owners"

[[articles.step]]
name = "the surgeon's chest"
amount = "200"

[[articles.step]]
name = "wounds"
wounds = true

[articles.tariff]
right-arm = "600"
"""


def payouts(division):
    return {payout["name"]: payout["amount"] for payout in division["payouts"]}


def test_steps_are_taken_in_order_from_what_is_left(gm):
    Path("articles.toml").write_text(STEPS)
    gm.play("""
        rules load articles.toml
        ship add Rover --masts 2 --hands 28
        character add Kidd --ship Rover --rank captain
        character add Anne --ship Rover
        character maim Anne right-arm
    """)
    division = gm.json("prize divide Rover 10000 --charges 400")
    assert [(step["amount"], step["to"]) for step in division["steps"]] == [
        (livres(960), "the Crown"),
        (livres(2880), "the owners"),
        (livres(200), None),
        (livres(600), None),
    ]
    assert payouts(division) == {"Kidd": livres(320), "Anne": livres(160)}
    assert (division["hands"]["each"], division["remainder"]) == (livres(160), 0)
    assert gm.json("purse show Crown")["balance"] == livres(960)
    assert gm.character("Anne")["purse"] == livres(760)
    assert gm.character("Anne")["maimings"][0]["paid_by"] == division["id"]
    assert gm.json("prize divide Rover 10000")["wound_pay"] == {}


@pytest.mark.parametrize(("lieutenants", "each"), [(["Abel", "Bart"], 500), (["Abel"], 1000)])
def test_eighths(empty, lieutenants, each):
    empty("init Navy --currency pounds --articles eighths")
    empty.play("""
        ship add Ajax --masts 3 --hands 28
        character add Kidd --ship Ajax --rank captain
        character add Bosun --ship Ajax --rank boatswain
        character add Anne --ship Ajax
        award share Anne --reason "first aboard"
    """)
    for name, rank in zip(lieutenants, ("first-officer", "sailmaster"), strict=False):
        empty(f"character add {name} --ship Ajax --rank {rank}")
    division, pound = empty.json("prize divide Ajax 8000"), 960
    expected = {"Kidd": 3000, "Bosun": 1000, "Anne": 200, **dict.fromkeys(lieutenants, each)}
    assert payouts(division) == {name: pounds * pound for name, pounds in expected.items()}
    assert (division["hands"]["each"], division["remainder"]) == (100 * pound, 0)


@pytest.fixture
def rosa(empty):
    """Wolf takes Rosa at entry 11, Cub joins at 12, and Rosa is sold at 17."""
    empty("init Wolves --currency gold --articles equal")
    empty.play("""
        ship add Wolf --masts 2 --hands 4
        ship add Cub --masts 1 --hands 2
        ship add Rosa --masts 3
        character add Ada --ship Wolf --player Red
        character add Ben --ship Wolf --player Blue
        character add Eve
        character add Cy --ship Wolf --heir Eve
        character add Dot --ship Cub
        purse pay 200 --to Rosa --reason "her chest"
        ship capture Rosa --by Wolf
        prize join Rosa Cub
        character edit Ben --ship Rosa
        character add Fay --ship Wolf
        character die Cy
        note "Weeks pass."
        ship sell Rosa 800
    """)
    return empty


def purses(gm):
    return {each["name"]: each["purse"] for each in gm.json("character list")}


def test_a_prize_pays_those_who_took_her_and_follows_a_corrected_sale(rosa):
    (prize,) = rosa.json("prize pending")
    assert (prize["id"], prize["ships"], prize["hands"]) == (11, ["Wolf", "Cub"], 6)
    assert [each["name"] for each in prize["company"]] == ["Ada", "Ben", "Cy", "Dot"]
    assert prize["proceeds"] == 1000
    division = rosa.json("prize divide Wolf --prize Rosa")
    assert [each["paid_to"] for each in division["payouts"]] == ["Ada", "Ben", "Eve", "Dot"]
    assert purses(rosa) == {"Ada": 100, "Ben": 100, "Eve": 100, "Cy": 0, "Dot": 100, "Fay": 0}
    assert (rosa.ship("Wolf")["chest"], rosa.ship("Rosa")["status"]) == (0, "sold")
    assert (rosa.character("Ben")["ship"], rosa.json("prize pending")) == ("Wolf", [])

    rosa("amend 17 --reason 'a better price' --recompute -- ship sell Rosa 1800")
    assert purses(rosa) == {"Ada": 200, "Ben": 200, "Eve": 200, "Cy": 0, "Dot": 200, "Fay": 0}
    assert rosa.json("verify")["ok"]
