"""Every line goes through Typer, and means what the manual says."""

import shlex
from pathlib import Path

import pytest

from tracker import Campaign
from tracker.cli.parsing import parse
from tracker.cli.play.prompt import offers
from tracker.web.forms.sample import play_sample


@pytest.mark.parametrize(
    "line",
    [
        "--json --campaign a.db ship show Rover",
        "--campaign=a.db ship --json show Rover",
        "--json -- ship --campaign a.db -- show -- Rover",
        "ship show --campaign a.db Rover --json --json",
    ],
)
def test_json_and_campaign_go_anywhere(line):
    call = parse(line.split())
    assert (call.name, call.args["ship"]) == ("ship show", "Rover")
    assert (call.json, call.campaign) == (True, "a.db")


def test_one_line_leaves_nothing_behind_for_the_next():
    parse(shlex.split("--json --campaign a.db ship add Rover --crew Cook --secret"))
    call = parse(["ship", "add", "Tern"])
    assert (call.json, call.campaign) == (False, None)
    assert {name: value for name, value in call.args.items() if value} == {"name": "Tern"}


def test_a_file_name_need_not_be_unicode():
    call = parse(["backup", "caf\udce9.db", "--campaign", "\udce9.db"])
    assert (call.args["file"], call.campaign) == ("caf\udce9.db", "\udce9.db")


@pytest.mark.parametrize(
    ("line", "cause", "examples"),
    [
        ("--campaign a ship list --campaign b", "--campaign is given 2 times", "ship list --help"),
        ("--jsno status", "No such option '--jsno'. Did you mean '--json'?", "--help"),
        ("ship --fleet Red list", "No such option '--fleet'", "ship --help"),
        ("log --limit", "'--limit' requires an argument", "log --help"),
        ("log --limt 3", "--limit", "log --help"),
        ("[bold]:skull:", "No such command '[bold]:skull:'", "--help"),
    ],
)
def test_wrong_usage_names_its_cause_and_the_nearest_help(empty, line, cause, examples):
    empty.refuses(line, cause, f"For examples: tracker {examples}\n", status=2)


@pytest.mark.parametrize("words", ["", "board", "board lose"])
def test_help_has_two_flags_and_fits_80_columns(empty, monkeypatch, words):
    monkeypatch.setenv("COLUMNS", "200")
    page = empty(f"{words} -h")
    assert page == empty(f"{words} --help")
    assert page.startswith(f"Usage: tracker {words}".rstrip() + " [OPTIONS]")
    assert max(map(len, page.splitlines())) <= 80


def test_help_never_splits_a_value_at_a_hyphen(empty):
    words = empty("ship add --help").replace(",", " ").split()
    assert {"extra-die-vs:FACTION", "win-takes-mast"} <= set(words)


def test_the_prompt_completes_the_input_that_typer_would_fill():
    def offered(words):
        return offers(words.split(), "", lambda: {"ship": ["Rover"], "rank": ["captain"]})

    assert offered("character add Anne --rank") == ["captain"]
    assert offered("character add --rank captain Anne --ship") == ["Rover"]
    assert offered("ship show --json") == ["Rover"]
    assert offered("ship show Rover") == []


def test_an_edit_may_have_a_reason_but_no_other_option(company):
    Path("edits").write_text("void 6 --campaign other.db")
    company.refuses("correct edits --reason r", "Line 1: No such option: --campaign")
    Path("edits").write_text("tracker insert 6 --reason=pasted -- note ahoy")
    assert "ahoy" in company("correct edits --reason r")


def test_the_browser_plays_the_same_sample_as_the_terminal(sample, tmp_path):
    play_sample(tmp_path / "played.db")
    with Campaign.open(tmp_path / "played.db") as played, Campaign.open(sample.path) as typed:
        told = [[entry["events"] for entry in each.ask("log", limit=0)] for each in (played, typed)]
    assert len(told[0]) > 40
    assert told[0] == told[1]
