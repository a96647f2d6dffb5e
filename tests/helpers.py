"""Typing commands as a game master would. Each one opens the file anew."""

import io
import json
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from tracker.cli import main

ROOT = Path(__file__).parent.parent
FIXTURES = Path(__file__).parent / "fixtures"
RAM_DISK = "/dev/shm"
TRACKER = [sys.executable, "-m", "tracker"]
BOOKKEEPING = ("entries", "alembic_version", "bookmark", "past_records", "bearings", "drafts")


def livres(whole, sous=0, deniers=0):
    return (whole * 20 + sous) * 12 + deniers


def sql(path, *statements):
    """Run statements as another program would, and return the last one's rows."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def books(path):
    """Every row of the projections, by id, without its place in its table."""
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            row[1]: row[2:]
            for (table,) in tables
            if table not in BOOKKEEPING
            for row in db.execute(f"SELECT * FROM {table}")
        }


def remembering(campaign):
    """Stands in for a campaign that is not changing, and works each answer out only once."""
    return SimpleNamespace(ask=cache(campaign.ask))


def process(*words, **options):
    return subprocess.run(
        [*TRACKER, *words], capture_output=True, text=True, timeout=300, **options
    )


class Result(NamedTuple):
    status: int
    out: str
    err: str


_after_script = {}  # a campaign file's bytes, by the bytes before and the script played on them


class GameMaster:
    def __init__(self, path):
        self.path = path

    def run(self, line, *more):
        out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            status = main([*shlex.split(line), *more])
        out.flush()
        return Result(status, out.buffer.getvalue().decode(), err.getvalue())

    def __call__(self, line, *more):
        result = self.run(line, *more)
        assert result.status == 0, f"{line}\n{result.err}"
        return result.out

    def says(self, line, *more):
        """The output with its line breaks and padding taken out."""
        return " ".join(self(line, *more).split())

    def json(self, line, *more):
        return json.loads(self(f"--json {line}", *more))

    def play(self, script):
        """Returns the number of the last entry."""
        return [self.json(line) for line in script.strip().splitlines()][-1]["entry"]

    def set_up(self, script):
        """`play`, for a fixture that many tests share: after the first, each gets a copy.

        The script must change nothing but the campaign file.
        """
        key = (self.path.exists() and self.path.read_bytes(), script)
        if key in _after_script:
            self.path.write_bytes(_after_script[key])
        else:
            self.play(script)
            _after_script[key] = self.path.read_bytes()

    def refuses(self, line, *expected, more=(), status=1):
        """Checks that it fails, says why, and leaves the file byte for byte as it was."""
        before = self.path.exists() and self.path.read_bytes()
        result = self.run(line, *more)
        assert result.status == status, result
        for text in expected:
            assert text in result.err
        assert (self.path.exists() and self.path.read_bytes()) == before
        return result

    def ship(self, name):
        return self.json("ship show", name)

    def character(self, name):
        return self.json("character show", name)

    def books(self):
        return books(self.path)
