"""Guided play and prompts, through a real pseudo-terminal."""

import os
import shlex
import sys

import pytest

from tests.helpers import TRACKER, livres, process

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

CTRL_C, CTRL_D = "\x03", "\x04"


class Terminal:
    def __init__(self, line="play", program=TRACKER, colour=False):
        env = os.environ | {"TERM": "xterm", "NO_COLOR": "" if colour else "1", "PYTHONUTF8": "1"}
        words = [*program[1:], *shlex.split(line)]
        self.child = pexpect.spawn(
            program[0], words, env=env, encoding="utf-8", timeout=60, dimensions=(50, 120)
        )

    def answer(self, *pairs):
        """Wait for each prompt, and type its answer."""
        for prompt, answer in pairs:
            self.child.expect_exact(prompt)
            if answer in (CTRL_C, CTRL_D):
                self.press(answer)
            else:
                self.child.send(f"{answer}\r")
        return self

    def press(self, key):
        """Send one key, once the program is reading keys.

        Between prompts the terminal gathers lines. Text typed then is kept for the next prompt,
        but the terminal takes Ctrl-C and Ctrl-D for itself.
        """
        assert self.child.waitnoecho(), "No prompt came"
        self.child.send(key)

    def ends(self, status=0):
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert self.child.exitstatus == status, self.child.before
        return self.child.before


def test_a_whole_night(company):
    company("rules set action.attitude.cowardly.event=-9")  # so that Gunn's rolled event is none
    Terminal().answer(
        ("tracker>", "session start"),
        ("tracker>", "ship casualty Galleon --masts 2"),
        ("tracker>", "board start Rover Galleon"),
        ("Rover rolls 5 dice", "action start Rover"),
        ("Kidd is [", ""),
        ("Anne is [", "h"),
        ("Gunn is [", "cowardly"),
        ("Rover rolls 5 dice", "1111"),
        ("but the roll has 4 dice", "11111"),
        ("Galleon rolls 1 die", "6"),
        ("She gives up", "gunn"),
        ("Rover rolls 4 dice", "6 6 6 6"),
        ("Galleon rolls 1 die", "1"),
        ("Kidd rolls 2 dice for injury", "7"),
        ("Anne rolls 2 dice for injury", "66"),
        ("for damage", "3"),
        ("for its location", "15"),
        ("Gunn rolls 2 dice for injury", "1 1"),
        ("Kidd rolls 2 dice for event", "2"),
        ("Anne rolls 2 dice for event", "=11"),
        ("Gunn rolls 2 dice for event", ""),
        ("The result for", "skip"),
        ("tracker>", "go"),
        ("The result for Anne", "won"),
        ("Damage that Anne took", "2"),
        ("Where", "head"),
        ("Anne rolls 2 dice for injury", "2"),
        ("Anne rolls 2 dice for injury", "2"),
        ("Type share", ""),
        ("type her price", ""),
        ("tracker>", "quit"),
    ).ends()
    assert company.json("board show")["rounds"][0]["lost"] == ["Gunn"]
    party = company.json("action show")["party"]
    assert [part["attitude"] for part in party] == ["average", "heroic", "cowardly"]
    anne = company.character("Anne")
    assert [(w["damage"], w["location"]) for w in anne["wounds"]] == [(5, "left-arm"), (2, "head")]


def test_awards_are_offered_and_a_mistake_can_be_undone_at_the_prompt(flag):
    Terminal().answer(
        ("Type share", "share"),
        ("tracker>", "undo"),
        ("Type share", "lots"),
        ("is not an amount", "50"),
        ("tracker>", "quit"),
    ).ends()
    assert (flag.character("Anne")["bonuses"], flag.character("Anne")["extra_shares"]) == (
        livres(50),
        "0",
    )


def test_ctrl_c_loses_no_answer_and_no_lock_is_held_while_it_waits(zephyr):
    zephyr("board start Zephyr leon")
    night = Terminal().answer(("Zephyr rolls 4", "4421"))
    night.child.expect_exact("El Leon rolls 3")
    assert process("note", "from another window").returncode == 0
    night.press(CTRL_C)
    assert "All is saved" in night.ends()
    Terminal().answer(("El Leon rolls 3", "531"), ("She gives up", ""), ("Round 2", CTRL_D)).ends()
    fought = zephyr.json("board show")["rounds"][0]
    assert (fought["attacker"], fought["defender"], fought["lost"]) == (
        [4, 4, 2, 1],
        [5, 3, 1],
        ["Oarsman"],
    )


def test_attitudes_are_resumed_too(company):
    Terminal().answer(
        ("tracker>", "action start Rover"), ("Kidd is [", "h"), ("Anne is [", CTRL_C)
    ).ends()
    Terminal().answer(
        ("Anne is [", "c"), ("Gunn is [", ""), ("How did it go", "dr"), ("Kidd rolls", "quit")
    ).ends()
    action = company.json("action show")
    assert ([p["attitude"] for p in action["party"]], action["outcome"]) == (
        ["heroic", "cowardly", "average"],
        "draw",
    )


def test_undo_takes_back_an_answer_and_then_an_entry(zephyr):
    zephyr.play("board start Zephyr leon\nboard roll --attacker 6311 --defender 433")
    Terminal().answer(
        ("Zephyr rolls 4", "1111"),
        ("El Leon rolls 2", "undo"),
        ("Took back: 1111", "undo"),
        ("Undid entry 9", "quit"),
    ).ends()
    assert zephyr.json("board show")["rounds"] == []


def test_completion_and_history(zephyr):
    night = Terminal()
    night.child.expect_exact("tracker>")
    for keys, completed in (("ship casu\t", "alty"), (" leo\t", 'El Leon"'), (" --mas\t", "ts")):
        night.child.send(keys)
        night.child.expect_exact(completed)
    night.answer(("", " 1"), ("loses a mast", CTRL_D)).ends()
    night = Terminal()
    night.child.expect_exact("tracker>")
    night.child.send("\x1b[A")
    night.answer(("--masts 1", ""), ("loses a mast", CTRL_D)).ends()
    assert zephyr.ship("El Leon")["masts"] == 1


def test_after_typed_dice_a_terminal_asks_for_the_follow_up_dice(company):
    company("action start Rover --party Anne:heroic --outcome victory")
    Terminal("action injury Anne --dice 6,6").answer(("d6 for damage", "4"), ("d20", "1")).ends()
    assert [(w["damage"], w["location"]) for w in company.character("Anne")["wounds"]] == [
        (6, "head")
    ]


def test_action_run_asks_for_each_result(company):
    company("rules set action.attitude.average.event=20 action.attitude.average.injury=-20")
    company("action start Rover --party Anne --outcome draw")
    asked = [
        ("The result for Anne", "sub"),
        ("officer's name", "Diego"),
        ("Ransom", "90"),
        ("Damage", ""),
    ]
    Terminal("action run").answer(*asked).ends()
    assert [(p["name"], p["ransom"]) for p in company.json("prisoner list")] == [
        ("Diego", livres(90))
    ]


def test_a_correction_asks_and_then_checks_that_the_log_has_not_moved(flag):
    flag.play("award share Anne\nprize divide Rover 1000")
    Terminal("void 13 --reason x").answer(("Go ahead", "")).ends(1)
    asking = Terminal("void 13 --reason x")
    asking.child.expect_exact("Go ahead")
    flag("note meanwhile")
    assert "has moved on" in asking.answer(("", "yes")).ends(1)
    assert flag.character("Anne")["extra_shares"] == "1"
    Terminal("void 13 --reason x").answer(("Go ahead", "y")).ends()
    assert flag.character("Anne")["extra_shares"] == "0"


def test_replay_steps_forward_and_back_by_key(captured):
    replay = Terminal("replay --step")
    for shown, key in (("1 of 12", " "), ("2 of 12", " "), ("3 of 12", "b"), ("2 of 12", "q")):
        replay.child.expect_exact(shown)
        replay.press(key)
    assert "3 of 12" not in replay.ends()


def test_colour_only_on_a_terminal_that_wants_it(captured):
    assert "\x1b[" in Terminal("log", colour=True).ends()
    assert "\x1b[" not in Terminal("log").ends()


def test_slow_work_shows_progress(captured):
    slowed = (
        "import sys, tracker.cli, tracker.store.projections as p; project = p.project;"
        "p.project = lambda log: (log.progress('Replaying', 1, 2), input(), project(log))[2];"
        "sys.exit(tracker.cli.main())"
    )
    terminal = Terminal("rebuild", program=[sys.executable, "-c", slowed])
    assert "worked out afresh" in terminal.answer(("50%", "")).ends()


def test_a_capture_is_carried_on_to_her_sale_and_division(company):
    Terminal().answer(
        ("tracker>", "ship capture Galleon --by Rover"),
        ("type her price", ""),
        ("tracker>", "note 'Port Royal'"),
        ("tracker>", "go"),
        ("type her price", "165"),
        ("To divide them", ""),
        ("tracker>", "prize divide Rover"),
        ("Which prize", ""),
        ("among those who took her", "quit"),
    ).ends()
    assert company.character("Kidd")["purse"] == livres(20)
