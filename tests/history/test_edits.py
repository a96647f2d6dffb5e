"""Undo, inserts and verdicts on corrections, in the combinations that a night seldom reaches."""

from pathlib import Path

import pytest

from tests.helpers import livres
from tracker.store import projections


@pytest.fixture
def wages(gm):
    """Anne (2) is paid 1, 10 and 100 livres (3 to 5), so her purse shows which entries stand."""
    gm("character add Anne")
    for amount in (1, 10, 100):
        gm(pay(amount))
    return gm


def pay(amount):
    return f"purse pay {amount} --to Anne --reason wages"


def purse(gm):
    return gm.character("Anne")["purse"]


def correct(*edits):
    Path("edits.txt").write_text("\n".join(edits), encoding="utf-8")
    return "correct edits.txt --reason x"


def test_several_entries_undone_together_are_redone_one_by_one(wages):
    wages("undo 3")
    for total in (1, 11, 111):
        wages("redo")
        assert purse(wages) == livres(total)
    wages.refuses("redo", "nothing to redo")


def test_a_correction_may_not_both_void_and_keep_an_entry(wages):
    amend = f"amend 4 -- {pay(20)}"
    wages.refuses(correct("void 4", amend), "both voids and keeps entry 4")
    wages.refuses(correct(amend, "void 4"), "both voids and keeps entry 4")


def test_one_correction_restores_an_entry_and_amends_it(wages):
    wages("void 4 --reason x")
    wages(correct("restore 4", f"amend 4 -- {pay(20)}"))
    assert purse(wages) == livres(121)


def test_a_correction_is_not_voided_or_restored_twice(wages):
    wages("void 4 --reason x")
    wages.refuses("restore 6 --reason x", "Correction 6 is already in force")
    wages("void 6 --reason x")
    wages.refuses("void 6 --reason x", "Correction 6 is already void")
    wages("undo")
    wages.refuses("void 7 --reason x", "Correction 7 is already undone")


def test_inserts_are_numbered_from_1_and_found_among_other_edits(wages):
    wages(correct("void 3", f"insert 4 -- {pay(200)}", f"insert 5 -- {pay(400)}"))
    lines = wages.json("purse show Anne")["lines"]
    assert [line["entry"] for line in lines] == ["6.1", 4, "6.2", 5]
    wages("void 6.2 --reason x")
    assert purse(wages) == livres(310)


def test_an_insert_that_cannot_stand_names_the_entry_that_it_would_precede(wages):
    wages.refuses(f"insert 2 --reason x -- {pay(5)}", "cannot stand before entry 2:")


def test_voiding_an_insert_takes_it_out_though_it_has_been_amended(wages):
    wages(f"insert 4 --reason x -- {pay(200)}")
    wages(f"amend 6 --reason x -- {pay(400)}")
    wages("void 6 --reason x")
    assert purse(wages) == livres(111)
    wages("restore 6 --reason x")
    assert purse(wages) == livres(511)


def test_a_voided_correction_is_restored_after_its_insert_came_back_alone(wages):
    wages(correct("void 3", f"insert 5 -- {pay(200)}"))
    wages.play("void 6 --reason x\nrestore 6.1 --reason x")
    assert purse(wages) == livres(311)
    wages("restore 6 --reason x")
    assert purse(wages) == livres(310)


def test_a_correction_older_than_the_before_images_is_judged_by_the_books_of_its_day(
    wages, monkeypatch
):
    monkeypatch.setattr(projections, "REACH", 1)
    wages("rebuild")
    spend = "insert 4 --reason x -- purse pay {} --from Anne --reason rum"
    wages.refuses(spend.format(2), "Anne has 1 livre,")
    wages(spend.format(1))
    assert purse(wages) == livres(110)


def test_there_is_no_entry_0(wages):
    wages.refuses("void 0 --reason x", "There is no entry 0")


def test_an_undone_insert_leaves_the_story(wages):
    wages(f"insert 4 --reason x -- {pay(200)}")
    wages("undo")
    assert purse(wages) == livres(111)
