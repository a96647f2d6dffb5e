"""The manual and the help say what the product does."""

import re
import shlex

import pytest
from freezegun import freeze_time

from tests import command_list
from tests.helpers import ROOT
from tracker.cli.parsing import parse
from tracker.game.catalogue import EVENTS
from tracker.store import migrate, schema  # noqa: F401 (they must load before time is frozen)

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}


def test_the_list_of_commands_is_up_to_date():
    page = PAGES["commands.md"]
    assert page == command_list.refreshed(page), "Refresh it with: python -m tests.command_list"


@pytest.mark.parametrize("command", command_list.declarations(), ids=lambda command: command.name)
def test_each_command_has_help_with_its_inputs_and_examples_that_parse(empty, command):
    page = empty(f"{command.name} --help")
    assert command.summary
    assert [each.shown_as for each in command.inputs if each.shown_as not in page] == []
    assert max(map(len, page.partition("Examples:")[0].splitlines()[1:])) <= 80
    assert command.examples
    for example in command.examples:
        assert parse(shlex.split(example)).name == command.name
        assert f"tracker {example}" in page


def test_each_event_is_documented():
    assert [tag for tag in EVENTS if f"`{tag.rpartition('.')[0]}`" not in PAGES["format.md"]] == []


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if "```console" in text])
@freeze_time("2026-03-14")
def test_transcripts_can_be_typed_and_print_what_they_show(empty, monkeypatch, page):
    blocks = "".join(re.findall(r"```console\n(.*?)```", PAGES[page], re.DOTALL))
    for typed, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", blocks, re.MULTILINE):
        program, _, rest = typed.partition(" ")
        if program == "export":
            monkeypatch.setenv(*rest.split("="))
        elif program == "cat":
            empty.path.with_name(rest).write_text(shown, encoding="utf-8")
        else:
            result = empty.run(rest)
            assert bool(result.status) == ("Error: " in shown), (typed, result.err)
            printed = iter((result.out + result.err).splitlines())
            for line in shown.splitlines():
                assert line in ("", "...") or line in printed, (typed, line, result.out)


def test_the_python_example_runs(empty):
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGES["python.md"], re.DOTALL)[1], names)
    assert names["leon"]["masts"] == 2


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", text):
            target = folder / (file or name)
            assert target.exists(), (name, file)
            assert not anchor or anchor in anchors(target), (name, file, anchor)
