"""Maimings come over with a roster, and the articles pay for each exactly once."""

import pytest

from tests.formats.test_roster_cells import write


def lost(gm, where=""):
    who = gm.json(f"character show Ada {where}")
    return [each["part"] for each in who["maimings"]], who["fields"]


@pytest.mark.parametrize("export", ["workbook --output b.xlsx", "careers --output b.csv"])
def test_an_export_keeps_them_and_whether_they_were_paid_for(empty, export):
    start = "--currency gold --articles equal"
    tariff = "rules set articles.tariff.eye=100 articles.tariff.right-arm=600 articles.tariff.ear=7"
    empty.play(f"""
        init Old {start}
        {tariff}
        ship add Tern --masts 1
        character add Ada --ship Tern
        character maim Ada right-arm
        character maim Ada eye
        prize divide Tern 1000
        character maim Ada eye
        character maim Ada ear
    """)
    empty(f"export {export}")
    new, file = "--campaign new.db", export.split()[-1]
    empty(f"init New {start} {new}")
    empty(f"import roster {file} {'--add-ship Tern=1' * file.endswith('csv')} {new}")
    assert lost(empty, new) == (["right-arm", "eye", "eye", "ear"], {})
    assert empty.says(f"character show Ada {new}").count("already paid for") == 2
    empty(f"{tariff} {new}")
    for due in ([100, 7], []):
        events = empty.json(f"prize divide Tern 1000 {new}")["events"]
        assert [each["amount"] for each in events if each["type"] == "maiming_paid"] == due


@pytest.mark.parametrize(
    ("cell", "parts"),
    [("Left leg, eye", ["left-leg", "eye"]), ("a bad limp", []), ("left leg; left leg", [])],
)
def test_a_groups_own_column(gm, cell, parts):
    write(["Character", "Maimings", "Status"], ["Ada", cell, "dead"])
    gm("import roster r.csv")
    assert lost(gm) == (parts, {} if parts else {"Maimings": cell})
