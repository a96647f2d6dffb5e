"""Tables in a terminal: their width, and what showing one imports."""

import re
import subprocess
import sys

import pytest
from rich.cells import cell_len


@pytest.mark.parametrize("name", ["Nuestra Senora de la Concepcion " * 3, "x" * 150, "黒船" * 40])
def test_a_long_name_is_wrapped_within_80_columns_and_no_figure_is_broken(gm, name):
    gm("ship add", name.strip(), "--masts", "3", "--hands", "1200")
    lines = gm("ship list").splitlines()
    assert max(map(cell_len, lines)) <= 80
    assert lines[0].split() == [
        "Ship",
        "Faction",
        "Masts",
        "Crew",
        "Hands",
        "Dice",
        "Chest",
        "State",
    ]
    *first, masts, _, hands, _, chest, state = lines[1].split()
    assert (masts, hands, chest, state) == ("3/3", "1200", "0", "afloat")
    assert "".join([*first, *lines[2:]]).replace(" ", "") == name.replace(" ", "")


def test_a_list_imports_the_views_of_its_own_subject_alone(gm):
    script = "import sys, tracker.cli; tracker.cli.main(['debt', 'list']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.startswith("Nothing is owed.")
    assert re.findall(r"tracker\.game\.(\w+)\.views\b", done.stdout) == ["debts"]
