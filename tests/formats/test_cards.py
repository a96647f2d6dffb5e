import csv

import pytest

from tests.helpers import FIXTURES, ROOT
from tracker import Campaign
from tracker.formats import cards

COMMUNITY_LIST = ROOT.parent / "shared" / "data" / "pirates-cards.csv"
needs_the_list = pytest.mark.skipif(not COMMUNITY_LIST.exists(), reason="no community card list")


@pytest.fixture
def deck(gm, monkeypatch):
    monkeypatch.setenv("TRACKER_CARDS", str(FIXTURES / "cards.csv"))
    return gm


def test_cards_that_differ_in_play_are_listed_to_choose_from(deck):
    deck.refuses(
        "ship add --card wasp",
        '--card "Sea Wasp" --set "First Tide"',
        "5 masts, extra-die",
        "2 masts",
    )
    assert "Understood: extra-die" in deck.says("ship add --card wasp --set first")
    ship = deck.ship("Sea Wasp")
    assert (ship["name"], ship["masts"], ship["faction"], ship["dice"]) == (
        "Sea Wasp",
        5,
        "Pirate",
        6,
    )


def test_a_cannon_bonus_is_no_boarding_bonus_so_the_reprint_is_the_same(deck):
    deck("ship add Gull --card mouette")
    assert deck.ship("Gull")["abilities"] == []


def test_boarding_text_that_is_not_understood_is_shown_and_kept(deck):
    for line in ("cards search teapot", "ship add --card teapot", "ship show teapot"):
        assert "On Sundays she may board twice." in deck.says(line)
    assert deck.ship("teapot")["abilities"] == ["extra-die-vs:French"]


def test_crew_and_characters_from_cards(deck):
    deck.play("ship add Tern --masts 1\ncrew add Tern --card brawler")
    assert "while it rains" in deck.says("character add --card 'nan gale' --ship Tern")
    assert (deck.ship("Tern")["crew"], deck.ship("Tern")["dice"]) == (["Brawler", "Nan Gale"], 5)


def test_a_set_without_a_card_is_refused_in_a_correction_too(deck):
    deck("ship add Tern --masts 1")
    for before in ("", "amend 2 --reason x --"):
        deck.refuses(f"{before} ship add Gull --masts 2 --set first", "goes with --card")


def test_no_such_card_and_no_list(deck, monkeypatch):
    deck.refuses("ship add --card 'Sea Wisp'", "Did you mean Sea Wasp")
    deck.refuses("ship add --card brawler", "no ship card")
    monkeypatch.delenv("TRACKER_CARDS")
    deck.refuses("cards search wasp", "--cards FILE")


@needs_the_list
def test_every_ship_in_the_community_list_can_be_picked_and_added(gm, monkeypatch):
    with COMMUNITY_LIST.open(encoding="utf-8", newline="") as file:
        rows = [
            (n, row)
            for n, row in enumerate(csv.DictReader(file), 2)
            if row["Type"].strip() == "Ship"
        ]
    listed = {card.row: card for card in cards.read_cards(COMMUNITY_LIST)}
    with Campaign.open(gm.path) as campaign, campaign.batch():
        for number, row in rows:
            # Searching the whole list anew for each ship would take minutes.
            namesakes = [card for card in listed.values() if card.name == listed[number].name]
            monkeypatch.setattr(cards, "read_cards", lambda _, found=namesakes: found)
            campaign.record(
                "ship add", name=f"Ship {number}", card=row["Name"], set=f"row {number}"
            )
    assert len(rows) == 1283
    assert [ship["masts"] for ship in gm.json("ship list")] == [
        float(row["Masts"]) for _, row in rows
    ]


@needs_the_list
def test_no_boarding_text_in_the_community_list_is_dropped():
    about_boarding = [c for c in cards.read_cards(COMMUNITY_LIST) if "boarding" in c.text.lower()]
    assert len(about_boarding) > 200
    assert all(card.abilities or card.not_understood for card in about_boarding)
