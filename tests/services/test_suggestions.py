"""Every command and correction file that the tool prints works as printed."""

import json
import re
import shutil
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from tests.moves import any_edit, any_move
from tests.seeds import on_seeds
from tracker import Campaign, NeedsConsent, Refusal
from tracker.store import projections
from tracker.support import quoting


def filled(line):
    """With a 3 on each die that is asked for, and the first of each choice."""
    line = re.sub(r"<(\d+)d\d+>", lambda blank: ",".join("3" * int(blank[1])), line)
    choices = {"<won|lost>": "won", "<outcome>": "draw", "<amount>": "0", "<who>": "outside"}
    for blank, value in choices.items():
        line = line.replace(blank, value)
    return line


def paste(gm, command, *lines):
    Path("FILE").write_text("\n".join(map(filled, lines)), encoding="utf-8")
    return gm.run("--json " + filled(command).removeprefix("tracker "))


@contextmanager
def trying(gm):
    shutil.copy(gm.path, "kept.db")
    yield
    shutil.copy("kept.db", gm.path)


def ran(result):
    assert result.status == 0, result.err
    return json.loads(result.out)


def follow(gm, preview, tried):
    """Run the file that a preview offers, with each ending, and then whatever is offered next."""
    mended = preview["mended"]
    for ending in preview["endings"]:
        with trying(gm):
            result = paste(gm, mended["command"], *mended["lines"], ending)
            # Whether an ending is needed may depend on the dice or the loss that the table gives.
            undecided = "<" in str(mended["lines"]) or "--lose" in str(mended["lines"][1:])
            assert not result.status or "would" in result.err or undecided
            tried["ending"] += 1
    with trying(gm):
        result = paste(gm, mended["command"], *mended["lines"])
    tried["file"] += 1
    if mended["complete"]:
        ran(result)
    elif "nobody rolled" in result.err or "to give up" in result.err:
        assert "<" in str(mended["lines"])  # the dice that filled a blank call for something more
    elif result.status:
        assert "This correction would" in result.err, mended
        further = json.loads(result.out)
        if further["mended"] and not preview["endings"]:
            assert further["mended"]["lines"] != mended["lines"]
            follow(gm, further, tried)


def play(gm, dice, tried):
    with Campaign.open(gm.path) as campaign:
        command, args = any_move(dice, campaign, gm.path.parent)
        try:
            entry = campaign.record(command, **args, seed=dice.getrandbits(32))["entry"]
        except Refusal as refusal:
            first, entry = refusal.first, None
    if entry is None:
        for line in first:
            with trying(gm):
                result = paste(gm, line)
                assert result.status == 0, (line, result.err)
                tried["first"] += 1
    elif command == "board roll":
        with trying(gm):
            held, shown = gm.books(), gm.json(f"show {entry}")["command"]
            gm("undo")
            ran(paste(gm, shown))
            assert [gm.books()[id] for id in held if id.startswith("ship")] == [
                held[id] for id in held if id.startswith("ship")
            ]
            tried["roll"] += 1


def correct(gm, dice, tried):
    with Campaign.open(gm.path) as campaign:
        edit = any_edit(dice, campaign, gm.path.parent)
        try:
            preview = campaign.correct([edit], "a slip", dry_run=True)
        except Refusal:
            return
    if preview["mended"]:
        follow(gm, preview, tried)
    if len(preview["dropped"]) > 3:
        return
    shutil.copy(gm.path, "before.db")
    with Campaign.open(gm.path) as campaign:
        result = campaign.correct([edit], "a slip", recompute=True, cascade=True)
    with trying(gm):
        if result["way_back"]:
            ran(paste(gm, result["way_back"]))
    with trying(gm):
        shown, company = gm.json(f"show {result['entry']}")["command"], gm.json("character list")
        shutil.copy("before.db", gm.path)
        if " --name " not in shown:  # it uses the new name, which means nobody in the old file
            ran(paste(gm, shown))
            assert gm.json("character list") == company
            tried["correction"] += 1


@on_seeds(2, one_in=5)
def test_whatever_is_printed_in_a_random_campaign_works(company, monkeypatch, seeds):
    company.play("crew add Rover Oar\ncrew add Galleon Oar\nsession start")
    company("board start Rover Galleon")  # so that a round is due, whatever the moves
    shutil.copy(company.path, "start.db")
    tried = Counter()
    for seed in seeds:
        print(f"Campaign {seed}")  # shown if it fails
        monkeypatch.setattr(projections, "REACH", 1 if seed % 2 else 1_000)  # as in a long campaign
        shutil.copy("start.db", company.path)
        dice = Random(seed)
        for _ in range(3):
            for _ in range(25):
                play(company, dice, tried)
            for _ in range(6):
                correct(company, dice, tried)
        with Campaign.open(company.path) as campaign:
            entries = [e["entry"] for e in campaign.ask("log")[1:] if e["kind"] == "game"]
            shown = [campaign.ask("show", entry=entry) for entry in entries]
        for entry, told in zip(entries, shown, strict=True):
            command = told.get("inserted", told)["command"]
            result = company.json(f"amend {entry} --reason x --dry-run -- {command}")
            changes = result["changes"]
            if " cards price " in command:  # it reads the list for whatever a correction has added
                fields = (field for change in changes for field in change["fields"])
                changes = [each for each in fields if each["field"] == "points"]
                changes = [each for each in changes if (each["after"] or 0) < (each["before"] or 0)]
            assert (changes, result["dropped"]) == ([], []), command
    if seeds == range(2):  # others may well miss a kind
        assert set(tried) >= {"first", "roll", "file", "correction"}


def offered(gm, line):
    """The file that a refused correction prints, after running it as printed."""
    out = gm.refuses(line, "--cascade").out
    command = re.search(r"tracker correct FILE.*", out)[0]
    lines = re.findall(r"^    ((?:void|restore|amend|insert) .*)", out, re.MULTILINE)
    assert ran(paste(gm, command, *lines))["dropped"] == []
    return lines


@pytest.mark.parametrize("reach", [1_000, 1], ids=["near", "far"])
def test_a_remedy_numbers_the_first_insert_as_one_of_several(sample, monkeypatch, reach):
    monkeypatch.setattr(projections, "REACH", reach)
    lines = offered(sample, "insert 32 --reason x -- award bonus anne 10 --deed 26")
    assert lines[1].startswith("insert 32 -- award revoke 57.1 ")


def test_a_remedy_does_not_give_up_someone_who_is_no_longer_aboard(gm):
    gm.play("""
        ship add Rover --masts 2
        ship add Galleon --masts 2
        crew add Rover Oar
        board start Rover Galleon
        board roll --attacker 111 --defender 66 --lose Oar
    """)
    assert "--lose" not in offered(gm, "void 4 --reason x")[1]
    assert gm.ship("Rover")["masts"] == 1


def test_what_cannot_be_saved_is_voided_by_name(flag):
    flag.play("award share Anne\nprize divide Rover 1000")
    lines = offered(flag, "amend 9 --reason x -- action event Anne --dice 1,1")
    assert lines[1:] == ["void 10 11 12 13"]
    assert flag.character("Anne")["purse"] > 0


@pytest.mark.parametrize("choice", [0, 1])
def test_either_ending_of_a_boarding_saves_what_follows(captured, choice):
    captured.play("ship add Tern --masts 1\nboard start Zephyr Tern")
    preview = captured.json("void 12 --reason x --dry-run")
    assert (preview["dropped"], len(preview["endings"])) == ([14], 2)
    mended = preview["mended"]
    result = paste(captured, mended["command"], *mended["lines"], preview["endings"][choice])
    assert ran(result)["dropped"] == []


def test_a_long_correction_is_offered_whole(flag):
    flag.play("note a\n" * 12)
    Path("edits").write_text("\n".join(f"amend {n} -- note b" for n in range(13, 25)) + "\nvoid 10")
    offered(flag, "correct edits --reason x")
    assert {entry["events"][0]["text"] for entry in flag.json("log --type note")} == {"b"}


def test_show_leaves_out_a_choice_of_loss_that_went_unused(zephyr):
    zephyr("board start Zephyr leon")
    entry = zephyr.json("board roll --attacker 6666 --lose Oarsman --seed 1")["entry"]
    command = zephyr.json(f"show {entry}")["command"]
    zephyr("undo")
    ran(paste(zephyr, command))
    assert zephyr.ship("El Leon")["masts"] == 2


@pytest.mark.parametrize(
    ("before", "refused"),
    [
        ("character add Rover", "purse pay 5 --from character:Rover --reason x"),
        ("ship ram Rover Galleon\nboard start Rover Galleon", "ship shoot Galleon Rover"),
        (
            "action start Rover --party Anne --outcome draw\naction injury Anne --dice 1,1\n"
            "action start Galleon --party Gunn --outcome draw",
            "rest 1",
        ),
    ],
)
def test_each_command_after_first_works(company, before, refused):
    company.play(f"rules set boarding.lock_ships=true\n{before}")
    lines = re.findall(r"(?:First|or): (tracker .*)", company.refuses(refused, "First:").err)
    assert lines
    for line in lines:
        with trying(company):
            assert paste(company, line).status == 0, line


@pytest.mark.parametrize("windows", [False, True])
def test_a_name_with_quotation_marks_is_still_suggested(company, monkeypatch, windows):
    monkeypatch.setattr(quoting, "WINDOWS", windows)
    company("""character add 'Long "Tom" Low'""")
    company.refuses("purse pay 5 --from Long --reason x", "First: tracker purse pay 5 --to")


def test_restore_says_what_stays_dropped_and_how_to_bring_it_back(captured):
    before = captured.books()
    captured("void 8 --reason x --cascade")
    assert "add their numbers" in captured.says("restore 8 --reason y --dry-run")
    out = captured("restore 8 --reason y")
    assert "still out: entries 9, 10, 11 and 12" in out
    ran(paste(captured, re.search("tracker restore.*", out)[0]))
    assert captured.books() == before


def test_the_way_back_stops_at_an_entry_that_can_no_longer_stand(company):
    company.play("""
        character add Mary
        character wound Mary 1
        character die Mary
        character wound Anne 1
        void 7 --reason x --cascade
    """)
    Path("edits").write_text("restore 7\ninsert 9 -- character die Mary")
    assert company.json("correct edits --reason y")["way_back"] == "tracker restore 8 --reason y"


def test_the_preview_that_asks_for_consent_holds_the_file(flag):
    with Campaign.open(flag.path) as campaign, pytest.raises(NeedsConsent) as needed:
        campaign.correct([("void", 4)], "x")
    assert needed.value.preview["mended"]["lines"] == ["void 4", "void 7 8 9 10 11 12"]


def test_a_suggested_file_calls_a_ship_what_she_is_called_today(gm):
    gm.play("ship add Rover --masts 1\ncharacter add Kidd\ncharacter wound Kidd 1")
    preview = gm.json("amend 3 --dry-run --reason x -- ship edit Rover --name Kite")
    assert preview["mended"]["lines"][0] == "amend 3 -- ship edit Rover --name Kite"
