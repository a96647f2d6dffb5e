"""Who knows a secret, and what ends one. tests/queries/test_law_of_secrets.py has the law."""

import pytest

from tests.helpers import livres


def ships(gm, viewer="table"):
    return [ship["name"] for ship in gm.json("ship list --seen-by", viewer)]


@pytest.fixture
def bribe(company):
    """Entry 8 is the bribe."""
    company.play("""
        purse pay 100 --to Kidd --reason savings
        purse pay 40 --from Kidd --to Anne --reason bribe --secret
    """)
    return company


@pytest.mark.parametrize(
    ("viewer", "purse"), [("Red", 40), ("blue", 40), ("Green", 0), ("table", 0)]
)
def test_a_secret_payment_is_known_to_its_parties(bribe, viewer, purse):
    assert bribe.json("character show Anne --seen-by", viewer)["purse"] == livres(purse)
    assert ("bribe" in bribe("log --seen-by", viewer)) == bool(purse)


def test_revealing_shows_it_and_undo_hides_it_again(bribe):
    bribe("reveal 8")
    assert "bribe" in bribe("log --seen-by table")
    bribe.refuses("reveal 8", "was revealed at entry 9")
    bribe("undo")
    assert "bribe" not in bribe("log --all --seen-by table")


def test_spending_secret_coin_warns_of_what_will_show(bribe):
    said = bribe.says("purse pay 10 --from Anne --reason rum")
    assert "The table will see -10 livres left for Anne" in said


def test_a_viewer_gets_no_hash_and_must_exist(bribe):
    assert bribe.json("show 7")["hash"]
    assert not bribe.json("show 7 --seen-by table")["hash"]
    bribe.refuses("status --seen-by Gren", "Did you mean Green?")


def test_the_game_masters_own_copies_hold_everything(bribe):
    assert "bribe" in bribe("export log")


def test_a_ship_in_ambush_is_hidden_until_a_public_entry_names_her(company):
    company.play("""
        ship add Shark --masts 2 --secret
        character add Morgan --ship Shark
        ship casualty Shark --masts 1
    """)
    assert ships(company) == ["Rover", "Galleon"]
    assert "Morgan" not in company("log --seen-by Red")
    assert "Shark (" not in company("ship show Rover") and "a secret" in company("ship show Shark")
    assert "this gives away Shark" in company.says("ship ram Shark Rover")
    assert ships(company) == ["Rover", "Galleon", "Shark"]
    assert company.json("character show Morgan --seen-by table")["ship"] == "Shark"


def test_a_secret_character_cannot_join_a_known_ship(company):
    company.refuses("character add Spy --ship Rover --secret", "cannot join Rover")
    company("character add Spy --secret")
    company.refuses("character edit Spy --ship Rover", "reveal 7")


def test_amending_an_entry_to_secret_hides_its_earlier_versions(company):
    company("note 'Gunn is a spy'")
    company("amend 7 --reason 'the spy, hush' -- note 'Gunn is a spy' --secret")
    for asked in ("log --all", "log --at 7 --as-recorded", "replay", "diff 6 8 --as-recorded"):
        result = company.run(f"{asked} --seen-by table")
        assert "spy" not in result.out + result.err


def test_a_player_named_table_is_not_the_whole_table(bribe):
    bribe("character edit Anne --player Table")
    assert "bribe" in bribe("log --seen-by player:table")
    assert "bribe" not in bribe("log --seen-by Table")
