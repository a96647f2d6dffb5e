"""A misspelt field or key is a type error."""

import re
import subprocess
import sys

import pytest

from tests.helpers import ROOT

PROGRAM = """
from tracker import Campaign
from tracker.engine.records import replace
from tracker.game.ids import ShipId
from tracker.history.state import State

def use(state: State, id: ShipId, campaign: Campaign) -> None:
    print(state[id].hands)
    print(state[id].handz)
    state[id] = replace(state[id], masts=1)
    state[id] = replace(state[id], mastz=1)
    print(campaign.ask("ship show", ship="Rover")["faction"])
    print(campaign.ask("ship show", ship="Rover")["factoin"])
    print(campaign.record("turn")["entry"])
    print(campaign.record("turn")["entyr"])
"""


def test_mypy_fails_each_misspelling_and_nothing_else(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "misspelt.py").write_text(PROGRAM, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "misspelt.py"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600).stdout
    errors = re.findall(r"misspelt\.py:(\d+): error: (.*)", report)
    assert len(errors) == 4, report
    for (line, message), word in zip(errors, ["handz", "mastz", "factoin", "entyr"], strict=True):
        assert word in PROGRAM.splitlines()[int(line) - 1]
        assert f'"{word}"' in message
