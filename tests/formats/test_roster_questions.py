"""What a roster lacks, and the options that settle it."""

import pytest

from tests.formats.test_roster_cases import rosters  # noqa: F401
from tests.formats.test_roster_cells import write
from tests.helpers import livres
from tracker import Campaign, Refusal

OWN = {"Pirate": "character", "Sails on": "ship", "Job": "rank", "Hit Pts": "hp"}
OWN |= {"Loot (£)": "purse"}
LOOT = [("Bolts of silk", 8, livres(25)), ("Bags of pepper", 2, livres(1000))]
LOOT += [("Brass sextant", 1, livres(125))]


def goods(gm):
    return [(each["name"], each["count"], each["value"]) for each in gm.json("goods list")]


def test_a_groups_own_headings_are_asked_about_and_her_ship_is_offered(gm):
    error = gm.refuses("import roster own-headings.csv", 'What is under "Pirate", "Sails on"').err
    assert "problem" not in error and "goods" not in error
    with Campaign.open(gm.path) as campaign:
        with pytest.raises(Refusal) as refused:
            campaign.import_roster("own-headings.csv", columns=OWN)
        assert "If Petrel is a new ship" in refused.value.hint
        result = campaign.import_roster("own-headings.csv", columns=OWN, add_ship={"Petrel": 2})
    assert result["notes"] == ["Amounts marked £ were read as livres, one for one."]
    anne = gm.character("Anne Brisk")
    assert (anne["player"], anne["rank"], anne["hp"]) == ("Blue", "quartermaster", 12)
    assert anne["purse"] == livres(40, 5)
    assert (gm.ship("Petrel")["masts"], gm.ship("Petrel")["crew"]) == (
        2,
        ["Anne Brisk", "Tom Tardy"],
    )
    gm("undo")
    assert gm.json("ship list") == []


@pytest.mark.parametrize("second", ["Played by", "Owner"])
def test_a_wrong_guess_at_goods_is_one_question(gm, second):
    write(["Pirate", second, "Gear"], ["Anne", "Blue", "cutlass"], ["Tom", "Red", "pistol"])
    error = gm.refuses("import roster r.csv", "seems to list goods", "Pirate=character").err
    assert "problem" not in error
    gm("import roster r.csv --column Pirate=character")
    assert (gm.character("Tom")["player"], gm.character("Tom")["goods"][0]["name"]) == (
        "Red",
        "pistol",
    )


def test_money_under_loot_is_no_goods(gm):
    write(["Character", "Loot"], ["Ada", "£40"], ["Ben", "12 €"])
    gm("import roster r.csv")
    assert (goods(gm), gm.character("Ada")["fields"]) == ([], {"Loot": "£40"})


@pytest.mark.parametrize(
    ("currency", "heading", "cell", "mark"),
    [
        ("livres", "Purse", "$5", "$"),
        ("livres", "Purse (€)", "5", "€"),
        ("livres", "Purse (gp)", "5", "gp"),
        ("gold", "Purse (pounds)", "5", "pounds"),
        ("gold", "Purse (gp)", "5", None),
        ("pounds", "Purse (£)", "£5", None),
        ("livres", "Purse (sous)", "5", None),
    ],
)
def test_another_currencys_mark_is_remarked_on(gm, currency, heading, cell, mark):
    gm(f"init X --currency {currency} --campaign x.db")
    write(["Character", heading], ["Ada", cell])
    remarks = [f"Amounts marked {mark} were read as {currency}, one for one."] if mark else []
    assert gm.json("import roster r.csv --campaign x.db")["notes"] == remarks


def test_loot_is_valued_for_each(gm):
    gm.refuses("import roster loot-value-each.csv", "3 problems", "--add-ship")
    gm("import roster loot-value-each.csv --add-ship Petrel=2")
    assert goods(gm) == LOOT


@pytest.mark.parametrize(
    "cell",
    ["25 ea.", "25/each", "25 L apiece", "25 per box", "25 a box", "25 / unit", "25/0/0 each"],
)
def test_other_ways_to_say_each(company, cell):
    write(["Item", "Qty", "Value"], ["Boxes of tea", 4, cell])
    company("import roster r.csv --holder Rover")
    assert goods(company) == [("Boxes of tea", 4, livres(25))]


@pytest.mark.parametrize("cell", ["25/dozen", "25 per lb", "100 total"])
def test_a_price_of_something_else_is_refused(company, cell):
    write(["Item", "Qty", "Value"], ["Boxes of tea", 4, cell])
    company.refuses("import roster r.csv --holder Rover", "Row 2, column C")


def test_a_total_value_is_not_that_of_one(company):
    write(["Item", "Qty", "Value (total)"], ["Boxes of tea", 4, 100])
    assert "Value (total): 100" in company.says("import roster r.csv --holder Rover")
    assert goods(company) == [("Boxes of tea", 4, None)]


def test_loot_with_no_holder(gm):
    gm.refuses("import roster loot-no-holder.csv", "--holder WHO")
    line = "import roster loot-no-holder.csv --holder Petrel"
    assert "problem" not in gm.refuses(line, 'named "Petrel"', "--add-ship").err
    gm(f"{line} --add-ship Petrel=1")
    assert (goods(gm), len(gm.ship("Petrel")["goods"])) == (LOOT, 3)


def test_the_holder_is_for_rows_that_name_none(company):
    write(["Item", "Holder"], ["rum", "Gunn"], ["rope", ""])
    company.refuses("import roster r.csv", "gives no holder", "--holder WHO")
    company("import roster r.csv --holder rover")
    assert [each["name"] for each in company.ship("Rover")["goods"]] == ["rope"]
    write(["Character"], ["Ada"])
    assert "Gunn gets nothing" in company.says("import roster r.csv --holder Gunn")


@pytest.mark.parametrize(
    ("ship", "cause"),
    [("Rover=2", "already"), ("Tern=2", "row of her own"), ("Gull", "equals"), ("Gull=99", "20")],
)
def test_a_ship_that_cannot_be_added(company, ship, cause):
    write(["Ship", "Masts"], ["Tern", 1])
    company.refuses(f"import roster r.csv --add-ship {ship}", cause)


def test_a_table_pasted_in_a_code_fence_with_wide_brackets(company):
    write(["```csv"], ["Item", "Value \uff08sous\uff09"], ["tea", 30], ["```"])
    company("import roster r.csv --holder Rover")
    assert goods(company) == [("tea", 1, livres(1, 10))]


def test_an_added_ship_stays_herself_when_the_roster_is_amended(gm):
    line = "import roster loot-no-holder.csv --holder Petrel"
    gm(f"{line} --add-ship Petrel=1")
    gm("character add Ada --ship Petrel")
    gm(f"amend 2 --reason slip --recompute -- {line} --add-ship Gull=1 --add-ship Petrel=3")
    assert (gm.ship("Petrel")["masts"], gm.ship("Petrel")["crew"]) == (3, ["Ada"])
