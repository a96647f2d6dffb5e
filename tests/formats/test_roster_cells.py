"""What a roster's cells and columns come to."""

from pathlib import Path

import pytest

from tests.formats.test_roster import as_text
from tests.helpers import livres
from tracker import Campaign, Refusal


def write(*rows):
    Path("r.csv").write_text(as_text(rows), encoding="utf-8")


def ada(gm, heading, cell, *more):
    write(["Character", heading], ["Ada", cell], *more)
    gm("import roster r.csv")
    return gm.character("Ada")


@pytest.mark.parametrize(
    ("cell", "amount"),
    [
        ("12 L 10 s", livres(12, 10)),
        ("12l. 10s. 6d.", livres(12, 10, 6)),
        ("£12 10s 6d", livres(12, 10, 6)),
        ("12 livres, 10 sous", livres(12, 10)),
        ("12 livres and 10 sous", livres(12, 10)),
        ("L 1,200", livres(1200)),
        ("10 s", livres(0, 10)),
        ("12/10/-", livres(12, 10)),
        ("6/5/6 livres", livres(6, 5, 6)),
        ("12½", livres(12, 10)),
        ("$ (1,200.50)", -livres(1200, 10)),
        ("(40) L", -livres(40)),
        ("-£40", -livres(40)),
        ("40-", -livres(40)),
        ("1 200,50 €", livres(1200, 10)),
        ("$ -", 0),
        ("-4.0E+01", -livres(40)),
        ("333.3333333", livres(333, 6, 8)),
    ],
)
def test_amounts(gm, cell, amount):
    assert ada(gm, "Purse", cell)["purse"] == amount


@pytest.mark.parametrize("heading", ["Purse (sous)", "purse_in_sous", "Cash [in sous]"])
def test_a_heading_may_name_the_coin(gm, heading):
    assert ada(gm, heading, "30")["purse"] == livres(1, 10)


@pytest.mark.parametrize(
    "cell", ["12 pounds", "12 10", "10 s 12 L", "1.2k", "about 12", "12-15", "12%", "#REF!", "--5"]
)
def test_an_amount_is_never_guessed(gm, cell):
    write(["Character", "Purse"], ["Ada", cell])
    gm.refuses("import roster r.csv", "Row 2, column B (Purse)")


@pytest.mark.parametrize(
    ("heading", "cell", "key", "value"),
    [
        ("Shares", "0.333333333", "shares", "1/3"),
        ("Shares", "0.33", "shares", "33/100"),
        ("Shares", "1½ shares", "shares", "3/2"),
        ("HP", "7 of 12", "hp", 7),
        ("HP (max)", "12", "max_hp", 12),
        ("Wounds", "2 (L arm), 1 (a duel)", "hp", 7),
        ("Rank", "Bo'sun", "rank", "boatswain"),
        ("Rank", "Sailing Master", "rank", "sailmaster"),
        ("Status", "Dead", "status", "dead"),
        ("Status", "on leave", "fields", {"Status": "on leave"}),
        ("Abilities", "Darkvision", "fields", {"Abilities": "Darkvision"}),
        ("Owes", "Ben -5", "fields", {"Owes": "Ben -5"}),
        ("Owes", "200", "fields", {"Owes": "200"}),
        ("Notes", "two\nlines", "fields", {"Notes": "two lines"}),
        ("Heir", "Héloïse", "heir", "Héloïse"),
        ("Held by", "the Spanish", "status", "captive"),
    ],
)
def test_a_cell_of_a_character(gm, heading, cell, key, value):
    assert ada(gm, heading, cell)[key] == value


def test_goods_and_debts_in_a_row(company):
    write(
        ["Name", "Ship", "Kit", "Owes"],
        ["Ada", "Rover", "musket x3; 50 ft rope, 1,200 nails", "Anne 1,200 (cards), 5 s to Moss"],
    )
    assert "Given an account" in company.says("import roster r.csv")
    who = company.character("Ada")
    assert [(g["name"], g["count"]) for g in who["goods"]] == [
        ("musket", 3),
        ("50 ft rope", 1),
        ("nails", 1200),
    ]
    assert [(d["creditor"][:4], d["left"]) for d in who["debts"]] == [
        ("Anne", livres(1200)),
        ("Moss", livres(0, 5)),
    ]


def test_a_debt_keeps_its_number_when_the_roster_is_amended(gm):
    write(["Character", "Owes"], ["Ada", "Cy 10"], ["Ben", "Cy 20"], ["Cy", ""])
    gm("import roster r.csv")
    gm("debt forgive 2.1")
    write(["Character", "Owes"], ["Cy", "Ben 5"], ["Ben", "Cy 20"], ["Ada", "Cy 10"])
    gm("amend 2 --reason more --recompute -- import roster r.csv")
    assert sorted(debt["debtor"] for debt in gm.json("debt list")) == ["Ben", "Cy"]


def test_a_ship_with_hit_points_an_owner_and_a_hold(gm):
    write(
        ["Name", "Masts", "HP", "Owner", "Cargo", "Fleet", "Crew"],
        ["Tern", "2/3", 40, "Red", 4, "Reds", "Oarsman x2, Musketeer (extra-die)"],
    )
    gm("import roster r.csv")
    ship = gm.ship("Tern")
    assert ship["fields"] == {"HP": "40", "Owner": "Red", "Cargo": "4"}
    assert (ship["masts"], ship["max_masts"], ship["fleet"], ship["dice"]) == (2, 3, "Reds", 6)


@pytest.mark.parametrize("cell", ["1\u00a0200", "1,200 men", "1.2E+03"])
def test_a_crew_that_is_a_number_is_her_hands(gm, cell):
    write(["Name", "Masts", "Crew", "Cargo"], ["Tern", 2, cell, "12\u00a0casks"])
    gm("import roster r.csv")
    ship = gm.ship("Tern")
    assert (ship["hands"], ship["crew"], ship["goods"][0]["count"]) == (1200, [], 12)


@pytest.mark.parametrize("cell", ["about 220", "60-80", "12 marines", "~40", "220 (max 300)"])
def test_a_rough_count_is_no_crew_piece(gm, cell):
    write(["Name", "Masts", "Crew"], ["Tern", 2, cell])
    gm.refuses("import roster r.csv", "is a count")


def test_titles_and_totals_among_the_rows_are_not_people(gm):
    write(
        ["Name", "Purse"], ["Officers"], ["Ada", 5], ["Subtotal", 5], ["Below decks:"], ["Ben", 1]
    )
    said = gm.says("import roster r.csv")
    assert [who["name"] for who in gm.json("character list")] == ["Ada", "Ben"]
    assert all(f"Row {row} (" in said for row in (2, 4, 5))


def test_a_row_is_not_taken_for_headings_nor_a_weapon_for_a_person(gm):
    write(["Type", "Name", "Player"], ["Character", "Ada", "Gold"], [], ["", "The gun deck"])
    assert "could be a title" in gm.says("import roster r.csv")
    assert gm.character("Ada")["player"] == "Gold"
    write(["Name", "Cost", "Weight", "Damage"], ["Cutlass", 10, 3, 2])
    gm.refuses("import roster r.csv", "it lists goods")


def test_repeated_problems_take_one_line(gm):
    write(["Name", "Rank", "HP"], *([f"P{n}", f"class {n % 3}", "lots"] for n in range(300)))
    error = gm.refuses("import roster r.csv", "600 problems", "and 294 more", '"class 2"').err
    assert len(error.splitlines()) <= 7


def test_the_result_and_a_refusal_say_how_each_column_was_read(gm):
    write(["Matelot", "Bourse", "Notes"], ["Ada", "12", "tall"])
    with Campaign.open(gm.path) as campaign:
        with pytest.raises(Refusal) as refused:
            campaign.import_roster("r.csv")
        (table,) = refused.value.columns
        assert [(c["key"], c["field"], c["samples"]) for c in table["columns"]] == [
            ("Matelot", "field", ["Ada"]),
            ("Bourse", "field", ["12"]),
            ("Notes", "field", ["tall"]),
        ]
        columns = {"Matelot": "character", "Bourse": "purse", "Notes": "skip"}
        assert set(columns.values()) <= set(table["fields"])
        preview = campaign.import_roster("r.csv", columns=columns, dry_run=True)
        assert (preview["entry"], preview["columns"][0]["holds"]) == (None, "characters")
        assert campaign.import_roster("r.csv", columns=columns)["lines"] == preview["lines"]
    assert (gm.character("Ada")["purse"], gm.character("Ada")["fields"]) == (livres(12), {})


def test_a_heading_that_two_tables_share_is_told_apart_by_its_cell(gm):
    write(
        ["Ship", "Masts", "Notes"], ["Tern", 1, "old"], [], ["Name", "HP", "Notes"], ["Ada", 9, "x"]
    )
    tables = gm.json("import roster r.csv --dry-run")["columns"]
    assert [table["columns"][2]["key"] for table in tables] == ["C1", "C4"]
    gm("import roster r.csv --column C4=skip")
    assert (gm.ship("Tern")["fields"], gm.character("Ada")["fields"]) == ({"Notes": "old"}, {})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--column Gold=purse", 'no column headed "Gold"'),
        ("--column HP=pruse", "Did you mean purse?"),
        ("--column HP=skip --column hp=purse", "more than once"),
        ("--column HP=debtor", "has no debtor"),
        ("--sheet Crew", "no sheets"),
    ],
)
def test_an_option_that_fits_nothing_is_refused(gm, options, cause):
    write(["Character", "HP"], ["Ada", 9])
    gm.refuses(f"import roster r.csv {options}", cause)


def test_other_columns_of_goods_and_accounts_are_notes_in_the_log(company):
    write(
        ["Item", "Holder", "Count", "Stowed", "Weight"], ["rum", "rover", "3", "aft", "2 tons"],
        ["rope", "rover", "1", "", "-"], [],
        ["Account", "Purse", "Port"], ["Moss", "5", "Tortuga"],
    )  # fmt: skip
    result = company.json("import roster r.csv")
    assert [e["text"] for e in result["events"] if e["type"] == "note_written"] == [
        "For the account of Moss, Port: Tortuga",
        "For Rover's rum, Stowed: aft; Weight: 2 tons",
    ]
    assert result["notes"] == [
        'Kept as notes in the log, which the players can see: "Port", "Stowed" and "Weight".'
    ]


def test_other_columns_of_a_debt_join_its_reason(company):
    write(
        ["Debtor", "Creditor", "Amount", "Left", "Reason", "Due", "Status"],
        ["Gunn", "Rover", "200", "50", "cards", "May", "overdue"],
        ["Rover", "Gunn", "7", "7", "rum", "", ""],
        ["Gunn", "Moss", "9", "", "", "", "Paid"],
    )
    assert 'being settled: "Gunn\'s debt to Moss"' in company.says("import roster r.csv")
    assert [(debt["left"], debt["reason"]) for debt in company.json("debt list")] == [
        (livres(50), "cards; Amount: 200; Due: May; Status: overdue"),
        (livres(7), "rum"),
    ]


def test_the_accounts_of_one_roster_stay_apart_when_it_is_amended(gm):
    write(["Account", "Purse"], ["Moss", "5"], ["Crown", "100"])
    entry = gm.json("import roster r.csv")["entry"]
    gm("purse pay 30 --from Crown --to Moss --reason rent")
    write(["Account", "Purse"], ["Guild", "1"], ["Crown", "100"], ["Moss", "6"], ["Total", "107"])
    said = gm.says(f"amend {entry} --reason recount -- import roster r.csv")
    purses = {each["name"]: each["purse"] for each in gm.json("account list")}
    assert purses == {"Guild": livres(1), "Crown": livres(70), "Moss": livres(36)}
    assert 'Left out, as titles, totals or remarks: Row 5 ("Total")' in said


def test_a_crew_list_that_disagrees_with_a_character(gm):
    ships = ["Ship", "Masts", "Crew"], ["Tern", "1", "Ada (extra-die)"], ["Gull", "1", "Ada"], []
    write(*ships, ["Character", "Ship"], ["Ada", ""])
    gm.refuses("import roster r.csv", "Ada is also in the crew of Tern")
    write(*ships, ["Character", "Ship"], ["Ada", "Gull"])
    said = gm.says("import roster r.csv")
    assert "another's crew names them: Ada" in said and "in brackets of Ada" in said
    write(["Ship", "Masts", "Crew"], ["Skua", "1", "Ada"])
    assert "not the character of that name: Ada" in gm.says("import roster r.csv")
    assert gm.character("Ada")["ship"] == "Gull"


def test_a_keyword_may_end_in_a_full_stop(gm):
    write(
        ["Name", "Type", "Masts", "Status"],
        ["Tern", "Ship.", "1", "Sunk."],
        ["Ada", "Character.", "", "Dead."],
    )
    gm("import roster r.csv")
    found = gm.ship("Tern"), gm.character("Ada")
    assert [(each["status"], each["fields"]) for each in found] == [("sunk", {}), ("dead", {})]


def test_a_column_that_says_what_is_paid_of_a_debt(company):
    head = ["Debtor", "Creditor", "Amount", "Paid"]
    write(head, ["Gunn", "Anne", "20", "yes"], ["Kidd", "Anne", "20", "5"])
    assert 'Owed in full, whatever "Paid" says' in company.says("import roster r.csv")
    assert [(d["debtor"], d["left"]) for d in company.json("debt list")] == [("Kidd", livres(20))]


@pytest.mark.parametrize(
    ("first", "second", "names", "said"),
    [
        (["Al", "Red"], ["Bo", "Blue"], ["Al", "Bo"], 'Read as data: Row 1 ("Al")'),
        (["Wer", "Alter"], ["Bo", "31"], ["Bo"], 'Taken for headings: Row 1 ("Wer")'),
    ],
)
def test_columns_named_by_letter_lose_no_first_row(gm, first, second, names, said):
    write(first, second)
    assert said in gm.says("import roster r.csv --column A=character")
    assert [who["name"] for who in gm.json("character list")] == names
