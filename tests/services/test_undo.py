from datetime import UTC, datetime

import pytest
from freezegun import freeze_time

from tests.helpers import sql
from tracker import Campaign
from tracker.store import projections


def notes(gm):
    return [entry["events"][0]["text"] for entry in gm.json("log --type note")]


def test_undo_walks_back_and_redo_forward_and_both_are_logged(gm):
    gm.play("note a\nnote b\nnote c\nundo\nundo")
    assert notes(gm) == ["a"]
    gm("redo")
    assert notes(gm) == ["a", "b"]
    assert [(e["entry"], e["in_force"]) for e in gm.json("log --all")[1:4]] == [
        (2, True),
        (3, True),
        (4, False),
    ]
    assert gm.json("note d")["entry"] == 8
    gm.refuses("redo", "nothing to redo", "tracker restore")


def test_undoing_several_is_one_entry_all_or_nothing_and_never_reaches_init(gm):
    gm.play("note a\nnote b")
    gm.refuses("undo 3", "Only 2 entries", "tracker undo 2")
    assert gm.json("undo 2")["entry"] == 4
    gm.refuses("undo", "nothing to undo")
    gm.refuses("redo 3", "Only 2 entries")


def test_undo_says_what_it_did_in_game_terms_and_redo_keeps_the_dice(zephyr):
    zephyr.play("board start Zephyr leon\nboard run")
    held, rounds = zephyr.books(), zephyr.json("board show")["rounds"]
    assert "is captured by" in zephyr("undo")
    assert zephyr.json("board show")["result"] == "open"
    assert "is captured by" in zephyr("redo")
    assert (zephyr.books(), zephyr.json("board show")["rounds"]) == (held, rounds)


def test_an_undo_deeper_than_the_before_images(captured, monkeypatch):
    monkeypatch.setattr(projections, "REACH", 2)
    captured("rebuild")
    assert "masts 0 -> 3" in captured("undo 5")
    assert (captured.ship("El Leon")["masts"], captured.json("board list")) == (3, [])
    assert captured.json("verify")["ok"]


@pytest.mark.parametrize("times", [["2030-01-01"] * 3, ["2030-01-03", "2030-01-02", "1999-01-01"]])
def test_a_stopped_or_backward_clock_changes_no_order(company, times):
    for time, points in zip(times, (1, 2, 3), strict=True):
        with freeze_time(time):
            company(f"character wound Anne {points}")
    assert [entry["recorded_at"] for entry in company.json("log --limit 3")] == [
        f"{t}T00:00:00Z" for t in times
    ]
    company.play("undo\ncharacter heal Anne 1")
    company("rebuild")
    assert [(w["damage"], w["healed"]) for w in company.character("Anne")["wounds"]] == [
        (1, 1),
        (2, 0),
    ]


def test_the_clock_can_be_given(gm):
    with Campaign.open(gm.path, clock=lambda: datetime(2001, 2, 3, tzinfo=UTC)) as campaign:
        campaign.record("turn")
    assert sql(gm.path, "SELECT recorded_at FROM entries WHERE number = 2") == [
        ("2001-02-03T00:00:00Z",)
    ]


def test_undo_after_redo_takes_back_the_entry_that_was_redone(gm):
    gm.play("note a\nnote b\nundo\nredo\nundo")
    assert notes(gm) == ["a"]
