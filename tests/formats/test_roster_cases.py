"""Sheets as groups keep them, from tests/fixtures/rosters."""

import csv
import io
import shutil
from pathlib import Path

import pytest

from tests.helpers import FIXTURES, livres


@pytest.fixture(autouse=True)
def rosters(gm):
    shutil.copytree(FIXTURES / "rosters", Path.cwd(), dirs_exist_ok=True)


def column(gm, key):
    return {who["name"]: who[key] for who in gm.json("character list")}


def test_a_master_sheet_comes_over_with_nothing_lost(gm):
    gm.refuses("import roster master-sheet.csv", "1 problem", '"Surgeon"', "--add-ranks")
    said = gm.says("import roster master-sheet.csv --add-ranks")
    ship = gm.ship("Railleuse")
    assert (ship["hands"], ship["chest"]) == (220, livres(2400))
    assert ship["fields"] == {
        "Type": "Frigate",
        "Guns": "32",
        "Hull": "40/44",
        "Port": "Tortuga",
        "Notes": "letter of marque from d'Ogeron",
    }
    assert [(g["name"], g["count"]) for g in ship["goods"]] == [
        ("powder", 1),
        ("tons salt pork", 12),
    ]
    people = [
        (who["rank"], who["duty"], who["player"], who["hp"], who["purse"], who["shares"])
        for who in gm.json("character list")
    ]
    assert people[:6] == [
        ("captain", "officers", "Red", 14, livres(1250), "5"),
        ("master-at-arms", "marines", "Blue", 14, livres(85), "3/2"),
        ("ships-pilot", "helm", "Green", 11, livres(410), "2"),
        ("surgeon", "none", "Gold", 9, livres(12, 10), "3/2"),
        ("chief-gunner", "gunnery", "Grey", 13, -livres(40), "3/2"),
        ("captain", "officers", None, 12, 0, None),
    ]
    assert gm.character("Mathurin")["wounds"][0]["location"] == "left-arm"
    assert [(d["debtor"], d["creditor"], d["left"]) for d in gm.json("debt list")] == [
        ("Mathurin Le Goff", "Gaspard de Montluc", livres(200)),
        ("Jan de Witte", "Isabeau Carrel", livres(50)),
    ]
    assert '"Capt." as captain' in said and 'Row 17 ("TOTAL")' in said
    gm("undo")
    gm.refuses("character add Bones --rank surgeon", "no rank")


def test_shares_are_standing_shares(gm):
    gm("init Gold --currency gold --campaign gold.db")
    gm("import roster shares-column.csv --campaign gold.db")
    division = gm.json("prize divide Z 375 --campaign gold.db")
    assert [payout["amount"] for payout in division["payouts"]] == [200, 100, 75]


def test_a_hidden_sheet_is_left_out_unless_it_is_asked_for(gm):
    assert 'hidden: Sheet "Old crew"' in gm.says("import roster hidden-sheet.xlsx")
    assert column(gm, "purse") == {"Anne Brisk": livres(40)}
    gm("import roster hidden-sheet.xlsx --sheet 'old crew'")
    assert column(gm, "purse")["Dead Pete"] == livres(900)


@pytest.mark.parametrize(
    ("file", "key", "values"),
    [
        ("thirds.xlsx", "unpaid_shares", ["1/3", "2/3", "1/2"]),
        ("formula.xlsx", "purse", [livres(333, 6, 8), livres(100, 6), livres(12, 6, 10)]),
        ("hyphen-fraction.csv", "unpaid_shares", ["5/2"]),
        ("period-ranks.csv --add-ranks", "rank", ["sailmaster", "surgeon", "carpenter"]),
        ("name-and-unknown.csv --column Name=character", "fields", [{"Class": "Fighter"}]),
    ],
)
def test_cells_are_read_as_they_were_meant(gm, file, key, values):
    gm(f"import roster {file}")
    assert list(column(gm, key).values()) == values


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("merged-purse.xlsx", "D2:D3 is merged"),
        ("kit-sheet.csv", "lists goods"),
        ("ships-with-rating.csv", "no column gives their masts"),
        ("ships-with-rating.csv --add-ranks", "no column gives their masts"),
        ("no-headings.tsv", "no row has a roster's headings"),
        ("name-and-unknown.csv", 'only "Name" could be understood'),
        ("period-ranks.csv", "--add-ranks"),
    ],
)
def test_the_one_cause_is_given_in_a_few_lines(gm, file, cause):
    error = gm.refuses(f"import roster {file}", cause).err
    assert len(error.splitlines()) <= 6 and "Did you mean" not in error


def test_kit_becomes_goods(gm):
    gm("character add Ada")
    gm("import roster kit-sheet.csv")
    assert [(g["name"], g["count"]) for g in gm.character("Ada")["goods"]] == [
        ("lantern", 1),
        ("rope", 2),
    ]
    assert list(column(gm, "hp")) == ["Ada"]


def test_options_settle_a_ship_list_and_a_file_with_no_headings(gm):
    gm("import roster ships-with-rating.csv --masts 3")
    assert gm.ship("Alpha")["fields"] == {"guns": "92", "rating": "First"}
    gm("undo")
    gm("import roster no-headings.tsv --column C=name --column D=masts --column B=skip")
    assert (gm.ship("Alpha")["masts"], gm.ship("Gem")["fields"]) == (3, {"Column A": "Treasure"})


def test_a_spreadsheet_cannot_mistake_an_id_or_a_name(gm):
    gm("import roster twelve-awards.csv")
    rows = list(csv.DictReader(io.StringIO(gm("export awards").removeprefix("\ufeff"))))
    assert (rows[0]["id"], rows[9]["id"], rows[12]["character"]) == ("'2.1", "'2.10", "'May 5")
