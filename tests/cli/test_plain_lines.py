"""A plain command line is sorted without Typer's parser, and just as Typer would sort it."""

import shlex
import subprocess
import sys

from tests import command_list
from tracker.cli.arguments import sorted_by_typer, sorted_plainly
from tracker.cli.catalogue import commands_under


def test_every_plain_example_is_sorted_as_typer_sorts_it():
    compared = 0
    for command in command_list.declarations():
        declaration = commands_under(command.name.split()[0])[command.name].declaration
        for example in command.examples:
            words = [*shlex.split(example.removeprefix(command.name)), "--json", "", "--json"]
            words += ["--", "-5", "--", "--help"] if len(example) % 2 else []
            if plain := sorted_plainly(declaration, words):
                theirs = sorted_by_typer(declaration, words)
                assert {k: v for k, v in plain.items() if v} == {
                    k: v if v is True else list(v) for k, v in theirs.items() if v
                }
                assert plain.keys() == theirs.keys()
                compared += 1
    assert compared > 100


def test_an_everyday_command_does_not_load_pydantic(sample):
    words = [sys.executable, "-X", "importtime", "-m", "tracker", "log", "--limit", "3"]
    loaded = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert "msgspec" in loaded and "pydantic" not in loaded
