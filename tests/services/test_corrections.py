import json
import re
from pathlib import Path

import pytest

from tests.helpers import livres, process, sql
from tracker import Refusal
from tracker.game.calendar import commands as calendar
from tracker.game.people.commands import wounds


@pytest.fixture
def spent(flag):
    """Anne's extra share (13) is paid (14), and goes on her ransom (15, 16)."""
    flag.set_up("""
        award share Anne
        prize divide Rover 1000 --charges 100
        character capture Anne --by Spain --ransom 100
        ransom pay Anne
    """)
    return flag


def correct(gm, text, flags=""):
    Path("edits.txt").write_text(text, encoding="utf-8")
    return gm.json(f"correct edits.txt --reason 'a slip' {flags}")


def test_voiding_a_paid_share_redivides_the_prize_and_leaves_a_debt(spent):
    before = spent.books()
    preview = spent.refuses("void 13 --reason wrong", "--recompute").out
    assert "loses 48/6/3 livres: purse 2/17/1 -> -45/9/2, a debt" in preview
    result = spent.json("void 13 --reason wrong --recompute")
    assert (result["recomputed"], result["dropped"]) == ([14], [])
    anne = spent.character("Anne")
    # 900 livres over 16 1/2 shares is 54/10/10 a share.
    assert (anne["purse"], anne["status"]) == (livres(54, 10, 10) - livres(100), "active")
    assert spent.character("Kidd")["purse"] == livres(109, 1, 9)
    assert "Anne owes 45/9/2" in spent("status")
    assert "Anne is 45/9/2 livres in debt" in spent("audit")
    spent("undo")
    assert spent.books() == before


def test_a_refused_correction_previews_in_json_and_a_dry_run_writes_nothing(spent):
    refused = json.loads(spent.refuses("void 10 --reason x --json", "--recompute --cascade").out)
    # With no result the action stays open, until Anne's capture (15) lapses her part in it.
    assert (refused["recomputed"], refused["dropped"]) == ([14, 15], [11, 12, 13])
    spent.refuses("void 10 --reason x --recompute", "--cascade")
    before = spent.path.read_bytes()
    assert spent.json("void 10 --reason x --recompute --cascade --dry-run")["entry"] is None
    assert spent.path.read_bytes() == before


def test_one_correct_moves_a_deed_and_its_award_to_another_character(company):
    company.play("""
        action start Rover --party Anne:heroic --party Gunn:heroic --outcome victory
        action injury Anne --total 2
        action injury Gunn --total 2
        action event Anne --total 11
        action event Gunn --total 2
        action resolve Anne won
        action injury Anne --total 2
        action injury Anne --total 2
        award share Anne
        prize divide Rover 1000 --charges 100
    """)
    edits = """
        # The two event rolls were written against the wrong names.
        amend 10 -- action event Anne --total 2
        amend 11 -- action event Gunn --total 11
        amend 12 -- action resolve Gunn won
        amend 13 -- action injury Gunn
        amend 14 -- action injury Gunn
        amend 15 -- award share Gunn
    """
    result = correct(company, edits, "--recompute")
    assert (result["entry"], result["recomputed"]) == (17, [16])
    anne, gunn = company.character("Anne"), company.character("Gunn")
    assert (anne["deeds"], anne["extra_shares"], anne["purse"]) == ([], "0", livres(51, 8, 6))
    assert ([(d["id"], d["award"]) for d in gunn["deeds"]], gunn["purse"]) == (
        [(12, 15)],
        livres(128, 11, 5),
    )


def test_amending_a_round_names_the_rounds_that_no_longer_fit_and_the_edit_that_saves_them(
    captured,
):
    captured("note afterwards")
    line = "amend 10 --reason misread -- board roll --attacker 6421 --lose mast"
    preview = captured.refuses(line, "drop 2 later entries", "--cascade").out
    assert "Zephyr rolls 4 dice (1 mast, 2 aboard, 1 extra), but the roll has 3 dice" in preview
    assert "With it: entry 12" in preview
    assert 'amend 11 -- board roll Zephyr --attacker "<4d6>" --defender "<1d6>"' in preview
    assert 'insert 13 -- ship capture "El Leon" --by Zephyr' in preview
    edits = """
        amend 10 -- board roll --attacker 6421 --lose mast
        amend 11 -- board roll --attacker 6221 --defender 4
        void 12
    """
    assert correct(captured, edits)["dropped"] == []
    assert captured.ship("El Leon")["captured_by"] == "Zephyr"


def test_the_suggested_call_off_saves_what_follows(zephyr):
    zephyr.play("""
        ship move leon
        board start Zephyr leon
        board call-off
        ship add Tern --masts 1
        board start Zephyr Tern
        board roll --attacker 6666 --defender 1
    """)
    preview = json.loads(zephyr.refuses("void 10 --reason x --json").out)
    assert [(group["entry"], group["following"]) for group in preview["impossible"]] == [(12, [13])]
    assert preview["impossible"][0]["remedies"] == ["insert 12 -- board call-off Zephyr"]
    assert (
        correct(zephyr, "\n".join(preview["edits"] + preview["impossible"][0]["remedies"]))[
            "dropped"
        ]
        == []
    )
    assert zephyr.ship("Tern")["captured_by"] == "Zephyr"


def test_no_correction_rolls_a_die_for_an_old_entry(company):
    company.play("action start Rover --party Anne --outcome victory\naction injury Anne --dice 3,4")
    company.refuses(
        "amend 8 --reason x -- action injury Anne --dice 6,4", "nobody rolled it", "type them"
    )
    heroic = (
        "amend 7 --reason x --recompute -- action start Rover --party Anne:heroic --outcome victory"
    )
    assert '--location-die "<1d20>"' in company.refuses(heroic, "--cascade").out
    company("amend 8 --reason x -- action injury Anne --location-die 20")  # a spare, for now
    assert company.json(heroic)["recomputed"] == [8]
    assert [(w["damage"], w["location"]) for w in company.character("Anne")["wounds"]] == [
        (2, "left-leg")
    ]


def test_a_change_of_house_rules_leaves_earlier_results_alone(spent):
    purse = spent.character("Kidd")["purse"]
    spent("rules set articles=equal action.attitude.heroic.event=0")
    spent("rebuild")
    assert spent.json("insert 7 --reason forgot -- note 'a quiet day'")["recomputed"] == []
    assert (spent.character("Kidd")["purse"], spent.character("Anne")["deeds"][0]["id"]) == (
        purse,
        10,
    )
    assert spent.json("insert 14 --reason agreed --recompute -- rules set articles=equal")[
        "recomputed"
    ] == [14]


def test_an_untouched_entry_keeps_its_events_whatever_a_later_release_would_decide(
    company, monkeypatch
):
    company.play("note first\ncharacter wound Anne 5\nrest 2")
    heal = calendar.heal
    monkeypatch.setattr(calendar, "heal", lambda ctx, person, points: heal(ctx, person, points * 2))
    assert company.json("void 7 --reason x")["recomputed"] == []
    assert company.character("Anne")["hp"] == 27


def test_an_insert_takes_its_place_in_the_story(company):
    company.play("session start\ncharacter wound Anne 5\nrest 4\nsession start")
    company("insert 8 --reason forgot --recompute -- character wound Anne 3 --location head")
    assert [(w["id"], w["healed"]) for w in company.character("Anne")["wounds"]] == [
        (11, 3),
        (8, 1),
    ]
    assert [entry["entry"] for entry in company.json("log --session 1")] == [7, 11, 8, 9]
    company("amend 11 --reason 'only two' --recompute -- character wound Anne 2")
    assert company.character("Anne")["hp"] == 27


def test_an_insert_rolls_once_so_its_preview_holds(zephyr):
    zephyr.play("board start Zephyr leon\nnote later")
    previews = [
        zephyr.json(f"insert 9 --reason x {flag} -- board roll") for flag in ("--dry-run", "")
    ]
    assert previews[0]["told"] == previews[1]["told"]
    assert "(rolled)" in zephyr("show 10")


def test_names_may_be_todays_or_those_of_the_time(company):
    company.play("character wound Anne 5\ncharacter edit Anne --name Brisk")
    for name, points in (("Anne", 4), ("Brisk", 3)):
        company(f"amend 7 --reason x -- character wound {name} {points}")
        assert company.character("Brisk")["hp"] == 30 - points


def test_dropped_entries_are_restored_with_their_dice(captured):
    before = captured.books()
    assert captured.json("void 8 --reason x --cascade")["dropped"] == [9, 10, 11, 12]
    captured("restore 8 9 10 11 12 --reason 'it did happen'")
    assert captured.books() == before


def test_a_correction_can_be_undone_redone_voided_and_restored(spent):
    before = spent.books()
    spent("void 13 --reason x --recompute")
    after = spent.books()
    spent.play("undo\nredo\nnote later")
    assert spent.books() == after
    spent("void 17 --reason y --recompute")
    assert spent.books() == before
    spent("restore 17 --reason z --recompute")
    assert spent.books() == after


def test_voiding_a_correction_brings_back_what_it_dropped(captured):
    before = captured.books()
    captured.play("void 8 --reason x --cascade\nnote later\nvoid 13 --reason y")
    assert captured.books() == before


def test_voiding_the_latest_amend_leaves_the_one_before(company):
    company("character wound Anne 5")
    for points in (4, 3):
        company(f"amend 7 --reason x -- character wound Anne {points}")
    company("void 9 --reason x")
    assert company.character("Anne")["hp"] == 26


def test_any_session_can_be_undone_but_not_the_corrections_typed_that_night(company):
    company.play("""
        session start
        character wound Anne 5
        session start
        character wound Anne 1
        amend 8 --reason x -- character wound Anne 6
        session start
        character wound Anne 2
    """)
    company("session undo 2")
    assert [wound["damage"] for wound in company.character("Anne")["wounds"]] == [6, 2]
    assert [session["number"] for session in company.json("session list")] == [1, 3]


def test_board_lose_chooses_the_latest_loss_again(zephyr):
    zephyr.play(
        "board start Zephyr leon\nboard roll --attacker 1111 --defender 666\nboard lose mast"
    )
    assert (zephyr.ship("Zephyr")["masts"], len(zephyr.ship("Zephyr")["crew"])) == (0, 2)
    zephyr("board lose Zephyr hawkins")
    assert zephyr.json("board show")["rounds"][0]["lost"] == ["Captain Jack Hawkins"]
    zephyr("board roll --attacker 666 --seed 1")
    zephyr.refuses("board lose Oarsman", "El Leon lost that round")


def test_log_show_why_and_audit_say_what_was_corrected_when_and_why(spent):
    spent("amend 13 --reason 'a flag is worth two' --recompute -- award share Anne --shares 2")
    for line in ("log --all", "show 13", "why 13"):
        assert re.search(
            r"Amended by #17 on \d{4}-\d\d-\d\d: a flag is worth two", spent.says(line)
        )
    assert re.search(r"Correction 17, on \d{4}-\d\d-\d\d: a flag is worth two", spent("audit"))
    assert "it read: Anne is awarded 1 extra share" in spent.says("show 13")
    spent("void 13 --reason 'no flag after all' --recompute")
    assert "no flag after all #13, voided" in spent.says("audit")
    assert 13 not in [entry["entry"] for entry in spent.json("log")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("void 99", "no entry 99"),
        ("void 1", "Entry 1 founds"),
        ("void abc", "not the number"),
        ("restore 5", "in force"),
        ("insert 1 -- turn", "Entry 1 founds"),
        ("insert 3 -- character wound Anne 1", "not yet in the story"),
        ("amend 9 -- action resolve Anne won", "an event roll"),
        ("amend 9 -- undo", "does not record one entry"),
        ("amend 9 -- board run", "does not record one entry"),
    ],
)
def test_a_correction_that_cannot_stand(flag, line, cause):
    head, dashes, rest = line.partition(" -- ")
    flag.refuses(f"{head} --reason x --recompute --cascade{dashes}{rest}", cause)


def test_a_bad_list_of_edits_has_each_line_named(flag):
    Path("edits.txt").write_text("void 10\nvoyd 3\namend 4\namend 4 -- turn --fast")
    flag.refuses("correct edits.txt --reason x", "3 problems", "Line 2", "Line 3", "Line 4")


def test_edits_are_read_from_standard_input_and_no_row_is_rewritten(flag):
    rows = sql(flag.path, "SELECT * FROM entries")
    assert process("correct", "-", "--reason", "x", input="void #12 11\n").returncode == 0
    assert sql(flag.path, "SELECT * FROM entries")[:-1] == rows
    assert flag.json("action show")["open"]


def test_an_entry_that_a_later_release_refuses_stays_unless_the_edit_bears_on_it(
    company, monkeypatch
):
    company.play("note first\ncharacter wound Anne 5\ncharacter heal Anne 2")

    def refuse(scene, person, points):
        raise Refusal("No longer allowed.")

    monkeypatch.setattr(wounds, "heal", refuse)
    assert company.json("void 7 --reason x")["dropped"] == []
    assert company.character("Anne")["hp"] == 27
    assert company.json("void 8 --reason x --cascade")["dropped"] == [9]
    assert company.character("Anne")["hp"] == 30


def test_an_amendment_that_lacks_a_die_names_its_flag(flag):
    amend = "amend 8 --reason slip --cascade --recompute -- action injury Anne --dice 6,6"
    flag.refuses(amend, "with --damage-die")
    flag.refuses(f"{amend} --damage-die 1", "with --location-die")
