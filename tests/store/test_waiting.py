"""No query holds up a write, and Ctrl-C ends a wait."""

import signal
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import sql
from tracker import Campaign, FileProblem, Refusal
from tracker.backend import Backend
from tracker.store import locking, log


@pytest.fixture
def impatient(monkeypatch):
    """A write that had to wait for a query on this same thread would now fail."""
    monkeypatch.setattr(locking, "PATIENCE", 3)
    monkeypatch.setattr(locking, "LEASE", 0.02)
    monkeypatch.setattr(log, "_CHUNK", 5)  # so that progress is reported in mid-query


QUERIES = {
    "chronicle": lambda campaign: campaign.ask("chronicle"),
    "replay": lambda campaign: campaign.ask("replay"),
    "at": lambda campaign: campaign.ask("character list", at=30),
    "verify": lambda campaign: campaign.verify(),
    "export": lambda campaign: list(campaign.export_log()),
    "dry run": lambda campaign: campaign.undo_session(1, dry_run=True),
    "backup": lambda campaign: campaign.backup("copy.db"),
}


@pytest.mark.parametrize("name", QUERIES)
def test_a_write_goes_through_in_mid_query_and_the_answer_is_of_one_moment(sample, impatient, name):
    def answer(**options):
        Path("copy.db").unlink(missing_ok=True)
        with Campaign.open(sample.path, **options) as campaign:
            return QUERIES[name](campaign)

    written = []

    def write_once(doing, done, total):
        if done and not written:
            written.append(sample.json("purse pay 7 --to Anne --reason meanwhile")["entry"])
            assert sample.json("status")["entries"] == written[0]

    before = answer()
    during = answer(progress=write_once)
    assert written and during in (before, answer())


def test_a_query_never_mixes_two_moments(gm, impatient):
    def count_twice(books):
        counts = [books.db.execute("SELECT count(*) FROM entries").fetchone()[0]]
        gm("turn")
        return [*counts, books.db.execute("SELECT count(*) FROM entries").fetchone()[0]]

    with Campaign.open(gm.path) as campaign:
        assert campaign._file.read(count_twice) == [2, 2]


def test_one_long_statement_moves_to_a_private_copy(gm, impatient):
    slow = (
        "WITH RECURSIVE n(i) AS (SELECT count(*) FROM entries UNION ALL SELECT i + 1 FROM n "
        "WHERE i < 2000000) SELECT max(i), (SELECT file FROM pragma_database_list) FROM n"
    )
    with Campaign.open(gm.path) as campaign:
        assert campaign._file.read(lambda b: b.db.execute(slow).fetchone()) == (2_000_000, "")


def test_a_copy_made_in_steps_is_whole_although_a_write_comes_between(sample, monkeypatch):
    monkeypatch.setattr(locking, "_COPY_STEP", 8)
    written = []

    class Overtaken(sqlite3.Connection):
        def backup(self, target, *, progress, **options):
            def write(*step):
                progress(*step)
                if step[1]:
                    written.append(sample.json("turn")["entry"])

            super().backup(target, progress=write, **options)

    source = sqlite3.connect(sample.path, factory=Overtaken)
    with closing(source), closing(sqlite3.connect("copy.db")) as target:
        locking.copy_pages(source, target)
    assert sample.json("verify --campaign copy.db")["entries"] == written[-1]


@pytest.mark.parametrize("lock", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_ctrl_c_ends_a_wait_with_nothing_written(gm, lock):
    other = sqlite3.connect(gm.path, isolation_level=None)
    with Backend.open(gm.path) as campaign, closing(other):
        other.execute(lock)
        other.execute("SELECT * FROM entries").fetchall()
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            campaign.record("turn")
        other.rollback()
        assert (campaign.commits, sql(gm.path, "SELECT count(*) FROM entries")) == (0, [(1,)])
        assert campaign.record("turn")["entry"] == 2


def test_a_wait_ends_by_naming_the_cause(gm, monkeypatch):
    monkeypatch.setattr(locking, "PATIENCE", 0.1)
    other = sqlite3.connect(gm.path, isolation_level=None)
    with Campaign.open(gm.path) as campaign, closing(other):
        other.execute("BEGIN EXCLUSIVE")
        for call in (campaign.undo, campaign.verify, lambda: campaign.backup("copy.db")):
            with pytest.raises(FileProblem, match=r"Another program has kept .*campaign\.db"):
                call()


def test_only_commits_that_add_to_the_log_are_counted(gm):
    with Backend.open(gm.path) as campaign:
        campaign.rebuild()
        campaign.record("turn", dry_run=True)
        with pytest.raises(Refusal), campaign.batch():
            campaign.record("turn")
            campaign.undo(9)
        assert campaign.commits == 0
        with campaign.batch():
            campaign.record("turn")
            campaign.record("turn")
        campaign.undo()
        assert campaign.commits == 2
