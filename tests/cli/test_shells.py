"""Paths, quoting and encodings, where no shell or another system's shell reads the line."""

import codecs
import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import TRACKER
from tracker.cli.lines import split
from tracker.support import quoting

AWKWARD = [
    "El Leon",
    "L'Hirondelle",
    'Jack "Calico" Rackham',
    r"C:\games\night3.db",
    r"C:\My Games\night3.db",
    r"\\nas\games\c.db",
    "6,3,1,1",
    "@home",
    "=11",
    "Ca$h & Carry",
    "a%PATH%b",
    "Ahoy! (again); #2 <x> | y",
    "44.10",
    "--reason=-1.5 off",
]


def script(data):
    done = subprocess.run([*TRACKER, "play"], input=data, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr


def notes(gm):
    return [entry["events"][0]["text"] for entry in gm.json("log --type note")]


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"backup C:\g\night3.db", ["backup", r"C:\g\night3.db"]),
        (r'backup "C:\my games\n.db"', ["backup", r"C:\my games\n.db"]),
        (r'backup "\\nas\my games\n.db"', ["backup", r"\\nas\my games\n.db"]),
        (r"backup \\nas\g\(old)\n.db", ["backup", r"\\nas\g\(old)\n.db"]),
        (r"backup saves\n.db", ["backup", r"saves\n.db"]),
        ("board start L'Hirondelle 'El Leon'", ["board", "start", "L'Hirondelle", "El Leon"]),
        (r'note "say \"hi\""', ["note", 'say "hi"']),
    ],
)
def test_a_line_is_split_as_typed(monkeypatch, windows, line, words):
    monkeypatch.setattr(quoting, "WINDOWS", windows)
    assert split(line) == words


def test_a_path_dragged_into_a_mac_terminal_is_one_word(monkeypatch):
    monkeypatch.setattr(quoting, "WINDOWS", False)
    assert split(r"backup /My\ Games/n.db") == ["backup", "/My Games/n.db"]


@given(st.lists(st.text("ab C:\\\"'`$%!~=-,“é(", max_size=8), max_size=4))
def test_split_reads_back_what_either_system_quotes(words):
    with pytest.MonkeyPatch.context() as patch:
        for writer in (False, True):
            patch.setattr(quoting, "WINDOWS", writer)
            line = " ".join(map(quoting.quote, [*words, *AWKWARD]))
            for reader in (False, True):
                patch.setattr(quoting, "WINDOWS", reader)
                assert split(line) == [*words, *AWKWARD], line


@pytest.mark.parametrize(("program", "windows"), [("sh", False), ("pwsh", True)])
def test_a_real_shell_reads_what_is_quoted_for_it(monkeypatch, tmp_path, program, windows):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    monkeypatch.setattr(quoting, "WINDOWS", windows)
    words = [*AWKWARD, "$5 each", "a`b", "“Jack”", "$(x)"]
    echo = tmp_path / "echo.py"
    echo.write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = " ".join(map(quoting.quote, [sys.executable, str(echo), *words]))
    line = f"& {line}" if windows else line
    done = subprocess.run([program, "-c", line], capture_output=True, text=True, timeout=60)
    assert json.loads(done.stdout) == words


def test_a_windows_hint_has_only_double_quotes(monkeypatch, empty):
    monkeypatch.setattr(quoting, "WINDOWS", True)
    said = empty("init X --campaign", "Tom's $ games.db")
    assert 'tracker play --campaign "Tom\'s $ games.db"' in said
    assert quoting.quote(r"C:\My Games\c.db") == r'"C:\My Games\c.db"'


def test_a_tilde_is_the_home_folder_in_paths_alone(gm, tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    (home / "r.toml").write_text("healing.per_day = 7")
    script(b'note ~/x\nbackup "~/night 3.db"\nnote copy --campaign "~/night 3.db"\n')
    assert notes(gm) == ["~/x"]
    assert gm.json("status --campaign", str(home / "night 3.db"))["entries"] == 3
    (home / "edits.txt").write_text("insert 2 -- rules load ~/r.toml\namend 2 -- note C:\\g\\n")
    gm("correct ~/edits.txt --reason r")
    assert gm.json("rules show")["rules"]["healing.per_day"] == 7
    assert notes(gm) == [r"C:\g\n"]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "cp1252"),
    ],
)
def test_a_script_is_read_in_its_own_encoding(gm, monkeypatch, mark, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as a pipe is on Windows
    script(mark + "note tea\r\nnote café\r\nnote rum".encode(encoding))
    assert notes(gm) == ["tea", "café", "rum"]
