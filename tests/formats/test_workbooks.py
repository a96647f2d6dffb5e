"""Workbooks, read and written."""

import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

from tests.formats.test_roster import save_workbook
from tests.helpers import livres


def purses(gm):
    return {who["name"]: who["purse"] for who in gm.json("character list")}


def test_hidden_rows_and_columns_and_banners_are_left_out_and_named(gm):
    rows = [["Name", "Purse", "Truth"], ["Starboard watch"], ["Ada", 5, "a spy"], ["Ben", 9]]
    book = save_workbook(Crew=rows)
    sheet = book["Crew"]
    sheet.merge_cells("A2:C2")
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["C"].hidden = True
    sheet["B3"].comment = Comment("owed", "Red")
    book.save("roster.xlsx")
    said = gm.says("import roster roster.xlsx")
    assert (purses(gm), gm.character("Ada")["fields"]) == ({"Ada": livres(5)}, {})
    for named in ('row 4 ("Ben")', "column C (Truth)", '"Starboard watch"', "Crew!B3"):
        assert named in said


def test_a_sheet_of_characters_without_names_stops_the_import(gm):
    save_workbook(
        Fleet=[["Ship", "Masts"], ["Tern", 1]], Us=[["Who", "Player", "HP"], ["A", "B", 9]]
    )
    gm.refuses("import roster roster.xlsx", 'Sheet "Us"', "gives the names")
    gm("import roster roster.xlsx --column Who=name")
    assert purses(gm) == {"A": 0}


def test_so_does_a_sheet_of_ships_without_names(gm):
    save_workbook(Fleet=[["Masts", "Hands"], [1, 9]], Us=[["Character"], ["Ada"]])
    gm.refuses("import roster roster.xlsx", 'Sheet "Fleet"')


def cell(value, attributes=""):
    kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
    shown = f"<text:p>{value}</text:p>"
    return f"<table:table-cell office:value-type={kind} {attributes}>{shown}</table:table-cell>"


def row(*cells, attributes=""):
    cells = [each if str(each).startswith("<") else cell(each) for each in cells]
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f"<table:table-row {attributes}>{''.join(cells)}{rest}</table:table-row>"


def save_ods(*rows, doctype=""):
    """As LibreOffice writes one: with empty runs out to the edges, and a hidden sheet."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    empty = row(attributes='table:number-rows-repeated="1048000"')
    with zipfile.ZipFile("roster.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("styles.xml", f"<office:document-styles {spaces}/>")
        file.writestr(
            "content.xml",
            f"""{doctype}<office:document-content {spaces}><office:automatic-styles>
            <style:style style:name="ta2" style:family="table">
            <style:table-properties table:display="false"/></style:style></office:automatic-styles>
            <office:body><office:spreadsheet>
            <table:table table:name="Crew"><table:table-column table:number-columns-repeated="4"/>
            <table:table-column table:visibility="collapse"/>{"".join(rows)}{empty}</table:table>
            <table:table table:name="Old" table:style-name="ta2">
            {row("Name", "Purse")}{row("Pete", 900)}</table:table>
            </office:spreadsheet></office:body></office:document-content>""",
        )


DOWN, COVERED = 'table:number-rows-spanned="2"', "<table:covered-table-cell/>"


def test_an_ods_file_is_read_as_it_looks(gm):
    save_ods(
        row("Name", "Player", "HP", "Purse", "Truth"),
        row("Ada", cell("Red", DOWN), cell(12, 'table:number-columns-repeated="2"'), "a spy"),
        f"<table:table-row-group>{row('Ben', COVERED, 9, 1000 / 3)}</table:table-row-group>",
        row("Cy", "Blue", 9, 50, attributes='table:visibility="collapse"'),
    )
    said = gm.says("import roster roster.ods")
    assert purses(gm) == {"Ada": livres(12), "Ben": livres(333, 6, 8)}
    assert (gm.character("Ben")["player"], gm.character("Ada")["fields"]) == ("Red", {})
    assert all(named in said for named in ('Sheet "Old"', '"Cy"', "(Truth)"))


def test_an_ods_file_that_cannot_be_trusted(gm):
    head = row("Name", "Purse")
    save_ods(head, row("Ada", cell(100, DOWN)), row("Ben", COVERED))
    gm.refuses("import roster roster.ods", "B2:B3 is merged")
    save_ods(head, row("Ada", 1, attributes='table:number-rows-repeated="999999999"'))
    gm.refuses("import roster roster.ods", "50,000 rows")
    save_ods(head, row("Ada", cell(1, 'table:number-columns-repeated="999999999"')))
    gm.refuses("import roster roster.ods", "200 columns")
    save_ods(head, row("&a;", 1), doctype='<!DOCTYPE a [<!ENTITY a "Ada">]>')
    gm.refuses("import roster roster.ods", "not as a spreadsheet saves it")


SHIP_KEYS = (
    "name faction status masts max_masts hands abilities dice chest fleet fields goods card"
    " equipment reminders"
)
OWN_KEYS = (
    "name player ship rank duty status hp max_hp purse unpaid_shares shares heir abilities fields"
    " goods card reminders"
)


def state(gm, campaign):
    def picked(query, keys):
        answer = gm.json(f"{query} --campaign {campaign}")
        return [{key: each[key] for key in keys.split()} for each in answer]

    return {
        "ships": picked("ship list", SHIP_KEYS),
        "crews": [
            sorted(str(who | {"id": None}) for who in ship["company"])
            for ship in picked("ship list", "company")
        ],
        "characters": picked("character list", OWN_KEYS),
        "accounts": picked("account list", "name ship shares purse goods"),
        "debts": picked("debt list", "debtor creditor left reason"),
        "prisoners": picked("prisoner list", "name by due"),
    }


@pytest.fixture
def books(gm):
    gm.play("""
        rules set action.rank.surgeon.injury=0
        ship add Tern --masts 3 --hands 20 --fleet Red --field guns=12 --field Crew=keen
        ship add Total --masts 1 --faction none --ability 'extra-die-vs:Turks, Moors'
        crew add Tern Oarsman
        crew add Tern Oarsman --ability extra-die
        crew add Tern 'Smith, "Big" (the elder)' --ability kill-all-crew
        crew add Tern 007 --reminder 'Rolls again, once; "if" (ever) able.'
        ship equip Tern Nets --ability extra-die --reminder 'Used up.'
        ship edit Tern --reminder 'One, two.' --reminder Three.
        ship casualty Tern --masts 1
        ship add Wreck --masts 1
        ship sell Wreck 0 --pay-to outside
        account add 'the Crown' --ship Tern --shares 1/3
        character add '=1+1' --ship Tern --player GM --rank surgeon --hp 14 --shares 2/3
        character add Oarsman --player Bo --heir 'the Crown' --ability extra-die --field Age=007
        character add '#N/A' --ship Tern --field Rank=- --field 'Owes=Bo 5'
        character add "'007" --ship Total --reminder 'Fear, at times.'
        character die '#N/A'
        character wound '=1+1' 3 --location left-arm --cause 'a duel; (ashore)'
        award share Oarsman --shares 4/3 --reason merit
        purse pay 333/6/8 --to Tern --reason found
        purse pay 0/0/1 --to Oarsman --reason found
        character capture Oarsman --by Spain --ransom 500
        goods add 'rum, dark' --to Tern --count 12 --value 2/10/0
        debt add Oarsman 'the Crown' 50 --reason '@cards'
    """)
    gm("init New --campaign new.db")
    return gm


def test_a_workbook_imports_again_with_nothing_lost(books):
    books("export workbook --output books.xlsx")
    said = books.says("import roster books.xlsx --add-ranks --campaign new.db")
    assert state(books, "new.db") == state(books, books.path)
    (wound,) = books.json("character show =1+1 --campaign new.db")["wounds"]
    assert (wound["location"], wound["cause"]) == ("left-arm", "a duel; (ashore)")
    assert 'Sheet "Ledger"' in said


def test_so_do_the_csv_exports(books):
    tables = ("ships", "careers", "accounts", "debts", "goods")
    text = "".join(books(f"export {table}") for table in tables)
    Path("all.csv").write_text(text, encoding="utf-8", newline="")
    books("import roster all.csv --add-ranks --campaign new.db")
    assert state(books, "new.db") == state(books, books.path)


def test_ships_alone_keep_the_abilities_of_their_crews(books):
    books("export ships --output ships.csv")
    books("import roster ships.csv --campaign new.db")
    company = books.json("ship show Tern --campaign new.db")["company"]
    assert [who["abilities"] for who in company[:3]] == [[], ["extra-die"], ["kill-all-crew"]]


def test_a_workbook_has_typed_numbers_and_no_formula(books):
    books("export workbook --output books.xlsx")
    book = load_workbook("books.xlsx")
    assert {"Ships", "Careers", "Debts", "Goods", "Standings", "Ledger"} <= set(book.sheetnames)
    kinds = {cell.data_type for sheet in book for cells in sheet.rows for cell in cells}
    assert kinds.isdisjoint({"f", "e"})
    ship, who = (
        dict(zip(*list(book[name].values)[:2], strict=True)) for name in book.sheetnames[:2]
    )
    assert (ship["chest"], ship["guns"]) == (pytest.approx(1000 / 3), 12)
    assert (who["name"], who["own_shares"]) == ("=1+1", pytest.approx(2 / 3))


def test_money_is_not_carried_into_another_currency(books):
    books("export workbook --output books.xlsx")
    books("init Gold --currency pounds --campaign pounds.db")
    refused = books.refuses(
        "import roster books.xlsx --campaign pounds.db", "this campaign's coins"
    )
    assert "--currency livres" in refused.err


def test_exports_keep_secrets_from_a_viewer(books):
    books("ship add Ambush --masts 2 --secret")
    books("debt add Oarsman Tern 77 --reason bribe --secret")
    for viewer, seen in (("", True), ("--seen-by table", False)):
        books(f"export workbook --output books.xlsx {viewer}")
        cells = str([list(sheet.values) for sheet in load_workbook("books.xlsx")])
        assert ("Ambush" in cells, "bribe" in cells) == (seen, seen)
        assert ("bribe" in books(f"export debts {viewer}")) == seen
    books("export workbook --output books.xlsx")
    said = books.says("import roster books.xlsx --add-ranks --campaign new.db")
    assert "the players can now see Ambush" in said


def test_what_an_ods_file_writes_once_counts_in_full_against_the_limits(gm):
    head = row("Character", "Notes")
    save_ods(head, row("Ada", 'a<text:s text:c="4000000000000"/>b'))
    gm.refuses("import roster roster.ods", "20 MB")
    save_ods(head, row("Ada", 'a<text:s text:c="200000"/>b'))
    gm.refuses("import roster roster.ods", "a cell of over 131,072")
    long = cell("x" * 9_000, 'table:number-rows-spanned="3000"')
    save_ods(head, row("Ada", long), row("Ben", attributes='table:number-rows-repeated="2999"'))
    gm.refuses("import roster roster.ods", "20 MB")


def test_ships_and_then_careers_come_to_the_same_as_both_together(books):
    books("character edit Oarsman --ship Tern --ability kill-all-crew")  # as two pieces are named
    for table in ("ships", "accounts", "careers"):
        books(f"export {table} --output {table}.csv")
    said = books.says("import roster ships.csv --campaign new.db")
    assert "being characters with no row here: Oarsman (Tern), =1+1 (Tern) and '007" in said
    books("import roster accounts.csv --campaign new.db")
    books("import roster careers.csv --add-ranks --campaign new.db")
    assert state(books, "new.db")["crews"] == state(books, books.path)["crews"]


def test_an_older_export_of_ships_says_that_it_cannot_tell_characters(gm):
    Path("old.csv").write_text("name,masts,max_masts,crew,dice,captured_by\nTern,1,1,Ada,2,\n")
    assert "all aboard Tern are crew pieces" in gm.says("import roster old.csv")
