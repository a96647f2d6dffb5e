"""Workbooks as other programs write them, and small files that would take long to read."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.formats.test_roster import save_workbook
from tests.formats.test_workbooks import row, save_ods
from tests.helpers import GameMaster

IMPORT = "import roster roster.xlsx"


def rewrite(old, new):
    """Saves a small roster, with these bytes replaced in its parts and in their names."""
    save_workbook(Crew=[["Name", "Player"], ["Ada", "Red"]])
    with ZipFile("roster.xlsx") as file:
        parts = {part: file.read(part) for part in file.namelist()}
    assert any(old in data for data in parts.values())
    with ZipFile("roster.xlsx", "w", ZIP_DEFLATED) as file:
        for part, data in parts.items():
            file.writestr(part.encode().replace(old, new).decode(), data.replace(old, new))


def names(gm, more=""):
    return [who["name"] for who in gm.json(f"character list {more}")]


@pytest.mark.parametrize(
    ("written", "name"),
    [(b"Ada_x000D_\nVane", "Ada Vane"), (b"Ada _xD83D__xDC80_", "Ada \U0001f480")],
)
def test_escaped_characters_are_read(gm, written, name):
    rewrite(b"Ada", written)
    gm(IMPORT)
    assert names(gm) == [name]


def test_a_name_that_only_looks_escaped_survives_an_export(gm):
    gm("character add A_x0041_")
    gm("export workbook --output roster.xlsx")
    other = GameMaster(Path("other.db"))
    other("init Other --campaign other.db")
    other(f"{IMPORT} --campaign other.db")
    assert names(other, "--campaign other.db") == ["A_x0041_"]


def test_a_sheet_is_found_wherever_the_workbook_keeps_it(gm):
    rewrite(b"worksheets/sheet1.xml", b"other/crew.xml")
    gm(IMPORT)
    assert names(gm) == ["Ada"]


def test_strict_open_xml_is_refused_as_that(gm):
    rewrite(
        b"http://schemas.openxmlformats.org/officeDocument/2006/relationships",
        b"http://purl.oclc.org/ooxml/officeDocument/relationships",
    )
    gm.refuses(IMPORT, "Strict Open XML", "Excel Workbook (.xlsx)")


@pytest.mark.parametrize(
    ("before", "tag", "count", "expected"),
    [
        (b"</sheetData>", b"<c/>", 2_200_000, "2,200,000 XML tags"),
        (b"</cellXfs>", b"<xf/>", 250_000, "250,000 XML tags"),
        (b"</row>", b"<c/>", 20_000, "damaged"),
    ],
)
def test_an_xlsx_file_of_empty_tags_is_refused(gm, before, tag, count, expected):
    rewrite(before, tag * count + before)
    gm.refuses(IMPORT, expected)


def test_empty_cells_at_the_sheets_edge_are_passed_over(gm):
    edge = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 500))
    rewrite(b"</sheetData>", edge + b"</sheetData>")
    gm(IMPORT)
    assert names(gm) == ["Ada"]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("<table:table-row/>" * 110_000, "110,000 rows"),
        (row("<table:table-cell/>" * 300_000), "300,000 cells"),
        ("</table:table><table:table>" * 1_000, "1,000 sheets"),
    ],
    ids=["rows", "cells", "sheets"],
)
def test_an_ods_file_of_empty_tags_is_refused(gm, tags, expected):
    save_ods(row("Name", "Player"), row("Ada", "Red"), tags)
    gm.refuses("import roster roster.ods", expected)
