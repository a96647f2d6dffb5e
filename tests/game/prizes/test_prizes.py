"""A prize's life, and the articles that she is divided under."""

import re
import shutil
from pathlib import Path

import pytest

from tests.helpers import FIXTURES, livres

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


def test_a_recaptured_ship_is_a_new_prize_and_the_first_keeps_its_coin(company):
    company.play("""
        ship add Hunter --masts 3 --hands 1
        purse pay 90 --to Galleon --reason silver
        ship capture Galleon --by Rover
        ship capture Galleon --by Hunter
        ship sell Galleon 500
    """)
    found = [(p["id"], p["captor"], p["proceeds"]) for p in company.json("prize pending")]
    assert found == [(9, "Rover", livres(90)), (10, "Hunter", livres(500))]
    company.refuses("prize divide Rover --prize Galleon", "taken by Hunter")
    assert company.json("prize divide Rover --prize 9")["gross"] == livres(90)


def test_a_correction_that_moves_the_capturing_round_orphans_nothing(company):
    company.play("""
        ship edit Galleon --masts 1
        board start Rover Galleon
        board roll --attacker 11111 --defender 1
        board roll --attacker 66666 --defender 1
        ship sell Galleon 165
        prize divide Rover --prize 10
    """)
    company(
        "amend 9 --reason misread --recompute --cascade -- board roll --attacker 65432 --defender 1"
    )
    (division,) = company.json("prize list")
    assert (division["prize_id"], payouts(division)["Kidd"]) == (9, livres(20))


def test_those_who_fell_in_the_boarding_share(company):
    company.play("""
        ship edit Galleon --masts 1
        character add Old --ship Rover
        character die Old
        board start Rover Galleon
        character die Anne
        board roll --attacker 6666 --defender 1
    """)
    (prize,) = company.json("prize pending")
    assert {each["name"] for each in prize["company"]} == {"Kidd", "Anne", "Gunn"}


def test_a_payout_waits_for_a_living_heir(rosa):
    rosa.play("character die Eve\nprize divide Wolf --prize Rosa")
    assert purses(rosa)["Cy"] == 100
    assert "waits for a living heir" in rosa.says("why 19 Cy")
    rosa("character edit Eve --heir Fay")
    assert [purses(rosa)[name] for name in ("Cy", "Eve", "Fay")] == [0, 0, 100]


def test_a_later_division_of_a_prize_skips_the_fixed_steps(rosa):
    Path("articles.toml").write_text(STEPS)
    rosa("rules load articles.toml")
    first, second = (rosa.json("prize divide Wolf 500 --prize Rosa") for _ in range(2))
    assert [step["amount"] for step in first["steps"]] == [50, 150, 200, 0]
    assert [step["amount"] for step in second["steps"]] == [50, 150, 0]


def test_an_extra_share_waits_for_the_prize_that_it_was_earned_in(flag):
    award = flag.play("award share Anne")
    flag.play("""
        ship capture Galleon --by Rover
        ship sell Galleon 175
        prize add Tortuga --by Rover --amount 165
    """)
    town = flag.json("prize divide Rover --prize Tortuga")
    assert payouts(town)["Anne"] == livres(10)
    assert f"Award {award} was earned against Galleon" in flag.says(f"why {town['id']} Anne")
    assert payouts(flag.json("prize divide Rover --prize Galleon"))["Anne"] == livres(20)


def test_a_plain_division_pays_todays_company_and_warns_of_waiting_proceeds(rosa):
    division = rosa.json("prize divide Wolf 70")
    assert payouts(division) == {"Ada": 10, "Ben": 10, "Fay": 10}
    assert "--prize 11" in division["notes"][0]
    rosa("prize close --all")
    assert (rosa.json("prize divide Wolf 70")["notes"], rosa.ship("Wolf")["chest"]) == ([], 1000)


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("purse pay 300 --from Wolf --reason rum", 300),
        ("ship capture Wolf --by Cub", 1000),
    ],
)
def test_proceeds_that_have_left_the_chest_are_said_to_be_missing(rosa, line, missing):
    assert rosa.json("prize pending")[0]["missing"] == 0
    rosa(line)
    assert rosa.json("prize pending")[0]["missing"] == missing
    for query in ("prize pending", "status"):
        assert f"which is {missing:,} gold short" in " ".join(rosa(query).split())


def test_a_short_chest_is_offered_for_division_and_then_the_prize_for_closing(rosa):
    rosa("purse pay 300 --from Wolf --reason rum")
    for expected in ("prize divide Wolf 700 ", "prize close "):
        (offered,) = re.findall(r"tracker (prize .*)", rosa("prize pending"))
        assert offered.startswith(expected)
        rosa(offered)
    assert rosa.json("prize show")["gross"] == 700
    assert rosa.json("prize pending") == []


def test_a_prize_is_seen_at_a_point_and_undone(rosa):
    before = rosa.books()
    rosa("prize divide Wolf --prize Rosa")
    assert [rosa.json(f"prize pending --at {at}")[0]["proceeds"] for at in (11, 17)] == [200, 1000]
    assert "proceeds" in rosa("diff 16 17")
    rosa("undo")
    assert rosa.books() == before


@pytest.mark.parametrize(
    "line",
    [
        "prize add Tortuga --by Wolf --amount 50",
        "prize forfeit Rosa Ben --reason 'hid below'",
        "prize close Rosa",
        "account add 'the owners' --ship Wolf --shares 3/2",
        "character edit Ada --shares 3 --heir Cub",
        "character edit Cy --heir none",
        "character maim Ada eye --cause splinter",
        "award bonus Ada 5 --from Wolf --reason luck",
        "ship sell Cub 30 --pay-to outside",
        "prize divide Wolf 600 --prize Rosa --charges pilotage=12 --charges 8 --skip wounds",
        "rules set articles=eighths",
        """rules set 'articles.step=[{name = "the King", take = "1/5", to = "Cub"}]'""",
    ],
)
def test_the_command_that_an_entry_shows_can_be_typed_again(rosa, line):
    first = rosa.json(line)
    shown = rosa.json(f"show {first['entry']}")["command"].removeprefix("tracker ")
    after = rosa.books()
    rosa(f"amend {first['entry']} --reason again -- note 'a slip'")
    rosa(f"amend {first['entry']} --reason again -- {shown}")
    assert rosa.books() == after


def test_the_captures_in_a_released_campaign_have_their_prizes(empty):
    shutil.copy(FIXTURES / "format-0001" / "campaign.db", empty.path)
    entries = [e for e in empty.json("log --limit 0") if e["in_force"]]
    captures = [e["entry"] for e in entries for v in e["events"] if v["type"] == "ship_captured"]
    assert captures
    assert [prize["id"] for prize in empty.json("prize pending --all")] == captures


def test_an_export_brings_back_the_articles_whole(gm):
    def articles():
        rules = gm.json("rules show")["rules"].items()
        return {key: v for key, v in rules if key.startswith("articles") and v != "0"}

    Path("articles.toml").write_text(STEPS.partition("[articles.tariff]")[0])
    gm.play("rules set articles=eighths\nrules load articles.toml")
    signed = articles()
    gm("rules export --output signed.toml")
    assert "as they were" in gm("rules load signed.toml")
    gm("rules set articles=buccaneer")
    now = articles()
    assert (now["articles.step"], now["articles.class"]) == ([], {})
    assert (now["articles.shares.captain"], now["articles.tariff.left-leg"]) == ("6", "400")
    gm("rules load signed.toml")
    assert articles() == signed
