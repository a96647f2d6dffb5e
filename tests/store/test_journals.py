"""A crashed write's journal mends its own file, and destroys no other."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import sql
from tracker import Campaign
from tracker.store import journal

JOURNAL = Path("campaign.db-journal")
PAGE = 4096


def beside(pattern):
    return list(Path().glob(f"campaign.db{pattern}"))


def note(path, *texts):
    with Campaign.open(path) as campaign:
        for text in texts:
            campaign.record("note", text=text)


@pytest.fixture
def crashed(zephyr):
    """Entry 10 has reached the file, and its writer died just before removing the journal.

    `at-7.db`, `at-8.db` and `at-9.db` are plain copies from before, and `backup.db` a backup.
    """
    zephyr("backup backup.db")
    for last in (7, 8):
        shutil.copy(zephyr.path, f"at-{last}.db")
        note(zephyr.path, f"Ours, after {last}")
    shutil.copy(zephyr.path, "at-9.db")
    with Campaign.open(zephyr.path) as campaign, campaign.batch():
        campaign.record("note", text="unacknowledged " * 600)
        os.link(JOURNAL, "kept")  # a second name keeps its content when the commit removes it
    Path("kept").rename(JOURNAL)
    return zephyr


@pytest.mark.parametrize(
    ("copy", "writes", "last"),
    [
        ("backup.db", 0, 7),
        ("at-7.db", 0, 7),
        ("at-7.db", 2, 9),  # as many commits as the crashed file had
        ("at-8.db", 1, 9),
        ("at-8.db", 2, 10),  # as many as it would have had
        ("at-9.db", 1, 10),
        ("at-9.db", 2, 11),
    ],
)
def test_a_copy_put_over_a_crashed_campaign_is_left_as_it_came(crashed, copy, writes, last):
    note(copy, *["Theirs"] * writes)
    content = Path(copy).read_bytes()
    shutil.copyfile(copy, crashed.path)
    assert crashed.json("recover new.db")["entries"] == last
    report = crashed.json("verify")
    assert (report["ok"], report["entries"]) == (True, last)
    assert crashed.path.read_bytes() == content
    assert beside("-journal*") == [Path("campaign.db-journal.stale-1")]


def test_an_open_campaign_also_spares_the_copy(crashed):
    JOURNAL.rename("kept")
    note("at-9.db", "Theirs")
    shutil.copyfile("at-9.db", crashed.path)
    with Campaign.open(crashed.path) as campaign:
        Path("kept").rename(JOURNAL)
        assert campaign.record("turn")["entry"] == 11
    assert "Theirs" in crashed("show 10")


def test_a_copy_that_needs_mending_is_kept_before_it_is_rolled_back(crashed):
    note("at-9.db", "Theirs")
    sql("at-9.db", "UPDATE ships SET name = 'Altered'")
    damaged = bytearray(Path("at-9.db").read_bytes())
    damaged[24:28] = damaged[92:96] = crashed.path.read_bytes()[24:28]  # the count of commits
    crashed.path.write_bytes(damaged)
    crashed.run("status")
    (kept,) = beside(".before-rollback-*")
    assert kept.read_bytes() == damaged
    assert crashed.json(f"recover new.db --campaign {kept}")["entries"] == 10


def test_a_write_cut_off_at_any_page_is_whole_or_absent(crashed):
    old, new, content = (
        Path("at-9.db").read_bytes(),
        crashed.path.read_bytes(),
        JOURNAL.read_bytes(),
    )
    changed = [at for at in range(0, len(new), PAGE) if old[at : at + PAGE] != new[at : at + PAGE]]
    cut_short = [new[:at] + old[at:] for at in [*changed, len(new)]]
    # A power cut may lose any one page, and keep those after it.
    holed = [new[:at] + old[at : at + PAGE].ljust(PAGE, b"\0") + new[at + PAGE :] for at in changed]
    outcomes = []
    for torn in cut_short + holed:
        crashed.path.write_bytes(torn)
        JOURNAL.write_bytes(content)
        read = journal.committed_bytes(crashed.path)
        assert JOURNAL.read_bytes() == content
        report = crashed.json("verify")
        assert report["ok"] and not JOURNAL.exists()
        assert crashed.path.read_bytes() == read
        outcomes.append(report["entries"])
        if torn == old:
            assert beside("?*") == []
    assert set(outcomes) == {9, 10}
    assert (outcomes[0], outcomes[1], outcomes[len(changed)]) == (9, 9, 10)


def test_a_live_writers_journal_is_left_alone(zephyr):
    with closing(sqlite3.connect(zephyr.path, isolation_level=None)) as db:
        db.execute("PRAGMA cache_size = 1")  # so that it writes to the file before it commits
        db.execute("BEGIN")
        db.execute("CREATE TABLE filler AS SELECT zeroblob(200000)")
        assert JOURNAL.read_bytes()[:1] != b"\0"
        journal.make_harmless(zephyr.path)
        assert beside("?*") == [JOURNAL]
