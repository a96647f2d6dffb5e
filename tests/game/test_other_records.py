"""Fields, other rolls, long notes, resting until a date, and who goes into an action."""

import subprocess

import pytest

from tests.helpers import TRACKER
from tracker.cli.lines import commands_in

PAGES = 'Ship ho! "A sail," said Kidd.\n\nAnne\'s glass showed Spanish colours.'


def test_fields_are_set_changed_and_cleared(company):
    company("character edit Anne --field Born=Cork --field motto=a=b")
    company("character edit Anne --field born=Kinsale --field pet=parrot")
    company("character edit Anne --field pet=")
    assert list(company.character("Anne")["fields"].values()) == ["Kinsale", "a=b"]
    company("ship edit Rover --field guns=18")
    assert "guns 18" in company.says("ship show Rover")
    company.refuses("ship edit Rover --field guns", "KEY=VALUE")


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("2d6+1 --dice 6,5", 12),
        ("2d6 --dice 65", 11),
        ("d20-3 --dice 17", 14),
        ("d% --dice 100", 100),
    ],
)
def test_any_roll_goes_on_record(company, typed, total):
    assert company.json(f"roll {typed} --for Anne --reason luck")["events"][0]["total"] == total
    assert "(luck)" in company("log --character Anne")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("101d6", "1 to 100 dice"),
        ("d1001", "2 to 1,000 sides"),
        ("d6+10001", "up to 10,000"),
        ("2x6", "not dice notation"),
        ("2d6 --dice 7,1", "no face 7"),
        ("2d6 --dice 1,2,3", "2d6"),
    ],
)
def test_a_roll_past_its_limits_is_refused(gm, typed, cause):
    gm.refuses(f"roll {typed} --reason luck", cause)


def test_a_note_keeps_its_paragraphs_from_a_file_or_a_pipe(gm, tmp_path):
    (tmp_path / "night.txt").write_bytes(PAGES.replace("\n", "\r\n").encode("utf-16"))
    gm("note --file night.txt")
    subprocess.run([*TRACKER, "note", "--file", "-"], input=PAGES.encode(), check=True)
    assert [entry["events"][0]["text"] for entry in gm.json("log")[1:]] == [PAGES, PAGES]
    gm("note", "x" * 100_000)
    gm.refuses("note", "100,000", more=["x" * 100_001])


@pytest.mark.parametrize(
    ("pasted", "commands"),
    [
        (f"note {PAGES}", [["note", "--", PAGES]]),
        (f"note --secret {PAGES}", [["note", "--secret", "--", PAGES]]),
        ('note "One.\nTwo." --secret', [["note", "--secret", "--", "One.\nTwo."]]),
        ("turn\nship move 'El Leon'", [["turn"], ["ship", "move", "El Leon"]]),
    ],
)
def test_what_is_pasted_in_play_is_one_note_or_a_command_a_line(pasted, commands):
    assert commands_in(pasted) == commands


def test_resting_until_a_date_heals_as_that_many_days_do(company):
    company.play("character wound Anne 20\nrest --until 1668-04-15")
    until = company.character("Anne")["hp"], company.json("status")["date"]
    company.play("undo\nrest 3")
    assert until == (company.character("Anne")["hp"], "1668-04-15")
    company.refuses("rest --until 1668-04-15", "no later")
    assert "16 days have passed" in company("session start --date 1668-05-01")


def test_an_action_leaves_out_the_absent_and_takes_in_guests(company):
    company("character add Mary --ship Galleon --player Black")
    company("action start Rover --absent Gunn --guest Mary --heroic Mary")
    party = {one["name"]: one["attitude"] for one in company.json("action show")["party"]}
    assert party == {"Kidd": "average", "Anne": "average", "Mary": "heroic"}
