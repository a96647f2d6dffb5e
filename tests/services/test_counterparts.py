"""A stored command stays about the same thing, though a correction gives that thing another id."""

from pathlib import Path

import pytest

from tests.helpers import sql


@pytest.fixture
def gold(empty):
    empty("init Test --currency gold --articles equal")
    return empty


@pytest.fixture
def divided(gold):
    """Ben joins at 6, Rosa is taken at 8 with 700 aboard, and 9 divides that."""
    gold.play("""
        ship add Wolf --masts 2
        ship add Rosa --masts 2
        character add Ada --ship Wolf
        purse pay 100 --to Rosa --reason freight
        character add Ben --ship Wolf
        purse pay 600 --to Rosa --reason freight
        ship capture Rosa --by Wolf
        prize divide Wolf --prize 8
    """)
    return gold


def correct(gm, *edits, consent="--recompute"):
    Path("edits.txt").write_text("\n".join(edits), encoding="utf-8")
    return gm.json(f"correct edits.txt --reason r {consent}")


def take_her_sooner(gm, before=6, **options):
    edits = "ship capture Rosa --by Wolf", "ship refit Rosa"
    return correct(gm, *(f"insert {before} -- {edit}" for edit in edits), **options)


def purses(gm, *names):
    return [gm.json("purse show", name)["balance"] for name in names or ("Ada", "Ben")]


def test_a_division_keeps_its_capture_when_an_earlier_one_comes_and_goes(divided):
    take_her_sooner(divided)
    assert purses(divided) == [300, 300]
    shown = divided.json("show 9")
    assert {shown["command"], shown["earlier"][0]["command"]} == {
        "tracker prize divide Wolf --prize 8"
    }
    assert [(p["id"], p["proceeds"]) for p in divided.json("prize pending")] == [("10.1", 100)]
    assert divided.json("verify")["misrecorded"] == []
    assert divided.json("void 10 --reason r --recompute")["dropped"] == []
    assert purses(divided) == [350, 350]
    divided("undo")
    assert purses(divided) == [300, 300]


def test_a_change_of_ids_alone_needs_no_consent_and_is_no_news(divided):
    divided("note 'prize:3/1'")
    result = take_her_sooner(divided, before=5, consent="")
    assert (result["recomputed"], result["changes"]) == ([], [])
    assert divided.json("show 9")["earlier"] == []
    assert divided.json("show 10")["lines"] == ["Note: prize:3/1"]
    assert purses(divided) == [350, 350]


def test_voiding_a_capture_drops_its_division_and_not_the_next_captures(divided):
    divided.play("""
        ship refit Rosa
        purse pay 40 --to Rosa --reason freight
        ship capture Rosa --by Wolf
        prize forfeit 12 Ben --reason asleep
        prize divide Wolf --prize 12
    """)
    assert correct(divided, "void 8 10", consent="--recompute --cascade")["dropped"] == [9]
    assert purses(divided) == [740, 0]


def test_an_entry_that_comes_back_means_what_it_meant_when_typed(divided):
    divided("void 9 --reason r")
    take_her_sooner(divided)
    assert divided.json("show 9")["command"] == "tracker prize divide Wolf --prize 8"
    divided("restore 9 --reason r")
    assert purses(divided) == [300, 300]
    amendment = divided.json("amend 9 --reason r -- prize divide Wolf --prize 11.1")["entry"]
    assert purses(divided) == [100, 0]
    divided(f"void {amendment} --reason r")
    assert purses(divided) == [300, 300]


def test_a_division_does_not_pass_to_the_capture_that_is_left(divided):
    take_her_sooner(divided)
    result = divided.json("void 8 --reason r --cascade")
    assert result["dropped"] == [9]
    divided.refuses("restore 9 --reason r", "The prize from entry 8 is not in the story")


def test_a_capture_in_a_boarding_gives_way_only_to_one_that_replaces_it(divided):
    divided("insert 8 --reason r --recompute -- board start Wolf Rosa")
    capture = "ship capture Rosa --by Wolf"
    beside = divided.json(f"insert 8 --reason r --dry-run -- {capture}")
    assert beside["dropped"] == [9]  # the new capture has her chest, and 8 has nothing to divide
    assert correct(divided, f"insert 8 -- {capture}", "void 8")["dropped"] == []
    assert divided.json("prize pending --all")[0]["divisions"] == [9]


@pytest.fixture
def crown(gold):
    """Division 5 opens the Crown's account with 20, and 6 pays 15 of it to Ada."""
    gold.play("""
        ship add Wolf --masts 2
        character add Ada --ship Wolf
        rules set 'articles.step=[{name="tenth", take="1/10", to="Crown"}]'
        prize divide Wolf 200
        purse pay 15 --from Crown --to Ada --reason 'account:step/crown'
    """)
    return gold


def test_payments_from_a_steps_payee_stand_whichever_entry_opens_it(crown):
    result = crown.json("insert 5 --reason r --recompute -- account add Crown")
    assert (result["recomputed"], result["dropped"], result["changes"]) == ([5], [], [])
    assert purses(crown, "Crown", "Ada") == [5, 195]
    assert "--reason account:step/crown" in crown.json("show 6")["command"]
    assert crown.json("void 7 --reason r --recompute")["dropped"] == []
    assert purses(crown, "Crown", "Ada") == [5, 195]


def test_an_officers_ransom_stands_whichever_entry_puts_him_in_the_books(company):
    company.play("""
        action start Rover --party Anne:heroic --outcome victory --enemy Galleon
        action injury Anne --dice 1,2
    """)
    company("rules set", "action.event.take-flag.subdue=true")
    subdued = company.play("action event Anne --dice 6,5\naction resolve Anne subdued --foe Diego")
    company("ransom demand Diego 500")
    inserted = company.json("insert 7 --reason r --recompute -- character add Diego --ship Galleon")
    assert (inserted["recomputed"], inserted["dropped"]) == ([subdued], [])
    assert company.json(f"void {inserted['entry']} --reason r --recompute")["dropped"] == []
    assert sql(company.path, "SELECT person, ransom FROM captivities") == [
        (f"person:{subdued}", 500 * 240)
    ]
