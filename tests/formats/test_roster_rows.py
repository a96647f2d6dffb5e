"""Which rows are headings, and that no row of data goes missing in silence."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.formats.test_roster import as_text, save_workbook
from tests.formats.test_roster_cells import write
from tracker import Campaign, Refusal


def names(gm, kind):
    return [each["name"] for each in gm.json(f"{kind} list")]


@pytest.mark.parametrize(
    "rows",
    [
        ["Vessel Name,Type", "Tern,Sloop", "Hero,Cargo", "Skua,Snow"],
        ["Vessel Name,Type", "Hero,Cargo", "Tern,Sloop"],
        ["Vessel Name,Type", "Tern,Sloop", "Hero,Cargo"],
        ["Vessel,Use", "Tern,Packet", "Hero,Cargo", "Skua,Packet"],
        ["Vessel,Use", "Hero,Cargo", "Skua,Packet"],
        ["Name,Rigged as,Use", "Tern,Sloop,Packet", "Victory,Ship,Cargo", "Skua,Snow,Packet"],
        ["Name,Rigged as", "Tern,Sloop", "Fate,Ship", "Skua,Snow"],
    ],
)
def test_a_ship_whose_cells_could_be_headings_is_a_ship(gm, rows):
    write(*(row.split(",") for row in rows))
    assert "Read as data: Row" in gm.says("import roster r.csv --masts 2")
    assert names(gm, "ship") == [row.split(",")[0] for row in rows[1:]]
    assert names(gm, "character") == []


@pytest.mark.parametrize("second", [["Name", "Rank"], ["Hero", "Cargo"]])
def test_a_long_list_is_not_lost_above_a_later_row(gm, second):
    ships = [[f"Prize {n}", "Packet"] for n in range(487)]
    write(["Vessel", "Use"], *ships, second, ["Ada", "sailor"])
    gm("import roster r.csv --masts 2")
    assert names(gm, "ship")[:487] == [name for name, _ in ships]


@pytest.mark.parametrize("heading", [[], [["Prize", "Tons"]]])
def test_nor_is_one_whose_headings_are_not_understood(gm, heading):
    ships = [[f"Prize {n}", 40] for n in range(487)]
    write(*heading, *ships, [], ["Name", "Rank"], ["Ada", "sailor"])
    gm.refuses("import roster r.csv", "the table at row 1", "--column")


def test_nor_is_one_below_an_empty_row(gm):
    write(["Character"], ["Ada"], [], *([f"Hand {n}"] for n in range(40)))
    gm.refuses("import roster r.csv", "rows 4 to 43 could be names, or notes")


@pytest.mark.parametrize(
    "above",
    [
        [["Ship:", "Petrel"], ["Master:", "Ada Vane"]],
        [["Ship", "Petrel"], ["Master", "Ada Vane"], []],
        [["Ship", "Petrel"]],
        [["Our crew", "as of May"], []],
    ],
)
@pytest.mark.parametrize("headings", [["Name", "Rank"], ["Hero", "Rank"]])
def test_a_few_rows_above_the_headings_are_named_as_left_out(gm, above, headings):
    write(*above, [*headings, "HP"], ["Ben", "sailor", 9])
    said = gm.says("import roster r.csv")
    assert (names(gm, "ship"), names(gm, "character")) == ([], ["Ben"])
    assert all(f'Row {n} ("{row[0]}")' in said for n, row in enumerate(above, 1) if row)


def test_after_an_empty_row_it_is_a_question(gm):
    write(["Vessel", "Type"], ["Tern", "Sloop"], [], ["Hero", "Cargo"], ["Ada", "rum"])
    gm.refuses("import roster r.csv --masts 2", "could be headings, or data", "A4=character")
    gm("import roster r.csv --masts 2 --column A4=character")
    assert (names(gm, "ship"), names(gm, "character")) == (["Tern"], ["Ada"])


def test_a_row_with_only_skipped_cells_is_mentioned(gm):
    write(["Character", "Notes"], ["Ada", ""], ["", "Ben joins in May"])
    assert 'Row 3 ("Ben joins in May")' in gm.says("import roster r.csv --column Notes=skip")


def test_a_file_of_empty_lines_is_refused(gm):
    Path("r.csv").write_text("Character\nAda" + "\n" * 1_200_000)
    gm.refuses("import roster r.csv", "1,100,000 lines")


HEADINGS = [
    ["Vessel Name", "Type"], ["Vessel", "Use"], ["Name", "Masts", "Use"], ["Name", "Player"],
    ["Character", "Notes", "HP"], ["Character"], ["Sloop", "Use"], [],
]  # fmt: skip
# Names and cells that could be taken for headings, totals or titles.
ODD_NAMES = ["Hero", "Fate", "Boat", "Treasure", "Total", "Sum", "Crew", "Prizes", "Gold", "Kit"]
ODD_CELLS = ["Cargo", "Ship", "Gold", "Loot", "Hero", "Packet", "Packet", ""]


def any_sheet(dice):
    """Its rows, and the name in each row of data."""
    rows, data = [], []
    spare = [*ODD_NAMES, *(f"Hand {letter}" for letter in "ABCDEFGHIJKL"), "No 7", "Q: who"]
    dice.shuffle(spare)
    for _ in range(dice.randint(1, 3)):
        rows += dice.choice([[], [], [[]], [["The books"]], [[], ["The books"]]])
        rows.append(headings := dice.choice(HEADINGS))
        for _ in range(dice.randint(1, 6)):
            rows += [[]] * (dice.random() < 0.1)
            cells = [
                2 if h in ("Masts", "HP") else dice.choice(ODD_CELLS) for h in headings or "AB"
            ]
            data.append(spare.pop())
            rows.append([data[-1], *cells[1:]])
    return rows, data


def test_no_row_that_holds_data_is_left_out_unmentioned(gm):
    imported = 0
    with Campaign.open(gm.path) as campaign:
        for seed in range(300):
            dice = Random(seed)
            rows, data = any_sheet(dice)
            file = "r.csv" if seed % 10 else "roster.xlsx"
            write(*rows) if seed % 10 else save_workbook(Books=rows)
            try:
                result = campaign.import_roster(file, masts=dice.choice([2, 2, None]), dry_run=True)
            except Refusal:
                continue
            imported += 1
            entered = {event.get("name") for event in result["events"]}
            # With no headings, another column may be taken for the names, and this one kept.
            entered |= {name for name in data if f": {name}" in " ".join(result["lines"])}
            notes = " ".join(result["notes"])
            lost = [name for name in data if name not in entered and json.dumps(name) not in notes]
            assert lost == [], f"seed {seed}\n{as_text(rows)}{notes}"
    assert imported > 60  # refusing everything would pass too
