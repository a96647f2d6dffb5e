"""What the terminal and the exports say of prizes and payouts."""

import csv
import re
from pathlib import Path

import pytest

from tests.game.prizes.test_prizes import STEPS


@pytest.fixture
def divided(rosa):
    """Rosa and 2,000 more are divided at entry 24, under steps, with a maiming and a forfeit."""
    Path("articles.toml").write_text(STEPS)
    rosa.set_up("""
        amend 17 --reason haggled --recompute -- ship sell Rosa 2800
        rules load articles.toml
        character maim Ada right-arm --cause "a round shot"
        prize forfeit Rosa Dot --reason "hid below"
        character edit Ada --shares 2 --heir Ben
        award share Ben --reason "first aboard"
        prize divide Wolf --prize Rosa --charges pilotage=12 --charges 88
    """)
    return rosa


def test_the_rows_of_a_division_add_up_to_its_gross(divided):
    headline, _, *rows, total = divided("prize show").splitlines()
    table = {re.split(r"\s\s+", row.strip())[0]: int(row.split()[-1]) for row in rows}
    assert "from Rosa among those who took her" in headline
    assert table == {
        "Charges for pilotage": 12,
        "Other charges": 88,
        "For the Crown's tenth (1/10), to the Crown": 290,
        "For the owners' third (1/3), to the owners": 870,
        "For the surgeon's chest": 200,
        "Wound pay for Ada": 600,
        "Ada, sailor": 94,
        "Ben, sailor, with award #23": 188,
        "Cy, sailor, to the heir Eve": 94,
        "6 hands at 94": 564,
        "Remainder, to the chest": 0,
    }
    assert (sum(table.values()), total.split()[-1]) == (3000, "3,000")


@pytest.mark.parametrize(
    ("who", "says"),
    [
        ("Ada", "600 gold for the right arm lost at #20"),
        ("Ben", "Award 23 adds 1 extra share, worth 94 gold: first aboard"),
        ("Cy", "went to their heir, Eve"),
        ("Eve", "As the heir of Cy, they take 94 gold"),
        ("Dot", "forfeited any share at #21: hid below"),
        ("Fay", "entered the books only afterwards, at #14"),
        ("Crown", "290 gold for the Crown's tenth"),
    ],
)
def test_why_this_much_and_why_nothing(divided, who, says):
    assert says in divided.says(f"why 24 {who}")
    if who != "Crown":
        assert says in divided.says(f"audit {who}")


def test_the_reckoning_of_a_whole_division_gives_each_step_once(divided):
    told = divided.says("why 24")
    assert told.count("290 gold, leaving 2,610 gold") == 1
    assert "So Ben gets 188 gold" in told
    assert "Dot has no share of Rosa: hid below" in divided.says("audit")


def test_classes_are_shown_and_explained(rosa):
    rosa("rules set articles=eighths")
    rosa("prize close Rosa")
    rosa("character edit Ada --rank captain")
    assert "captain 3/8 among 1 share; company 5/8 among 6" in rosa.says("prize divide Wolf 800")
    assert "The class captain has 3/8 of the 800 gold" in rosa.says("why 21 Ada")


def test_a_career_shows_only_the_terms_that_it_has(divided):
    ada, fay = divided.says("character show Ada"), divided.says("character show Fay")
    for fact in ("Prize money 94 gold", "Own shares 2", "Heir Ben", "(600 gold in division 24)"):
        assert fact in ada
    assert not re.search("Prize money|Own shares|Heir|Maimings", fay)


def test_waiting_proceeds_are_shown_until_they_are_divided(rosa):
    rosa("account add owners --ship Wolf --shares 3")
    assert "Accounts owners (3 shares)" in rosa.says("ship show Wolf")
    for view in ("status", "ship show Wolf"):
        assert "1,000 gold from Rosa (#11)" in rosa.says(view)
    rosa("prize divide Wolf --prize Rosa")
    assert "from Rosa" not in rosa.says("status") + rosa.says("ship show Wolf")


def test_a_sale_says_how_to_divide_her_price(rosa):
    rosa("undo")
    assert "tracker prize divide Wolf --prize 11" in rosa("ship sell Rosa 800")


def test_the_exports_hold_the_new_facts(divided):
    ada = next(csv.DictReader(divided("export careers").splitlines()))
    columns = ("prize_money_in_gold", "own_shares", "heir", "maimings")
    assert [ada[column] for column in columns] == ["94", "2", "Ben", "right-arm"]
    ledger = csv.DictReader(divided("export ledger").splitlines())
    crown = [row for row in ledger if row["holder"] == "the Crown"]
    assert [(row["holder_kind"], row["description"], row["amount_in_gold"]) for row in crown] == [
        ("account", "under the articles (Rosa)", "290")
    ]
