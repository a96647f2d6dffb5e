"""Whatever reads text detects the usual encodings, says how it read one, and can be told."""

import io
import sys
from pathlib import Path

import pytest

from tests.helpers import GameMaster, process, sql
from tracker import Campaign, FileProblem, Refusal

NAME = "Łukasz"  # cp1250's Ł is cp1252's £
CARDS = f"Name,Type,Masts,Ability\n{NAME},Ship,2,\n{NAME},Crew,,\n{NAME},Equipment,,\n"
READERS = {
    "import roster in.txt": f"Name,Player\n{NAME},Red\n",
    "import fleets in.txt": f"Red, Spanish\n{NAME} (2 masts)\n",
    "note --file in.txt": f"{NAME} came aboard.",
    "note --file -": f"{NAME} came aboard.",
    "correct in.txt --reason r": f"insert 2 -- note {NAME}",
    "correct - --reason r": f"insert 2 -- note {NAME}",
    "insert 2 --reason r -- note --file in.txt": NAME,
    "play": f"note tea\nnote {NAME}\n",
    f"ship add --card {NAME} --cards in.txt": CARDS,
    f"crew add Zephyr --card {NAME} --cards in.txt": CARDS,
    f"character add --card {NAME} --cards in.txt": CARDS,
    f"ship equip Zephyr --card {NAME} --cards in.txt": CARDS,
}


@pytest.fixture
def give(empty, monkeypatch):
    """Puts bytes in in.txt, and on standard input."""

    def write(data):
        Path("in.txt").write_bytes(data)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))

    return write


def said(result):
    return " ".join((result.out + result.err).split())


def stored(gm):
    return str(sql(gm.path, "SELECT events FROM entries"))


@pytest.mark.parametrize("command", READERS)
def test_every_reader_can_be_told_the_encoding(zephyr, give, command):
    give(READERS[command].encode("cp1250"))
    zephyr.refuses(f"{command} --encoding klingon", 'There is no encoding "klingon"', "cp1250")
    result = zephyr.run(f"{command} --encoding Windows-1250")
    assert result.status == 0 and NAME in stored(zephyr)
    assert f"is read as cp1250 (Central European) text, which gives: {NAME}." in said(result)


@pytest.mark.parametrize("command", READERS)
def test_a_guess_is_shown_whether_or_not_the_file_is_refused(zephyr, give, command):
    give(READERS[command].encode("cp1250"))
    assert "ukasz. If that is wrong, it needs --encoding NAME" in said(zephyr.run(command))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_needs_no_remark(gm, give, encoding):
    give(f"{NAME} came aboard.\r\n\r\nSo did 海賊.".encode(encoding))
    result = gm.json("note --file in.txt")
    assert (result["events"][0]["text"], result["notes"]) == (
        f"{NAME} came aboard.\n\nSo did 海賊.",
        [],
    )


def test_windows_punctuation_is_not_taken_for_letters(gm, give):
    give("Name,Player,Notes\r\nJack “Red” Hawkins,Red,Likes rum…\r\n".encode("cp1252"))
    note = gm.json("import roster in.txt")["notes"][0]
    assert note.startswith("in.txt is read as cp1252 (Windows) text, which gives: “Red”, rum….")
    assert "Jack “Red” Hawkins" in stored(gm) and "Likes rum…" in stored(gm)


def test_an_accent_far_down_a_file_counts(gm, give):
    rows = "Name,Type,Ability\n" + "Cook,Crew,Cooks.\n" * 15_000 + "José,Crew,\n"
    for encoding in ("utf-8", "cp1252"):
        give(rows.encode(encoding))
        assert [card["name"] for card in gm.json("cards search jos --cards in.txt")] == ["José"]


def test_rules_files(gm, give):
    give(f"# {NAME}\nhealing.per_day = 7".encode("cp1250"))
    new = GameMaster(Path("new.db"))
    for command in ("rules load in.txt", "init New --rules in.txt --campaign new.db"):
        assert f"which gives: {NAME}." in gm.says(f"{command} --encoding cp1250")
    assert new.json("rules show --campaign new.db")["rules"]["healing.per_day"] == 7


def test_a_fleet_list_and_its_card_list_have_an_encoding_each(gm, give):
    give(f"Red, Spanish\n{NAME}".encode())
    Path("cards.csv").write_bytes(CARDS.encode("cp1250"))
    assert "--cards-encoding NAME" in gm.says("import fleets in.txt --cards cards.csv --dry-run")
    with Campaign.open(gm.path) as campaign:
        campaign.import_fleets("in.txt", "cards.csv", encoding="utf-8", cards_encoding="cp1250")
    assert gm.ship(NAME)["masts"] == 2


def test_an_export_that_an_editor_saved_in_another_encoding(gm, give):
    gm(f"note {NAME}")
    give(gm("export log").encode("cp1250"))
    fingerprint = gm.json("verify")["fingerprint"]
    gm.refuses("import log in.txt --campaign a.db", "not an exported log in UTF-8", "--encoding")
    for command in ("import log in.txt --campaign a.db", "recover b.db --with in.txt --campaign x"):
        assert gm.json(f"{command} --encoding cp1250")["fingerprint"] == fingerprint


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_only_a_later_export_replaces_one_in_any_encoding(gm, give, encoding):
    gm(f"note {NAME}")
    give(gm("export log").encode(encoding))
    gm.refuses("export ships --output in.txt", "never overwritten")
    gm("note more")
    gm("export log --output in.txt")
    assert "more" in Path("in.txt").read_text("utf-8")


@pytest.mark.parametrize("name", ["", "zlib", "rot13", "punycode", "undefined", "a\0", 7, b"x"])
def test_what_is_no_encoding_of_text_is_refused(gm, give, name):
    give(b"tea")
    with Campaign.open(gm.path) as campaign, pytest.raises(Refusal, match="no encoding"):
        campaign.record("note", file="in.txt", encoding=name)


def test_a_file_that_is_not_in_the_named_encoding_is_refused_by_its_line(gm, give):
    give(b"tea\ncaf\xe9\n")
    with pytest.raises(FileProblem, match=r"Line 2 of in\.txt is not utf-8 text"):
        Campaign.create("new.db", "New", rules="in.txt", encoding="utf8")
    assert not Path("new.db").exists()


def test_everyday_commands_do_not_load_the_detector(gm, monkeypatch):
    gm("session start")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imports = process("session", "end").stderr
    assert "tracker.support.decoding" in imports and "chardet" not in imports
