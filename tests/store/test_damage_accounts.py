"""Damage is laid at the right entry, and `recover` uses whatever evidence is left."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.helpers import sql
from tracker import Campaign, FileProblem
from tracker.history.entries import Entry
from tracker.store.log import Log, seal


@pytest.fixture
def notes(gm):
    """Five entries: the founding and four notes."""
    gm.play("note two\nnote three\nnote four\nnote five")
    return gm


def tamper(gm, *statements):
    """Change the file as damage would, leaving no older copy of a row in its free space."""
    unguard = [f"DROP TRIGGER IF EXISTS entries_no_{verb}" for verb in ("update", "delete")]
    sql(gm.path, "PRAGMA secure_delete = ON", *unguard, *statements, "VACUUM")


def fingerprint(gm):
    return gm.json("verify")["fingerprint"]


def verdict(gm):
    return json.loads(gm.run("verify --json").out)


@pytest.mark.parametrize("number", [1, 4])
def test_a_damaged_hash_is_not_blamed_on_the_entry_sealed_upon_it(notes, number):
    tamper(notes, f"UPDATE entries SET hash = '{'0' * 64}' WHERE number = {number}")
    notes.refuses(f"show {number + 1}", f"Entry {number} does not match")


def test_an_entry_missing_from_the_end_of_a_stretch_is_named(notes):
    tamper(notes, "DELETE FROM entries WHERE number = 3")
    with closing(sqlite3.connect(notes.path)) as db, pytest.raises(FileProblem) as caught:
        Log(db, progress=print).check(1, 3)
    assert caught.value.message == "Entry 3 is missing."


def test_a_write_checks_all_of_the_newest_100_entries(empty):
    # A stopped clock fixes the fingerprint, and so which older stretch is checked besides.
    noon = datetime(2030, 1, 1, 12, tzinfo=UTC)
    with Campaign.create(empty.path, "Test", clock=lambda: noon) as campaign, campaign.batch():
        for _ in range(999):
            campaign.record("note", text="calm")
    tamper(empty, "UPDATE entries SET recorded_at = 'never' WHERE number = 901")
    empty.refuses("note more", "Entry 901 does not match")


def test_verify_names_a_sealed_entry_of_a_kind_that_it_does_not_know(notes):
    entry = Entry(6, "omen", "2030-01-01T00:00:00Z", None, "{}", "[]", "")
    hash = seal(entry, fingerprint(notes))
    row = f"6, 'omen', '{entry.recorded_at}', NULL, '{{}}', '[]', '{hash}'"
    sql(notes.path, f"INSERT INTO entries ({', '.join(Entry._fields)}) VALUES ({row})")
    report = verdict(notes)
    assert report["first_bad_entry"] == 6
    assert "a newer release" in report["problems"][0]


def test_verify_names_the_first_record_that_differs(company):
    sql(company.path, "UPDATE ships SET masts = 9 WHERE id = 'ship:6'")
    assert "first at ship:6." in verdict(company)["problems"][0]


def test_a_name_given_up_and_taken_again_is_no_damage(company):
    company.play("character edit Kidd --name Teach\ncharacter edit Teach --name Kidd")
    assert verdict(company)["problems"] == []


def test_without_its_bookmark_a_file_still_shows_how_much_is_lost(notes):
    tamper(notes, "DROP TABLE bookmark", "UPDATE entries SET events = '[]' WHERE number = 3")
    assert notes.json("recover new.db")["lost"] == [3, 4, 5]


def test_the_last_entry_is_proved_by_most_of_its_hash(notes):
    sound = fingerprint(notes)
    tamper(
        notes, "DROP TABLE bookmark", f"UPDATE entries SET hash = 'x{sound[1:]}' WHERE number = 5"
    )
    assert notes.json("recover new.db")["fingerprint"] == sound


def test_the_last_entry_is_proved_by_the_bookmark_alone(notes):
    sound = fingerprint(notes)
    tamper(notes, f"UPDATE entries SET hash = '{'0' * 64}' WHERE number = 5")
    assert notes.json("recover new.db")["fingerprint"] == sound


def test_a_later_copy_that_goes_on_with_a_correction_is_no_fork(notes):
    shutil.copy(notes.path, "later.db")
    notes("void 3 --reason x --campaign later.db")
    assert notes.json("recover new.db --with later.db")["entries"] == 6


def test_verify_finds_an_emptied_log(notes):
    tamper(notes, "DROP TABLE bookmark", "DELETE FROM entries")
    assert verdict(notes)["first_bad_entry"] == 1


def test_verify_advises_rebuild_for_a_bad_page_when_the_log_is_sound(notes):
    ((page, size),) = sql(
        notes.path,
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'ledger'",
    )
    with notes.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    advice = verdict(notes)["problems"][0]
    assert "file damaged" in advice and "tracker rebuild" in advice
