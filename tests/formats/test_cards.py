import csv
import re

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
    listed = {card.row: card for card in cards.read_deck(COMMUNITY_LIST).cards}
    with Campaign.open(gm.path) as campaign, campaign.batch():
        for number, row in rows:
            # Searching the whole list anew for each ship would take minutes.
            namesakes = [card for card in listed.values() if card.name == listed[number].name]
            monkeypatch.setattr(cards, "read_deck", lambda *_, found=namesakes: (found, []))
            campaign.record(
                "ship add", name=f"Ship {number}", card=row["Name"], set=f"row {number}"
            )
    assert len(rows) == 1283
    assert [ship["masts"] for ship in gm.json("ship list")] == [
        float(row["Masts"]) for _, row in rows
    ]


def test_a_cards_whole_text_is_shown_and_kept(deck):
    deck("ship add --card gannet --crew Captain")
    for line in ("cards search gannet", "ship show gannet", "log"):
        assert "Schooner. This ship gets +1 on boarding rolls. She gets +2" in deck.says(line)
    assert "She may sail and fire at once." in deck.says("ship show gannet")


def test_a_second_sentence_raises_the_bonus_against_a_kind_of_ship(deck):
    deck.play("ship add --card gannet\nship add --card coils\nship add --card roble")
    odds = [deck.json(f"odds board Gannet {enemy}") for enemy in ("coils", "roble")]
    assert [each["dice"]["attacker"] for each in odds] == [3, 2]


def test_crew_named_with_a_ships_card_bring_their_own(deck):
    said = deck.says(
        "ship add --card roble --crew 'brawler bo' --crew Cook --crew Brawl --crew 'Nail Shot'"
    )
    assert "the earliest is taken: First Tide 013, not Second Tide 015" in said
    assert "Cook has no card, and is a plain piece." in said
    ship = deck.ship("roble")
    assert (ship["crew"], ship["dice"]) == (["brawler bo", "Cook", "Brawl"], 3 + 3 + 1)
    assert [item["name"] for item in ship["equipment"]] == ["Nail Shot"]
    deck("ship add --card gannet --crew 'Brawler Bo (second)'")
    assert deck.ship("gannet")["dice"] == 2 + 1 + 3
    deck.refuses("ship add --card coils --crew 'Brawler Bo (third)'", "First Tide or Second Tide")


def test_the_printed_command_amends_a_ship_without_losing_her_cards(deck, monkeypatch):
    deck("ship add --card tortuga --crew 'Mad Meg, the Bold' --equipment 'Boarding Nets'")
    before, printed = deck.ship("tortuga"), deck.json("show 2")["command"]
    monkeypatch.delenv("TRACKER_CARDS")
    deck(f"amend 2 --reason x -- {printed} --hands 9")
    assert deck.ship("tortuga") == before | {"hands": 9}


@pytest.mark.parametrize("command", ["ship equip", "crew add"])
def test_equipment_is_attached_from_its_card(deck, command):
    deck.play(f"ship add --card roble\n{command} roble --card 'Nail Shot'\nship add Tern --masts 1")
    assert (deck.ship("roble")["dice"], deck.ship("roble")["crew"]) == (3, [])
    assert "Load one cannon with nails. If it hits" in deck.says("board start Tern roble")


def test_keywords_are_applied_or_brought_to_mind(deck):
    deck.play("ship add --card tortuga\nship add --card gannet")
    assert deck.ship("tortuga")["abilities"] == ["turtle-ship"]
    said = deck.says("ship ram tortuga gannet")
    assert "Reminder, La Tortuga: Fear" in said
    assert "Schooner" not in said


@needs_the_list
def test_the_worked_example_plays_from_the_real_cards(gm, monkeypatch):
    monkeypatch.setenv("TRACKER_CARDS", str(COMMUNITY_LIST))
    gm("ship add --card Zephyr --crew 'Captain Jack Hawkins' --crew Oarsman")
    gm("ship add --card 'El Leon' --crew Explorer")
    ram = gm.says("ship ram Zephyr Leon --masts 1")
    assert "for no damage" in ram
    assert "Captain Jack Hawkins's ram-kills-crew" in ram
    assert (gm.ship("Leon")["masts"], gm.ship("Leon")["crew"]) == (3, [])
    gm.play("ship shoot Zephyr Leon\nboard start Zephyr Leon")
    assert gm.json("board show")["dice"] == {"attacker": 4, "defender": 3}
    for ours, theirs in (("6311", "433"), ("4421", "53"), ("422", "41"), ("643", "5")):
        gm(f"board roll --attacker {ours} --defender {theirs}")
    fight = gm.json("board show")
    assert [each["lost"] for each in fight["rounds"]] == ["mast", ["Oarsman"], "mast", "mast"]
    assert gm.ship("Leon")["captured_by"] == "Zephyr"


# Written apart from the reader's own patterns, and wider than the abilities that it applies.
RELEVANT = re.compile(
    r"\bram|\bpin|\bboard|re-?roll|cancel|(can't|cannot) use|no (crew )?abilities"
    r"|\bcrew.*(eliminat|captur|kill)|(eliminat|captur|kill|remove).*\bcrew|opponent is"
    r"|\bfear\b|ghost ship|^(turtle ship|sea monster|submarine|kraken|titan|sea dragon)\.$"
)
# What a sentence must have produced, by a phrase in it, to count as applied.
APPLIED_AS = {
    "opponent is a sea monster or submarine": {
        "extra-die-vs:sea-monster",
        "extra-die-vs:submarine",
    },
    "opponent is a sea monster": {"extra-die-vs:sea-monster"},
    "opponent is a submarine": {"extra-die-vs:submarine"},
    "rolls against": {"extra-die-vs"},
    "rolls for every": {"extra-die-per-crew"},
    "boarding rolls": {"extra-die"},
    "boarding bonuses": {"no-enemy-bonus"},
    "eliminate all": {"kill-all-crew"},
    "also eliminates": {"win-takes-mast"},
    "unless she sinks": {"crew-protected"},
    "its ship sinks": {"protected"},
    "ramming": {"ram-proof"},
    "and one mast": {"ram-kills-crew", "ram-takes-mast"},
    "is pinned": {"ram-kills-crew"},
    "be pinned": {"never-pinned"},
    "turtle ship": {"turtle-ship"},
    "sea monster": {"sea-monster"},
    "submarine": {"submarine"},
}


def is_applied(sentence, abilities):
    held = {*abilities, *(ability.partition(":")[0] for ability in abilities)}
    needed = next((needed for phrase, needed in APPLIED_AS.items() if phrase in sentence), None)
    return bool(needed) and needed <= held


def relevant_parts(text):
    for sentence in re.split(r"(?<=\.) +|(?<=[a-z]\.)(?=[A-Z])", text):
        parts = sentence.split(", ")
        keywords = all(len(part.split()) <= 2 for part in parts)
        for part in parts if keywords else [sentence]:
            if RELEVANT.search(part.lower().rstrip(".") + "."):
                yield part.lower().rstrip(".")


@needs_the_list
def test_every_relevant_sentence_in_the_community_list_is_applied_or_shown(gm, monkeypatch):
    commands = {"ship": "ship add", "crew": "crew add"}
    commands |= dict.fromkeys(("equipment", "treasure"), "ship equip")
    listed = cards.read_deck(COMMUNITY_LIST).cards
    texts = {(card.sort, card.text): card for card in listed if card.sort in commands}
    checked, dropped = 0, []
    with Campaign.open(gm.path) as campaign, campaign.batch():
        campaign.record("ship add", name="Enemy", masts=20)
        for card in texts.values():
            if not (parts := list(relevant_parts(card.text))):
                continue
            monkeypatch.setattr(cards, "read_deck", lambda *_, only=card: ([only], []))
            name = f"Ship {card.row}"
            if not card.is_ship:
                campaign.record("ship add", name=name, masts=1)
            whose = {"name" if card.is_ship else "ship": name}
            campaign.record(commands[card.sort], card=card.name, **whose)
            ship = campaign.ask("ship show", ship=name)
            bearer = [*ship["company"], *ship["equipment"], ship][0]
            assert card.text in bearer["card"]
            for fight in (
                campaign.record("ship ram", ship=name, target="Enemy", dry_run=True),
                campaign.record("board start", attacker=name, defender="Enemy", dry_run=True),
            ):
                shown = " ".join(fight["lines"]).lower()
                unshown = (part for part in parts if part not in shown)
                dropped += [part for part in unshown if not is_applied(part, bearer["abilities"])]
            checked += len(parts)
    assert not dropped, "\n".join(dict.fromkeys(dropped))
    assert checked > 300


FLAWED = """Type,Name,Masts,Ability,SheetName
Ship,Tern,2,,First Tide
Ship,,3,Fear.,First Tide
,,,,Edits Log
,Skua,1,,First Tide
Ship,Gull,1,If she rams, roll again.,First Tide
Name,Ability,Type,Masts
Auk,,Ship,4
"""


@pytest.fixture
def flawed(gm, monkeypatch):
    (gm.path.parent / "flawed.csv").write_text(FLAWED)
    monkeypatch.setenv("TRACKER_CARDS", "flawed.csv")
    return gm


def test_a_row_that_gives_no_card_is_named(flawed):
    nameless = "having no name: Row 3."
    (flawed.path.parent / "fleets.txt").write_text("Red:\nTern\n")
    for command in ("cards search tern", "import fleets fleets.txt"):
        said = flawed.says(command)
        assert nameless in said and "no type, and so never added: Row 5." in said
    assert nameless in flawed.run("--json cards search tern").err
    assert nameless in flawed.says("ship add --card Auk --crew Bo")
    flawed.refuses("ship add --card Petrel", nameless)


def test_a_card_cut_by_a_stray_comma_warns_and_new_headings_are_followed(flawed):
    assert "row 6 of the card list has more cells" in flawed.says("ship add --card Gull")
    assert [(card["type"], card["masts"]) for card in flawed.json("cards search auk")] == [
        ("Ship", 4)
    ]


@needs_the_list
def test_nothing_is_amiss_in_the_community_list():
    found, left_out = cards.read_deck(COMMUNITY_LIST)
    assert (len(found), left_out, [card for card in found if card.warning]) == (2710, [], [])
