"""What Windows and macOS need of the file, tested by its logic on any machine."""

import os
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from tests.helpers import sql
from tracker import Campaign
from tracker.cli import piped
from tracker.store import database
from tracker.support import files


def test_windows_ignores_a_folders_read_only_attribute(gm, monkeypatch):
    monkeypatch.setattr(database, "WINDOWS", False)
    with monkeypatch.context() as patch:
        stat = Path.stat

        def as_windows_reports_documents(path, **options):
            status = stat(path, **options)
            return type(status)((0o40555, *status[1:])) if path == gm.path.parent else status

        patch.setattr(Path, "stat", as_windows_reports_documents)
        gm.refuses("turn", "read-only")
        patch.setattr(database, "WINDOWS", True)
        assert gm.json("turn")["entry"] == 2
        gm.path.chmod(0o444)
        gm.refuses("turn", "read-only")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\c.db"), "file:////nas/games/c.db"),
        (PureWindowsPath(r"C:\My games\é#1.db"), "file:///C:/My%20games/%C3%A9%231.db"),
        (PurePosixPath("/games/100%?.db"), "file:///games/100%25%3F.db"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(path, uri):
    assert database.uri(path, "ro") == f"{uri}?mode=ro"


@pytest.mark.skipif(sys.platform == "win32", reason="there it would name a server")
def test_a_path_that_starts_like_a_share_opens(gm):
    assert gm.json("turn --campaign", f"/{gm.path}")["entry"] == 2


@pytest.fixture
def accented(gm):
    gm("character add", "Zoë d'Añejo à Łódź")
    gm("note", "Ёж, 海賊, 🦜 and a typed \\u00e9")
    return gm


def imports_whole(gm, text):
    Path("log.jsonl").write_text(text, encoding="utf-16", newline="\r\n")
    sound = gm.json("verify")["fingerprint"]
    assert gm.json("import log log.jsonl --campaign new.db")["fingerprint"] == sound
    assert gm.json("recover r.db --with log.jsonl --campaign gone.db")["fingerprint"] == sound


@pytest.mark.parametrize("page", [437, 850, 852, 866, 737, 1250, 1252])
def test_an_export_that_powershell_misread_imports(accented, page):
    characters = [bytes([byte]).decode(f"cp{page}", "ignore") or chr(byte) for byte in range(256)]
    misread = "".join(characters[byte] for byte in accented("export log").encode())
    imports_whole(accented, misread)
    Path("log.jsonl").write_text(misread.replace("typed", "taped"), encoding="utf-16")
    accented.refuses("import log log.jsonl --campaign edited.db", "Entry 3 does not match")


def test_on_windows_a_piped_export_is_ascii_and_imports(accented, monkeypatch):
    monkeypatch.setattr(piped, "WINDOWS", True)
    text = accented("export log")
    assert text.isascii()
    imports_whole(accented, text)


def test_every_connection_syncs_in_full(gm):
    with Campaign.open(gm.path) as campaign:
        for _ in range(2):
            campaign.record("turn")
            db = campaign._file.db
            assert db.execute("PRAGMA synchronous").fetchall() == [(3,)]  # EXTRA
            assert db.execute("PRAGMA fullfsync").fetchall() == [(1,)]
            sql(gm.path, "VACUUM")  # a change from outside, so that it connects again


@pytest.mark.parametrize("line", ["session end", "backup copy.db", "export log --output log.jsonl"])
def test_on_macos_new_files_and_the_safety_copy_are_synced_in_full(gm, monkeypatch, line):
    gm("session start")
    before, synced = set(Path().iterdir()), set()
    fcntl = SimpleNamespace(
        F_FULLFSYNC=51, fcntl=lambda file, request: synced.add((os.fstat(file).st_ino, request))
    )
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    gm(line)
    (new,) = set(Path().iterdir()) - before
    assert (new.stat().st_ino, 51) in synced
