"""The manual and the help say what the product does."""

import re
import shlex

import pytest
from freezegun import freeze_time

from tests.helpers import ROOT
from tracker.cli.app import WORDS, command_for, parse
from tracker.cli.frame import SPECS
from tracker.game.catalogue import EVENTS
from tracker.store import migrate, schema  # noqa: F401 (they must load before time is frozen)

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}
COMMANDS = {
    f"{word} {name}".strip(): command
    for word in WORDS
    for name, command in getattr(command_for(word), "commands", {"": command_for(word)}).items()
}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_documented_with_its_flags_and_has_examples_that_parse(empty, name):
    row = re.search(rf"^{name}(?: .*)?(?:\n {{4}}.*)*", PAGES["commands.md"], re.MULTILINE)
    assert row, f"{name} is not in docs/commands.md"
    flags = {
        flag for param in COMMANDS[name].params for flag in param.opts if flag.startswith("--")
    }
    common = {
        "--json",
        "--campaign",
        "--at",
        "--as-recorded",
        "--recompute",
        "--cascade",
        "--dry-run",
    }
    assert [flag for flag in flags - common if flag not in row[0]] == []
    assert SPECS[name].examples
    for example in SPECS[name].examples:
        assert parse(shlex.split(example)).name == name
        assert f"tracker {example}" in empty(f"{name} --help")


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


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
            assert ((ROOT if name == "README.md" else ROOT / "docs") / target).exists(), (
                name,
                target,
            )
