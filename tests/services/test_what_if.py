"""A dry run needs no reason, and an insert can go at the start of a night."""

import json
from pathlib import Path

import pytest

from tracker import Campaign, Refusal

WOUND = "character wound Anne 3"


@pytest.fixture
def nights(company):
    """Night 1 is entries 7 and 8, and night 2 is 9 and 10."""
    company.set_up("session start\nnote calm\nsession start\nnote storm")
    return company


def test_a_what_if_leads_with_who_gains_and_writes_nothing(nights):
    Path("edits.txt").write_text(f"insert Session:2 -- {WOUND}", "utf-8")
    for line in (
        f"insert session:2 --dry-run -- {WOUND}",
        f"insert session:2 -- {WOUND} --dry-run",
        "correct edits.txt --dry-run",
    ):
        told = nights(line)
        assert told.startswith("Who gains and loses:\n  Anne\n    hit points 30 -> 27\n")
        assert "It will need --reason." in told
    assert json.loads(nights("status --json"))["entries"] == 10


def test_a_correction_that_is_written_needs_its_reason(nights):
    assert nights.run("void 8").status == 2
    with Campaign.open(nights.path) as campaign:
        assert campaign.correct([("void", 8)], dry_run=True)["edited"] == [8]
        with pytest.raises(Refusal, match="needs a reason"):
            campaign.correct([("void", 8)])


def test_the_insert_comes_first_within_that_night(nights):
    for text in ("one", "two"):
        nights(f"insert session:2 --reason forgot -- note {text}")
    told = json.loads(nights("session show 2 --json"))["entries"]
    assert [each["entry"] for each in told] == [9, 12, 11, 10]


def test_a_night_that_cannot_take_it_is_refused(nights):
    nights("session start")
    for line, cause in {
        "insert session:3 --dry-run -- note x": "Nothing has happened in session 3",
        "insert session:9 --dry-run -- note x": "no session 9",
        "void session:1 --dry-run": "not the number of an entry",
    }.items():
        assert cause in nights.run(line).err
