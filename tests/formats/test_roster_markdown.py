"""Rosters kept as Markdown tables."""

from pathlib import Path

import pytest

from tests.helpers import FIXTURES

PAGE = (FIXTURES / "rosters" / "crew-table.md").read_text(encoding="utf-8")
RULE = "--------------------|---------|------\n"
PAGES = {
    "as it is": PAGE,
    "no rule": PAGE.replace(RULE, ""),
    "aligned": PAGE.replace(RULE, ":-- | :-: | --:\n"),
    "outer bars": "".join(f"| {line} |\n" for line in PAGE.splitlines()[2:]),
    "Windows line ends": PAGE.replace("\n", "\r\n"),
    "emphasis": PAGE.replace("Name ", "**Name**").replace("Ben Tarr", "*Ben* `Tarr`"),
    "wiki links": PAGE.replace("[Ada Vane](./ada)", r"[[ada\|Ada Vane]]"),
    "prose": PAGE + "\nPaid off\n\n- see the ledger, page 3\n",
    "another table": PAGE + "\n## Weather\n\nd6 | Sky\n---|---\n1 | Fair\n",
}


@pytest.mark.parametrize("file", ["crew.md", "crew.txt"])
@pytest.mark.parametrize("how", PAGES)
def test_a_table_is_read_as_the_page_shows_it(gm, how, file):
    Path(file).write_bytes(PAGES[how].encode())
    gm(f"import roster {file}")
    assert [(who["name"], who["rank"], who["fields"]) for who in gm.json("character list")] == [
        ("Ada Vane", "captain", {"Home": "Brest"}),
        ("Ben Tarr", "boatswain", {}),
    ]


def test_the_rest_of_the_page_is_named_by_its_lines(gm):
    Path("crew.md").write_text(PAGES["another table"])
    said = gm.says("import roster crew.md")
    assert 'Row 8 ("## Weather")' in said and 'Row 12 ("1")' in said


def test_text_stays_text(gm):
    Path("crew.md").write_text('Character | Notes\n---|---\n"Red" Jack | a \\| b_c_d &amp; <i>e\n')
    gm("import roster crew.md")
    assert gm.character('"Red" Jack')["fields"] == {"Notes": "a | b_c_d & <i>e"}
