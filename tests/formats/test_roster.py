import csv
import datetime
import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.helpers import livres

SHIPS = [
    ["name", "masts", "faction", "hands", "crew", "abilities", "chest"],
    ["Étoile", 3, "French", 1200, "Oarsman, Oarsman", "extra-die; extra-die-vs:Spanish", 120.5],
    ["Tern", 1, "", "", "", "", ""],
]
PEOPLE = [
    ["name", "ship", "player", "rank", "duty", "hp", "damage", "purse", "extra shares"],
    ["Émile Roux", "Étoile", "Red", "Ship's Pilot", "helm", 12, 3, 1200.25, 1.5],
    ["Mary Lark", "", "", "", "", "", "", -5, ""],
]


def as_text(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def with_decimal_commas(rows):
    return [
        [
            f"{c:,}".translate(str.maketrans(",.", ".,")) if isinstance(c, int | float) else c
            for c in row
        ]
        for row in rows
    ]


def save_workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("roster.xlsx")
    return book


def assert_came_over(gm):
    ship, emile, mary = gm.ship("Étoile"), gm.character("Émile Roux"), gm.character("Mary Lark")
    assert [each["name"] for each in gm.json("ship list")] == ["Étoile", "Tern"]
    assert (ship["masts"], ship["faction"], ship["hands"], ship["chest"]) == (
        3,
        "French",
        1200,
        livres(120, 10),
    )
    assert (ship["crew"], ship["abilities"]) == (
        ["Oarsman", "Oarsman", "Émile Roux"],
        ["extra-die", "extra-die-vs:Spanish"],
    )
    assert (emile["rank"], emile["duty"], emile["hp"], emile["max_hp"]) == (
        "ships-pilot",
        "helm",
        9,
        12,
    )
    assert (emile["player"], emile["purse"], emile["unpaid_shares"]) == (
        "Red",
        livres(1200, 5),
        "3/2",
    )
    assert (mary["ship"], mary["hp"], mary["purse"]) == (None, 10, -livres(5))
    assert len(gm.json("character list")) == 2


BOTH = SHIPS + PEOPLE
SYNONYMS = [
    [" Vessel ", "MASTS", "Nation", "Men", "Crew Pieces", "Ability", "Treasury (livres)", "Notes"],
    *SHIPS[1:],
    [
        "Character",
        "Aboard",
        "Played by",
        "Position",
        "Station",
        "Hit Points",
        "Wounds",
        "Gold",
        "extra_shares",
    ],
    *PEOPLE[1:],
]
TITLED = [
    ["Our fleet, 1668"],
    [],
    SHIPS[0],
    [""] * 7,
    *SHIPS[1:],
    ["Total", 4],
    [],
    ["The company"],
    *PEOPLE,
    [],
    ["Saved on 12 May"],
]
SAVED = {
    "clean": as_text(BOTH).encode(),
    "semicolons and decimal commas": as_text(with_decimal_commas(BOTH), ";").encode("cp1252"),
    "tabs in UTF-16": as_text(BOTH, "\t").encode("utf-16"),
    "UTF-16 with no mark": as_text(BOTH).encode("utf-16-le"),
    "a separator line": ("sep=|\n" + as_text(BOTH, "|")).encode("utf-8-sig"),
    "an old Mac": as_text(BOTH, lineterminator="\r", quoting=csv.QUOTE_ALL).encode("mac-roman"),
    "exponents": as_text(BOTH).replace("1200.25", "1.20025E+03").encode(),
    "synonyms": as_text(SYNONYMS).encode(),
    "titles, gaps and totals": as_text(TITLED).encode(),
    "an empty first column": as_text([["", *row] for row in BOTH]).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_gives_the_same_result_however_it_was_saved(gm, how):
    Path("roster.csv").write_bytes(SAVED[how])
    assert gm.json("import roster roster.csv")["entry"] == 2
    assert_came_over(gm)


def test_a_workbook_comes_over_in_one_undoable_entry(gm):
    save_workbook(Company=PEOPLE, Fleet=[["The fleet"], *SHIPS], Notes=[["rum"]])
    before = gm.path.read_bytes()
    assert 'Sheet "Notes"' in gm("import roster roster.xlsx --dry-run")
    assert gm.path.read_bytes() == before
    gm("import roster roster.xlsx")
    Path("roster.xlsx").unlink()
    gm("undo")
    assert gm.json("ship list") == gm.json("character list") == []
    gm("redo")
    assert_came_over(gm)


def test_ships_and_characters_in_one_table(company):
    Path("r.csv").write_text(
        "name,masts,ship,rank,hp\nTern,2,,,\nMary,,tern,captain,7/12\nTom,,Rover,,\n"
    )
    company("import roster r.csv")
    assert (company.ship("Tern")["crew"], company.character("Mary")["hp"]) == (["Mary"], 7)
    assert company.character("Tom")["ship"] == "Rover"


def test_every_problem_is_listed_by_row_and_column(company):
    Path("r.csv").write_text(
        "name;masts;crew;chest\nRover;2;;\nTern;many;Cook, 40;1.200\nTern;21;;\n;1;;\n"
        "name;ship;rank\nMary;Nowhere;captian\nTom;;sailor;stray\n"
    )
    company.refuses(
        "import roster r.csv",
        "10 problems",
        "Row 2, column A (name): There is already a ship named Rover",
        "Row 3, column B (masts)",
        "Row 3, column C (crew)",
        'Row 3, column D (chest): "1.200" is ambiguous. Write 1200 or 1.2.',
        "Row 4, column A (name): Tern is also in row 3",
        "Row 4, column B (masts)",
        "Row 5, column A (name)",
        "Row 7, column B (ship)",
        'Row 7, column C (rank): There is no rank "captian". Did you mean captain?',
        "Row 8, column D",
    )


def test_cells_that_a_workbook_has_spoilt_are_not_guessed_at(gm):
    save_workbook(
        Crew=[["name", "purse", "extra shares"], ["Mary", "=1+1", datetime.date(2026, 1, 2)]]
    )
    gm.refuses(
        "import roster roster.xlsx", "column B (purse): the formula has no value", "made a date"
    )


def test_a_merged_cell_holds_for_every_row_it_covers(company):
    book = save_workbook(Crew=[["ship", "name"], ["Rover", "Mary"], [None, "Tom"], [None, "Ned"]])
    book["Crew"].merge_cells("A2:A3")
    book.save("roster.xlsx")
    company("import roster roster.xlsx")
    assert [company.character(name)["ship"] for name in ("Mary", "Tom", "Ned")] == [
        "Rover",
        "Rover",
        None,
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("a,b\n1,2", "head the columns"),
        ('name,masts\n"Tern,2', "never closed"),
        ("name,rank\nMary,sailor\n---", "no letter or digit"),
        ("name,gold\nTern,5", "a ship or a character"),
        ("name,hp,Hit points\nA,1,2", "both give the hp"),
    ],
)
def test_a_file_that_is_no_roster(gm, text, cause):
    Path("r.csv").write_text(text)
    gm.refuses("import roster r.csv", cause)
