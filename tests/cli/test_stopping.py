"""Ctrl-C and closed output: no traceback, and an exit status that says what was written."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import TRACKER

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")

# Runs the program, and presses Ctrl-C at a chosen moment: as a module is imported, as a function
# of that name is called, or as Python exits.
PRESS = """
import atexit, os, signal, sys
moment = sys.argv.pop(1)
signal.signal(signal.SIGINT, signal.default_int_handler)
def press():
    sys.setprofile(None)
    os.write(2, b"Ctrl-C pressed")
    signal.raise_signal(signal.SIGINT)
if moment == "exit":
    atexit.register(press)
elif moment.startswith("import "):
    sys.addaudithook(lambda event, args: event == "import" and args[0] == moment[7:] and press())
else:
    sys.setprofile(lambda frame, event, _: frame.f_code.co_name == moment and press())
from tracker.cli import main
sys.exit(main())
"""


def pressed(moment, *words):
    command = [sys.executable, "-c", PRESS, moment, *words]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert "Ctrl-C pressed" in done.stderr
    assert "Traceback" not in done.stderr
    return done.returncode


@pytest.mark.parametrize(
    ("moment", "status", "entries"),
    [
        ("import typer", 130, 1),
        ("import sqlite3", 130, 1),
        ("call_of", 130, 1),
        ("advance", 130, 1),
        ("recorded", 0, 2),
        ("exit", 0, 2),
    ],
)
def test_the_status_after_ctrl_c_says_whether_it_was_written(gm, moment, status, entries):
    assert pressed(moment, "note", "ahoy") == status
    assert gm.json("status")["entries"] == entries


def test_ctrl_c_stops_a_line_that_typer_is_reading(gm):
    assert pressed("parse_args", "note", "ahoy", "--campaign=campaign.db") == 130
    assert gm.json("status")["entries"] == 1


def test_a_new_file_counts_as_written(gm):
    assert pressed("copied", "backup", "copy.db") == 0
    assert gm.json("verify --campaign copy.db")["ok"]


def test_ctrl_c_stops_a_whole_script(gm):
    with subprocess.Popen(
        [*TRACKER, "play"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        child.stdin.write(b"note one\n")
        child.stdin.flush()
        assert b"one" in child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == 1
        assert b"Stopped part of the way" in child.stderr.read()
    assert gm.json("status")["entries"] == 2


def unheard(how, line):
    reader, writer = os.pipe()
    os.close(reader)
    options = {"preexec_fn": lambda: os.close(1)} if how == "closed" else {"stdout": writer}
    done = subprocess.run([*TRACKER, *line.split()], stderr=subprocess.PIPE, timeout=60, **options)
    os.close(writer)
    assert b"Traceback" not in done.stderr
    assert b"Exception ignored" not in done.stderr
    return done.returncode


@pytest.mark.parametrize("how", ["closed", "broken pipe"])
def test_with_nobody_reading_the_status_is_still_true(company, how):
    assert unheard(how, "note ahoy") == 0
    assert unheard(how, "export log") == 0
    unheard(how, "--help")
    assert unheard(how, "void 2 --reason r") == 1  # it needs --cascade
    assert company.json("status")["entries"] == 7


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_lost_output_fails_a_query_but_not_a_written_entry(gm):
    with Path("/dev/full").open("w") as full:
        for words, status in ((["note", "ahoy"], 0), (["log"], 1)):
            done = subprocess.run([*TRACKER, *words], stdout=full, stderr=subprocess.PIPE)
            assert done.returncode == status
            assert b"The output could not be written" in done.stderr
    assert gm.json("status")["entries"] == 2
