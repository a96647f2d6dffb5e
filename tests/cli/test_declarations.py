"""A declaration is all that the command line needs."""

import json
import os
import subprocess
import sys

import pytest

from tests.helpers import TRACKER
from tracker.cli.parsing import parse
from tracker.cli.play.prompt import offers
from tracker.services.catalogue import declarations
from tracker.services.topics import TOPICS

# A subject's folder, as a contributor would add it.
SUBJECT = {
    "__init__.py": """
from tracker.engine.topics import AT_THE_TABLE, Topic

TOPICS = (Topic("signal", AT_THE_TABLE, 75, "Flags at the masthead."),)
""",
    "commands.py": '''
from tracker.engine.commands import Command
from tracker.engine.events import Event
from tracker.engine.inputs import argument
from tracker.engine.kinds import Choice
from tracker.queries.declaring import query


class Hoisted(Event, frozen=True, tag="hoisted.v1"):
    colour: str

    def evolve(self, state):
        pass

    def tell(self, narrator):
        return f"Up went the {self.colour} flag."


class Hoist(Command, frozen=True, tag="signal hoist"):
    """Hoist a flag."""

    examples = ("signal hoist red",)
    inputs = (argument("colour", Choice("colour", "red", "black"), "Which flag."),)

    colour: str

    def decide(self, ctx):
        ctx.emit(Hoisted(self.colour))


@query("signal list", "signal list", recent=3)
def signals(view):
    """List the flags."""
    return {"recent": view.recent}
''',
}
WITH_SUBJECT = (
    "import sys, tracker.game, tracker.cli; tracker.game.__path__.append(sys.argv.pop(1));"
    "sys.exit(tracker.cli.main())"
)


def test_a_new_subject_gets_its_commands_help_completion_and_corrections(gm, tmp_path):
    folder = tmp_path / "subjects" / "signals"
    folder.mkdir(parents=True)
    for name, text in SUBJECT.items():
        (folder / name).write_text(text)

    def run(line, **env):
        words = [sys.executable, "-c", WITH_SUBJECT, str(folder.parent), *line.split()]
        done = subprocess.run(words, capture_output=True, text=True, env=os.environ | env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Flags at the masthead." in run("--help")
    assert "Up went the red flag." in run("signal hoist red")
    assert "black flag" in run("amend 2 --reason r -- signal hoist black")
    assert json.loads(run("signal list --at 1")) == {"recent": 3}
    assert json.loads(run("signal list --all")) == {"recent": None}
    tab = {"COMP_WORDS": "tracker signal hoist b", "COMP_CWORD": "3"}
    assert run("", _TRACKER_COMPLETE="complete_bash", **tab).split() == ["black"]


def test_each_first_word_has_a_topic_and_each_topic_a_command():
    assert {name.split()[0] for name in declarations()} == set(TOPICS)


def test_the_top_level_help_does_not_import_the_game(empty):
    words = [sys.executable, "-X", "importtime", *TRACKER[1:], "--help"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert "Boardings, ship against ship." in done.stdout
    assert "tracker.engine.topics" in done.stderr
    assert "tracker.engine.commands" not in done.stderr


@pytest.mark.parametrize(
    ("line", "args"),
    [
        ("ship edit Zephyr --hands +20 --masts -1", {"hands": "+20", "masts": "-1"}),
        ("ship add Zephyr --crew A --crew=B", {"crew": ["A", "B"], "masts": None}),
        ("board lose mast", {"ship": None, "loss": "mast"}),
        ("board lose Zephyr mast", {"ship": "Zephyr", "loss": "mast"}),
        ("note -- -5 --json", {"text": ["-5", "--json"]}),
        ("amend 3 --reason r -- rest 2", {"entry": "3", "command": ["rest", "2"]}),
    ],
)
def test_words_go_to_their_inputs(line, args):
    call = parse(line.split())
    assert {name: call.args[name] for name in args} == args
    assert not call.json


@pytest.mark.parametrize(
    ("words", "begun", "offered"),
    [
        ("ship", "", "casualty"),
        ("ship ram Zephyr --dice 2", "", "El Leon"),
        ("ship ram", "--", "--no-pin"),
        ("board lose", "", "mast"),
        ("amend 3 --reason r -- action outcome", "", "victory"),
    ],
)
def test_the_prompt_offers_what_could_come_next(words, begun, offered):
    assert offered in offers(words.split(), begun, lambda: {"ship": ["El Leon"]})


def test_a_suggested_command_keeps_the_campaign_that_was_named(empty):
    empty("init T --campaign other.db")
    said = empty.run("--campaign other.db board roll").err
    assert "tracker board start ATTACKER DEFENDER --campaign other.db" in said
    empty("init T")
    assert empty.run("board roll").err.endswith("tracker board start ATTACKER DEFENDER\n")
