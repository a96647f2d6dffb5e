"""The welcome page, downloads, and the care of the file."""

import csv
import io
import sqlite3
from contextlib import closing

from openpyxl import load_workbook

from tests.web.forms.reading import Page, ask, fingerprint


def story(path):
    return [entry["lines"] for entry in ask(path, "log", all=True)]


def test_a_campaign_is_founded_from_the_first_page(serve, tmp_path):
    table = serve(tmp_path / "new.db")
    welcome = Page.at(table.gm, "/do")
    rules = {"rules": ("house.toml", b'[boarding]\nleftover_dice = "win"\n')}
    refused = welcome.press("Begin the log", {"name": "Salt", "date": "May"}, rules)
    assert (refused.invalid, table.path.exists()) == (["date"], False)
    refused.send("Begin the log", {"date": "1700-05-01", "currency": "pounds"})
    status = ask(table.path, "status")
    assert (status["name"], status["currency"]) == ("Salt", "pounds")
    assert ask(table.path, "rules show")["rules"]["boarding.leftover_dice"] == "win"
    assert welcome.press("Open the sample").status == 409
    assert ask(table.path, "status") == status


def test_the_sample_is_the_demo_and_can_be_put_away_and_taken_out(serve, sample, tmp_path):
    table = serve(tmp_path / "new.db")
    Page.at(table.gm, "/welcome").send("Open the sample")
    assert story(table.path) == story(sample.path)
    before = fingerprint(table.path)
    empty = Page.at(table.gm, "/do/init").press("Put it away")
    assert not table.path.exists()
    empty.send("Take it out again")
    assert fingerprint(table.path) == before


def test_a_downloaded_backup_or_log_restores_the_campaign(serve, table, tmp_path):
    for what in ("backup", "log"):
        copy, other = table.gm.get(f"/gm/export/{what}"), serve(tmp_path / f"{what}.db")
        assert f"the-windward-passage-{what}." in copy.headers["content-disposition"]
        welcome = Page.at(other.gm, "/welcome")
        refused = welcome.press("Restore it", files={"copy": ("cut", copy.body[:3000])})
        assert (refused.status, other.path.exists()) == (422, False)
        assert "tracker-" not in refused.text  # the server's own folders
        welcome.send("Restore it", files={"copy": ("copy", copy.body)})
        assert fingerprint(other.path) == fingerprint(table.path)


def test_the_other_downloads(visit, table, tmp_path):
    page = visit("/export")
    ships = csv.DictReader(io.StringIO(page.send("Ships", {"at": "4"}).body.decode("utf-8-sig")))
    assert [ship["name"] for ship in ships] == ["Zephyr", "El Leon"]
    for table_name in ("Careers", "Awards", "Ledger"):
        assert "Anne Brisk" in page.send(table_name).text
    workbook = load_workbook(io.BytesIO(page.send("Download the workbook").body))
    assert "Zephyr" in [row[0] for row in workbook.worksheets[0].values]
    assert "The plate ship" in page.send("Download the chronicle").text
    assert "leftover_dice" in table.gm.get("/gm/export/rules").text
    (tmp_path / "fork.db").write_bytes(page.send("Download that copy", {"at": "session:1"}).body)
    assert len(ask(tmp_path / "fork.db", "session list")) == 1
    refused = page.press("Ships", {"at": "session:9"})
    assert refused.status == 422 and 'value="session:9"' in refused.html


def test_the_chronicle_keeps_secrets_unless_asked_for_them(visit):
    visit("/do/note").press("Record it", {"text": "The cook is a spy", "secret": "on"})
    assert (
        "is a spy" not in visit("/export").send("Download the chronicle", {"seen_by": "table"}).text
    )
    assert "is a spy" not in visit("/export").client.get("/gm/export/chronicle").text
    assert "is a spy" in visit("/export").send("Download the chronicle", {"seen_by": ""}).text


def test_verify_finds_tampered_books_and_rebuild_mends_them(visit, table):
    assert "All is sound" in visit("/do/verify").press("Check it now").text
    with closing(sqlite3.connect(table.path)) as db, db:
        db.execute("UPDATE ships SET masts = 9")
    found = visit("/upkeep").press("Check it now")
    assert "1 problem" in found.text and "tracker rebuild" not in found.text
    assert "All is sound" in found.press("Rebuild the books").press("Check it now").text


def test_recover_reports_and_then_offers_the_file(visit, table, tmp_path):
    report = visit("/upkeep").press("Recover what can be saved")
    link = next(link for link in report.links if "Download" in link["words"])
    (tmp_path / "saved.db").write_bytes(table.gm.get(link["href"]).body)
    assert fingerprint(tmp_path / "saved.db") == fingerprint(table.path)
