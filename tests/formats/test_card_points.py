"""The card list's Point Cost, and fleets that are launched from it."""

import pytest

from tests.formats.test_cards import COMMUNITY_LIST, needs_the_list
from tracker.formats.cards import search

CARDS = """Type,Name,Point Cost,Masts,Cannons,Ability,SheetName
Ship,Tern,10.0,2,,,First Tide
Ship,Kite,4,1,,,First Tide
Ship,Kite,6,1,,,Second Tide
Ship,Smudge,lots,1,,,First Tide
Crew,Steersman,2,,,,First Tide
Crew,Skipper,3 pts,,,,First Tide
Crew,Mascot,0.0,,,,First Tide
Equipment,Nets,1,,,,First Tide
Treasure,Pearl,,,,,First Tide
Fort,Gull Rock,3 gold,,3L-2S,,First Tide
"""


@pytest.fixture
def deck(gm, monkeypatch):
    (gm.path.parent / "cards.csv").write_text(CARDS, encoding="utf-8")
    monkeypatch.setenv("TRACKER_CARDS", "cards.csv")
    return gm


def listing(gm, text):
    (gm.path.parent / "fleets.txt").write_text(text, encoding="utf-8")
    return "import fleets fleets.txt"


def points(gm):
    return {ship["name"]: (ship["points"], ship["unpriced"]) for ship in gm.json("ship list")}


def test_each_way_of_writing_a_cost_is_read_or_named(deck):
    cards, warnings = search("tide", None)
    assert [card["points"] for card in cards] == [10, 4, 6, None, 2, 3, 0, 1, None, None]
    assert cards[-1]["gold"] == 3
    [warning] = warnings
    assert 'Smudge: row 5 of the card list has the point cost "lots"' in warning
    assert "row 5" in deck.says("ship add --card Smudge")
    assert "2 masts, 10 points" in deck("cards search tern")


def test_a_typed_price_wins_and_a_choice_of_prices_is_told(deck):
    deck("ship add --card Tern --points 0 --crew Mascot --equipment Nets")
    assert "the earliest is taken: First Tide" in deck.says("ship add --card Kite")
    assert points(deck) == {"Tern": (1, 0), "Kite": (4, 0)}


def test_a_fort_says_how_to_enter_it(deck):
    how = 'ship add "Gull Rock" --masts 2 --points 0 --fleet FLEET --paid-by WHO --cost 3'
    deck.refuses("ship add --card gull", "Gull Rock is a fort", how)
    deck.refuses(listing(deck, "Red:\nGull Rock"), "Line 2", how)


def test_what_is_in_the_books_is_priced_from_the_list(deck):
    old = deck.path.parent / "old.csv"
    old.write_text(CARDS.replace("Point Cost", "Notes"), encoding="utf-8")
    deck.play("""
        ship add Renamed --card Kite --set "Second Tide" --cards old.csv
        ship add Kite --masts 1
        ship add Tern --masts 2 --crew skipper --crew Parrot --equipment Nets
        crew add Tern Steersman --points 9
        ship add Hush --card Tern --cards old.csv --secret
    """)
    said = deck.says("cards price")
    assert "Kite (its printings cost 4 or 6) and Parrot of Tern (no card)" in said
    expected = {"Renamed": (6, 0), "Kite": (0, 1), "Tern": (10 + 3 + 9 + 1, 1), "Hush": (0, 1)}
    assert points(deck) == expected
    deck.refuses("cards price", "none of these")
    deck("cards price Hush")
    assert [ship["name"] for ship in deck.json("ship list --seen-by table")] == [*expected][:3]
    assert points(deck)["Hush"] == (10, 0)


def test_a_correction_keeps_the_list_off_what_is_no_longer_unpriced_or_aboard(deck):
    deck.play("""
        ship add Tern --masts 2 --crew Skipper --crew Steersman --equipment Nets
        note Calm
        cards price
    """)
    deck("amend 3 --reason x --recompute -- ship edit Tern --points 7")
    assert points(deck) == {"Tern": (7 + 3 + 2 + 1, 0)}
    deck("amend 3 --reason x --recompute -- ship casualty Tern --crew Skipper")
    assert deck.json("show 4")["lines"] == ["Points: Tern 10, Steersman 2, Nets 1."]


def test_an_import_has_a_line_for_each_ship(deck):
    command = listing(deck, "Red:\nTern + skipper, steersman x2\nKite (Second Tide) + Nets")
    assert deck.json(command)["lines"] == [
        "Tern joins Red: 2 masts, with Skipper and Steersman x2; 17 points.",
        "Kite joins Red: 1 mast, with Nets; 7 points.",
        "That is 2 ships, in the fleet Red.",
    ]


def test_a_fleet_list_from_a_spreadsheet_and_a_card_without_masts(deck):
    deck(listing(deck, '"Red","Pirate"\n"Tern","skipper"'))
    assert (deck.ship("Tern")["fleet"], points(deck)) == ("Red", {"Tern": (13, 0)})
    (deck.path.parent / "cards.csv").write_text(CARDS + "Ship,Hulk,1,?", encoding="utf-8")
    deck.refuses(listing(deck, "Red:\nHulk"), "Row 12 of the card list gives Hulk no number")


def twelve_gold_launches(gm, ship, cheap, dear):
    gm("fleet add Green --gold 12")
    launch = f"ship add --card {ship} --fleet Green --paid-by Green --crew"
    gm.refuses(f"{launch} {dear}", "1 livre short")
    gm(f"{launch} {cheap}")
    green = gm.json("fleet show Green")
    return green["points"], green["treasury"]


def test_a_ship_costs_her_points_with_those_of_her_crew(deck):
    assert twelve_gold_launches(deck, "Tern", "Steersman", "Skipper") == (12, 0)


@needs_the_list
def test_the_points_of_the_worked_example(gm, monkeypatch):
    monkeypatch.setenv("TRACKER_CARDS", str(COMMUNITY_LIST))
    gm(listing(gm, "Red:\nZephyr + Captain Jack Hawkins, Oarsman\n\nBlue:\nEl Leon + Explorer"))
    assert points(gm) == {"Zephyr": (10, 0), "El Leon": (10, 0)}
    gm.play("""
        ship casualty "El Leon" --crew Explorer
        board start Zephyr "El Leon"
        board roll --attacker 6311 --defender 433
        board roll --attacker 4421 --defender 53 --lose Oarsman
        board roll --attacker 422 --defender 41
        board roll --attacker 643 --defender 5
    """)
    assert {f["name"]: f["points"] for f in gm.json("fleet list")} == {"Red": 18, "Blue": 0}
    assert twelve_gold_launches(gm, "Raven", "Helmsman", "Captain") == (12, 0)
