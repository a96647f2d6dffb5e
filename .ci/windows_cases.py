"""What differs on Windows, typed at an installed tracker.exe. `.ci/windows` sets up and runs it."""

import json
import shutil
import stat
import subprocess
from pathlib import Path

import pytest

# `.ci/windows` makes both, since neither can be made from inside Wine.
READ_ONLY_FOLDER = Path(r"C:\Documents")
SHARE = Path(r"\\nas.invalid\games")


def attempt(*words, script=b""):
    return subprocess.run(["tracker", *words], input=script, capture_output=True, timeout=300)


def tracker(*words, script=b""):
    result = attempt(*words, script=script)
    assert result.returncode == 0, (result.stdout + result.stderr).decode(errors="replace")
    return result.stdout


def answer(*words):
    return json.loads(tracker("--json", *words))


def fingerprint(path):
    return answer("--campaign", path, "verify")["fingerprint"]


def ships(path="campaign.db"):
    return {ship["name"] for ship in answer("--campaign", path, "ship", "list")}


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    path = tmp_path_factory.mktemp("founded") / "campaign.db"
    tracker("--campaign", path, "init", "Test")
    tracker("--campaign", path, "ship", "add", "Zéphyr", "--masts", "1")
    return path


@pytest.fixture(autouse=True)
def campaign(founded, tmp_path, monkeypatch):
    """campaign.db in the current folder, with one ship."""
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(founded, tmp_path))


def assert_a_campaign_can_be_kept_in(folder):
    path = folder / "kept.db"
    tracker("--campaign", path, "init", "Test")
    tracker("--campaign", path, "session", "start")
    tracker("--campaign", path, "ship", "add", "Rover", "--masts", "2")
    tracker("--campaign", path, "session", "end")
    tracker("--campaign", path, "backup", folder / "copy.db")
    assert ships(folder / "copy.db") == {"Rover"}


@pytest.mark.skipif(not READ_ONLY_FOLDER.exists(), reason="Wine shows this case only to root")
def test_a_folder_with_the_read_only_attribute_takes_writes():
    assert READ_ONLY_FOLDER.stat().st_file_attributes & stat.FILE_ATTRIBUTE_READONLY
    assert_a_campaign_can_be_kept_in(READ_ONLY_FOLDER)


def test_a_network_share_takes_a_campaign():
    assert_a_campaign_can_be_kept_in(SHARE)


def test_a_folder_with_an_awkward_name_takes_a_campaign(tmp_path):
    folder = tmp_path / "Renée's 100% #1 games"
    folder.mkdir()
    assert_a_campaign_can_be_kept_in(folder)


def test_a_file_with_the_read_only_attribute_is_read_but_not_written(campaign):
    campaign.chmod(stat.S_IREAD)
    refused = attempt("ship", "add", "Rover", "--masts", "2")
    assert refused.returncode == 1
    assert b"read-only" in refused.stderr
    assert ships() == {"Zéphyr"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"{home}\games\night3.db", "games/night3.db"),
        (r'"{home}\my games\night3.db"', "my games/night3.db"),
        (r"~\night3.db", "night3.db"),
        ("~/night3.db", "night3.db"),
    ],
)
def test_play_takes_a_path_as_typed(campaign, tmp_path, monkeypatch, typed, meant):
    home = tmp_path / "home"
    (home / meant).parent.mkdir(parents=True)
    monkeypatch.setenv("USERPROFILE", str(home))
    tracker("play", script=f"backup {typed.format(home=home)}\r\n".encode())
    assert fingerprint(home / meant) == fingerprint(campaign)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_play_reads_a_script_as_windows_editors_save_it(encoding):
    tracker("play", script="ship add Café --masts 2\r\n".encode(encoding))
    assert ships() == {"Zéphyr", "Café"}


def test_a_name_outside_the_code_page_can_be_typed_and_redirected():
    tracker("ship", "add", "Ладья", "--masts", "2")
    assert b"phyr" in tracker("ship", "list")
    assert ships() == {"Zéphyr", "Ладья"}


@pytest.mark.parametrize("shell", ["cmd", "PowerShell 5.1"])
def test_a_redirected_export_imports(campaign, shell):
    exported = tracker("export", "log")
    if shell == "PowerShell 5.1":
        # Its `>` decodes with the console's code page, and writes UTF-16 with CRLF.
        exported = exported.decode("cp437").replace("\r\n", "\n").replace("\n", "\r\n")
        exported = exported.encode("utf-16")
    Path("log.jsonl").write_bytes(exported)
    tracker("import", "log", "log.jsonl", "--campaign", "imported.db")
    assert fingerprint("imported.db") == fingerprint(campaign)


def test_a_backup_is_whole_and_leaves_nothing_else_behind(campaign):
    tracker("backup", "backup.db")
    assert {path.name for path in Path().iterdir()} == {"backup.db", "campaign.db"}
    assert fingerprint("backup.db") == fingerprint(campaign)


def test_recover_finds_the_safety_copy_of_two_nights(campaign):
    for ship in ("Rover", "Galleon"):
        night = f"session start\nship add {ship} --masts 2\nsession end\n"
        tracker("play", script=night.encode())
    sound = fingerprint(campaign)
    campaign.write_bytes(bytes(campaign.stat().st_size))
    recovered = answer("recover", "recovered.db")
    assert (recovered["lost"], recovered["fingerprint"]) == ([], sound)
    assert ships("recovered.db") == {"Zéphyr", "Rover", "Galleon"}


def test_recover_mends_an_entry_from_a_backup_and_keeps_the_later_ones(campaign):
    tracker("backup", "backup.db")
    tracker("ship", "add", "Rover", "--masts", "2")
    sound = fingerprint(campaign)
    damaged = campaign.read_bytes().replace("Zéphyr".encode(), "Zéphir".encode())
    campaign.write_bytes(damaged)
    assert attempt("verify").returncode == 1
    recovered = answer("recover", "recovered.db", "--with", "backup.db")
    assert (recovered["lost"], recovered["fingerprint"]) == ([], sound)
    assert campaign.read_bytes() == damaged
