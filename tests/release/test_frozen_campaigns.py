"""Campaigns as each format stored them must open, whole, in every later release."""

import json
import shutil

import msgspec
import pytest

from tests.helpers import FIXTURES
from tracker import Campaign
from tracker.engine import events as stored_events
from tracker.game import catalogue

FORMATS = sorted(FIXTURES.glob("format-*"))


def assert_includes(actual, expected, where):
    """Later releases may add keys, but not drop or change any."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_includes(actual[key], value, f"{where}/{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), where
        for index, value in enumerate(expected):
            assert_includes(actual[index], value, f"{where}/{index}")
    else:
        assert actual == expected, where


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("how", ["opened", "rebuilt", "imported", "decided again"])
def test_a_stored_campaign_has_its_expected_state(empty, folder, how):
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    if rules := expected.get("rules show"):  # the first release left this one unmarked
        rules["stand_ins"] = sorted([*rules["stand_ins"], "boarding.kill_all_crew"])
    if how == "imported":
        empty("import log", str(folder / "log.jsonl"))
    else:
        shutil.copy(folder / "campaign.db", empty.path)
    assert_includes(empty.json("verify"), expected.pop("verify"), "verify")
    if how == "rebuilt":
        empty("rebuild")
    if how == "decided again":
        empty("insert 2 --reason 'changes nothing' -- note first")
        del expected["status"]
    with Campaign.open(empty.path) as campaign:
        for query, answer in expected.items():
            assert_includes(campaign.ask(query), answer, query)
        for entry in (each["entry"] for each in campaign.ask("log", all=True, limit=0)):
            assert campaign.ask("show", entry=entry)["lines"]
            if how == "opened":  # the terminal only lays that answer out
                assert f"#{entry}" in empty(f"show {entry}")


def test_the_frozen_campaigns_hold_every_event_and_command():
    stored = "".join((folder / "log.jsonl").read_text(encoding="utf-8") for folder in FORMATS)
    controls = ["entry_undone.v1", "entry_redone.v1", "entry_revised.v1", "correction_revised.v1"]
    names = (*catalogue.EVENTS, *catalogue.COMMANDS, *controls)
    assert [name for name in names if f'"type":"{name}"' not in stored] == []


def test_an_old_event_version_is_upgraded_as_it_is_read(monkeypatch):
    def upgrade(old):
        return {"type": "note_written.v1", "text": old["words"]}

    monkeypatch.setitem(stored_events.UPGRADES, "note_written.v0", upgrade)
    events = catalogue.read_events('[{"type":"note_written.v0","words":"Land ho"}]')
    assert msgspec.to_builtins(events) == [{"type": "note_written.v1", "text": "Land ho"}]
