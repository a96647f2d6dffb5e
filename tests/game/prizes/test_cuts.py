"""Charges and cuts, and whose purse a cut reaches."""

import pytest

from tests.helpers import livres
from tracker import Campaign


def test_charges_add_up(company):
    assert company.json("prize divide Rover 1000 --charges 100 --charges 200")["charges"] == livres(
        300
    )
    with Campaign.open(company.path) as campaign:
        for charges, total in (([100, "0/10"], livres(100, 10)), (100, livres(100))):
            prize = campaign.record("prize divide", ship="Rover", amount=1000, charges=charges)
            assert prize["charges"] == total


def test_a_cut_on_a_whole_name_reaches_that_purse(company):
    company("character add 'Ada Byron'")
    table = company.says(
        "prize divide Rover 100 --cut 'ada byron=1/2' --cut Galleon=1/4 --cut Ada=1/10"
    )
    assert "(1/2), to Ada Byron's purse 50/0/0" in table
    assert "(1/4), to Galleon's chest 25/0/0" in table
    assert company.character("Ada")["purse"] == livres(50)
    assert company.ship("Galleon")["chest"] == livres(25)
    assert "cut of a prize +50/0/0" in company.says("purse show Ada")
    assert "A cut of 25 livres is paid to Galleon's chest." in company.says("why 8")
    assert company.json("prize show")["cut_payees"] == {
        "ada byron": {"name": "Ada Byron", "kind": "character"},
        "Galleon": {"name": "Galleon", "kind": "ship"},
    }
    assert company.json("verify")["ok"]
    company("undo")
    assert company.character("Ada")["purse"] == 0


def test_a_name_that_a_ship_and_a_character_share_must_say_which(company):
    company("character add Galleon")
    company.refuses("prize divide Rover 100 --cut Galleon=1/2", "character:Galleon", "ship:Galleon")
    company.refuses("prize divide Rover 100 --cut Anne=1/4 --cut character:Anne=1/4", "same name")
    company("prize divide Rover 100 --cut ship:Galleon=1/2")
    assert company.ship("Galleon")["chest"] == livres(50)
    assert company.character("Galleon")["purse"] == 0


def test_a_cut_stays_as_it_was_typed_when_decided_again_or_retyped(company):
    company.play("""
        character add Bea
        prize divide Rover 100 --cut Ada=1/2 --cut Bea=1/4
        character edit Bea --name Cora
        insert 8 --reason r -- character add Ada
    """)
    typed = company.json("show 8")["command"].removeprefix("tracker ")
    assert "--cut outside:Ada=1/2 --cut Cora=1/4" in typed
    company(typed)
    assert company.character("Ada")["purse"] == 0
    assert company.character("Cora")["purse"] == livres(50)


@pytest.mark.parametrize(
    ("count", "why"), [(5000, "the limit is 200"), (200, "more than the whole")]
)
def test_a_heap_of_cuts_is_refused_in_a_few_words(company, count, why):
    cuts = [f"--cut=c{n}=9999/{900_001 + n}" for n in range(count)]
    assert len(company.refuses("prize divide Rover 100", why, more=cuts).err) < 200
