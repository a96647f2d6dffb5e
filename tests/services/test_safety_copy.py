"""The copy that a session's end keeps, and the other files that lie beside a campaign."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import sql
from tracker import Campaign, FileProblem, Refusal
from tracker.services import safety_copy
from tracker.support.files import new_file

SAFETY = Path("campaign.db.safety.jsonl")
# Windows refuses to rename anything over a file that is open.
WAYS_TO_REPLACE = [shutil.copyfile] if sys.platform == "win32" else [shutil.copyfile, os.replace]


def night(gm, text):
    gm.play(f"session start\nnote {text}")
    return gm.json("session end")


def is_current(gm):
    # Windows prints an export with its accents escaped, so the lines are compared as JSON.
    kept, exported = SAFETY.read_text(encoding="utf-8"), gm("export log")
    return list(map(json.loads, kept.splitlines())) == list(map(json.loads, exported.splitlines()))


def names():
    return sorted(path.name for path in Path().iterdir())


def test_recover_finds_the_safety_copy_unasked(gm):
    assert night(gm, "Añejo")["notes"] == night(gm, "second")["notes"] == []
    assert is_current(gm)
    gm("note afterwards")
    sound = gm.json("verify")["fingerprint"]
    gm.path.write_bytes(gm.path.read_bytes().replace(b"second", b"fecund"))
    report = gm.json("recover new.db")
    assert (report["entries"], report["fingerprint"], report["lost"]) == (8, sound, [])
    gm.path.unlink()
    assert gm.json("recover gone.db")["entries"] == 7


def test_starting_a_session_keeps_a_copy_only_if_it_closes_one(gm):
    gm("session start")
    assert not SAFETY.exists()
    gm("session start")
    assert is_current(gm)


def test_in_a_batch_the_copy_follows_the_commit(gm):
    gm("session start")
    with Campaign.open(gm.path) as campaign:
        with pytest.raises(Refusal), campaign.batch():
            campaign.record("session end")
            campaign.record("session end")
        campaign.record("session end", dry_run=True)
        campaign.record("turn")
        assert not SAFETY.exists()
        with campaign.batch():
            campaign.record("session end")
            campaign.record("turn")
    assert is_current(gm)


def test_a_night_writes_only_its_own_entries(gm, monkeypatch):
    night(gm, "first")
    written, entry_line = [], safety_copy.entry_line
    monkeypatch.setattr(
        safety_copy, "entry_line", lambda entry: written.append(entry.number) or entry_line(entry)
    )
    night(gm, "second")
    assert written == [5, 6, 7]


@pytest.mark.parametrize("cut", [1, 30, 200, 700])
def test_a_torn_copy_is_used_and_then_mended(gm, cut):
    night(gm, "first")
    SAFETY.write_bytes(SAFETY.read_bytes()[:-cut])
    assert gm.json("recover new.db --campaign campaign.db")["whole"]
    assert night(gm, "second")["notes"] == []
    assert is_current(gm)
    assert names() == ["campaign.db", SAFETY.name, "new.db"]


@pytest.mark.parametrize("make", ["backup", "fork", "init"])
def test_another_history_under_the_same_name_sets_the_old_copy_aside(gm, make):
    gm("init Other --campaign other.db" if make == "init" else f"{make} other.db")
    night(gm, "first")
    old = SAFETY.read_bytes()
    Path("other.db").replace(gm.path)
    assert "campaign.db.safety-1.jsonl" in night(gm, "second")["notes"][0]
    assert is_current(gm) and Path("campaign.db.safety-1.jsonl").read_bytes() == old
    sound = gm.json("verify")["fingerprint"]
    gm.path.write_bytes(gm.path.read_bytes().replace(b"second", b"fecund"))
    assert gm.json("recover new.db")["fingerprint"] == sound


def test_a_copy_that_cannot_be_written_leaves_the_entry_recorded(gm):
    SAFETY.mkdir()
    gm("session start")
    assert "This is recorded, but the safety copy is not" in gm.says("session end")
    assert gm.json("verify")["entries"] == 3
    assert names() == ["campaign.db", SAFETY.name]


def test_no_export_overwrites_a_copy_of_the_log(zephyr):
    zephyr("backup old.db")
    night(zephyr, "first")
    zephyr("export log --output keep.jsonl")
    Path("wide.txt").write_text(zephyr("export log"), encoding="utf-16")
    for name in ("keep.jsonl", "wide.txt", SAFETY.name):
        before = Path(name).read_bytes()
        for line in ("export ships --output", "chronicle", "export log --campaign old.db --output"):
            zephyr.refuses(f"{line} {name}", "never overwritten")
        assert Path(name).read_bytes() == before
    zephyr("turn")
    zephyr("export log --output keep.jsonl")  # it holds all that the old one did
    assert Path("keep.jsonl").read_text(encoding="utf-8") == zephyr("export log")


def killed(program):
    code = f"import os\nfrom tracker.support import files\n{program}"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 9


@pytest.mark.skipif(os.name == "nt", reason="there, only age marks a draft as abandoned")
def test_the_next_command_clears_away_a_killed_commands_draft_but_not_a_live_one(gm):
    killed("with files.new_file('copy.db'): os._exit(9)")
    assert len(names()) == 2
    released = Path(".tracker-0123456789ab.tmp")
    released.touch()
    os.utime(released, (0, 0))
    gm("status")
    assert names() == ["campaign.db"]
    with new_file("live.db") as draft:
        gm("status")
        assert draft.exists()


@pytest.mark.parametrize("replace", WAYS_TO_REPLACE)
def test_an_open_campaign_follows_a_file_that_is_replaced(gm, replace):
    shutil.copy(gm.path, "synced.db")
    gm("ship add Theirs --masts 1 --campaign synced.db")
    with Campaign.open(gm.path) as campaign:
        campaign.record("ship add", name="Ours", masts=1)
        replace("synced.db", gm.path)
        campaign.record("ship add", name="Later", masts=1)
    assert [ship["name"] for ship in gm.json("ship list")] == ["Theirs", "Later"]
    assert gm.json("verify")["ok"]


@pytest.mark.parametrize("replace", WAYS_TO_REPLACE)
def test_a_file_replaced_during_a_write_is_left_as_it_came(zephyr, founded, replace):
    shutil.copy(founded, "synced.db")
    os.utime("synced.db", (0, 0))
    os.utime(zephyr.path, (1, 1))
    with Campaign.open(zephyr.path) as campaign:
        with pytest.raises(FileProblem, match="replaced"), campaign.batch():
            campaign.record("turn")
            replace("synced.db", zephyr.path)
        assert zephyr.path.read_bytes() == founded.read_bytes()
        assert campaign.record("turn")["entry"] == 2
    assert sql(zephyr.path, "PRAGMA integrity_check") == [("ok",)]


def test_a_campaign_that_was_deleted_is_offered_back_from_its_safety_copy(gm):
    night(gm, "ahoy")
    entries = gm.json("status")["entries"]
    gm.path.unlink()
    assert "tracker recover recovered.db" in gm.run("status")[2]
    assert gm.json("recover recovered.db")["entries"] == entries
