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


def test_those_in_play_come_first_and_only_the_last_ten_of_the_rest(gm):
    dead = [f"Hand{letter}" for letter in "ABCDEFGHIJKL"]
    for name in dead:
        gm.play(f"character add {name}\ncharacter die {name} --cause fever")
    gm.play("character add Extra\ncharacter add Anne --player Blue")
    _, *rows, last = gm("character list").splitlines()
    assert [row.split()[0] for row in rows] == ["Anne", "Extra", *dead[2:]]
    assert last == "And 2 more dead. For them, add --all."
    _, *rows = gm("character list --all").splitlines()
    assert [row.split()[0] for row in rows] == ["Anne", "Extra", *dead]


def test_a_list_imports_the_views_of_its_own_subject_alone(gm):
    script = "import sys, tracker.cli; tracker.cli.main(['debt', 'list']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.startswith("Nothing is owed.")
    assert re.findall(r"tracker\.game\.(\w+)\.views\b", done.stdout) == ["debts"]
