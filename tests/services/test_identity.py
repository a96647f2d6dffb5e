"""Who is who after an amendment, and what stands after corrections of corrections."""

import json
from itertools import permutations
from pathlib import Path

import pytest

from tests.helpers import livres


def roster(*rows, heading="name,hp,extra shares"):
    Path("r.csv").write_text("\n".join([heading, *rows]), encoding="utf-8")
    return "import roster r.csv"


def amend(gm, entry, command, flags=""):
    return gm.json(f"amend {entry} --reason x {flags} -- {command}")


def purses(gm):
    return {person["name"]: person["purse"] // livres(1) for person in gm.json("character list")}


@pytest.mark.parametrize("rows", list(permutations(["Abel,9/10,2", "Anne,7/10,1", "Bob,10,"])))
def test_people_keep_their_histories_in_any_order_of_rows(gm, rows):
    gm(roster("Anne,7/10,1", "Bob,10,"))
    gm.play("""
        award bonus Anne 500 --reason r
        character die Bob
        award revoke 2.1 --reason r
        character heal Anne 2
    """)
    assert amend(gm, 2, roster(*rows))["recomputed"] == []
    gm("insert 2 --reason 'decides it all again' -- note first")
    assert purses(gm) == {"Abel": 0, "Anne": 500, "Bob": 0}
    assert {
        name: (person["status"], person["hp"], person["extra_shares"])
        for name in ("Abel", "Anne", "Bob")
        if (person := gm.character(name))
    } == {"Abel": ("active", 9, "2"), "Anne": ("active", 9, "0"), "Bob": ("dead", 10, "0")}
    assert gm.json("verify")["ok"]


def test_ships_and_their_crew_keep_their_histories(gm):
    gm(roster("Tern,2,Oar;Cook", "Wasp,3,Oar", heading="name,masts,crew"))
    gm.play("ship casualty Tern --crew Oar\nship sink Wasp")
    rows = "Kite,1,Oar", "Wasp,3,Oar", "Tern,2,Gunner;Cook;Oar"
    assert amend(gm, 2, roster(*rows, heading="name,masts,crew"))["recomputed"] == []
    assert [gm.ship(name)["crew"] for name in ("Kite", "Tern")] == [["Oar"], ["Gunner", "Cook"]]
    assert gm.ship("Wasp")["masts"] == 0


def test_a_respelt_ship_keeps_her_crew_in_any_order(gm):
    gm.play("ship add Trn --masts 1 --crew Oar --crew Cook\nship casualty Trn --crew Oar")
    result = amend(gm, 2, "ship add Tern --masts 1 --crew Cook --crew Oar")
    assert (result["recomputed"], gm.ship("Tern")["crew"]) == ([], ["Cook"])


def test_nobody_inherits_from_someone_removed_who_may_yet_come_back(gm):
    gm(roster("Anne,10,", "Bob,10,"))
    gm("award bonus Bob 500 --reason r")
    assert amend(gm, 2, roster("Anne,10,"), "--cascade")["dropped"] == [3]
    amend(gm, 2, roster("Anne,10,", "Cy,10,"))
    gm.refuses("restore 3 --reason x", "not in the story")
    assert "Bob" in gm("show 3")
    amend(gm, 2, roster("Bob,10,", "Cy,10,", "Anne,10,"))
    gm("restore 3 --reason x")
    assert purses(gm) == {"Anne": 0, "Bob": 500, "Cy": 0}


def test_a_roster_may_use_todays_name(gm):
    gm(roster("Ann,10,", "Bob,10,"))
    gm.play("award bonus Ann 5 --reason r\ncharacter edit Ann --name Anne")
    amend(gm, 2, roster("Bob,10,", "Anne,10,"), "--recompute")
    assert purses(gm) == {"Anne": 5, "Bob": 0}


def test_a_character_goes_into_a_roster_and_back_and_is_respelt(gm):
    gm.play("character add Ann\naward bonus Ann 5 --reason r")
    amend(gm, 2, "character add Anne")
    amend(gm, 2, roster("Bob,10,", "Anne,10,"))
    gm("award bonus Bob 7 --reason r")
    assert purses(gm) == {"Anne": 5, "Bob": 7}
    assert amend(gm, 2, "character add Bob", "--cascade")["dropped"] == [3]
    amend(gm, 2, "character add Bobby")
    assert purses(gm) == {"Bobby": 7}


def test_a_subdued_officer_is_the_same_man_however_he_enters(company):
    company.play("""
        action start Rover --party Anne:average:gunnery --outcome victory
        action injury Anne --total 2
        action event Anne --total 12
        action resolve Anne subdued --foe Dego
        award bonus Dego 5 --reason r
    """)
    for command in ("action resolve Anne subdued --foe Diego", roster("Al,9,", "Diego,9,")):
        amend(company, 10, command, "--recompute")
        assert purses(company)["Diego"] == 5
    stranger = "action resolve Anne subdued --foe Rui"
    assert amend(company, 10, stranger, "--recompute --cascade")["dropped"] == [11]


def test_a_character_amended_into_a_crew_piece_leaves_her_entries_impossible(flag):
    flag.play("award bonus Anne 5 --reason r\ncharacter wound Anne 3")
    preview = flag.refuses("amend 4 --reason x --json -- crew add Rover Anne", "--cascade").out
    assert json.loads(preview)["dropped"] == [7, 8, 9, 10, 11, 12, 13, 14]


def test_an_amendment_voided_while_its_entry_was_out_stays_void(gm):
    gm.play("""
        character add Anne
        award bonus Anne 5 --reason r
        amend 3 --reason x -- award bonus Anne 500 --reason r
        void 3 --reason x
        void 4 --reason x
        restore 3 --reason x
    """)
    assert purses(gm) == {"Anne": 5}


def test_a_correction_of_a_correction_is_voided_and_restored(gm):
    gm.play("""
        character add Anne
        purse pay 5 --to Anne --reason r
        void 3 --reason x
        void 4 --reason x
    """)
    Path("edits").write_text("restore 4\namend 3 -- purse pay 9 --to Anne --reason r")
    for line, purse in (("correct edits", 9), ("void 6", 5), ("restore 6", 9)):
        gm(f"{line} --reason x")
        assert purses(gm) == {"Anne": purse}


def test_restore_reads_a_number_as_the_void_before_it_did(company):
    company.play("""
        insert 6 --reason x -- purse pay 5 --to Anne --reason r
        void 7 --reason 'the correction'
        restore 7.1 --reason 'its entry'
        void 7 --reason 'the entry, since the correction is void'
        restore 7 --reason x
    """)
    assert purses(company)["Anne"] == 5


def test_the_verdict_of_a_voided_correction_does_not_count(company):
    company.play("purse pay 5 --to Anne --reason r\nvoid 7 --reason x\nvoid 8 --reason x")
    Path("edits").write_text("restore 8")
    company.play("correct edits --reason x\nvoid 10 --reason x")
    assert (purses(company)["Anne"], company.json("show 8")["in_force"]) == (5, False)


@pytest.mark.parametrize("ending", ["session end", "session start", "note last"])
def test_an_undone_session_can_be_seen_as_recorded(company, ending):
    company.play(f"session start\ncharacter wound Anne 5\n{ending}\nsession undo 1")
    company("character wound Anne 1")
    assert company.json("character show Anne --at session:1 --as-recorded")["hp"] == 25
    company.refuses("status --at session:1", "no session 1")
    company.refuses("status --at session:9 --as-recorded", "no session 9")
