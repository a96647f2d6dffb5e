"""Rosters with many heirs. How they grow is in tests/benchmarks/growth.py."""

import pytest

from tests.formats.test_roster_cells import write
from tests.helpers import livres

HEADINGS = ["Character", "Purse", "Heir", "Status"]


@pytest.mark.parametrize("order", [list, reversed])
def test_a_line_of_the_dead_leaves_everything_to_the_one_who_lives(gm, order):
    rows = [[f"Hand {n}", n, f"Hand {n + 1}", "dead"] for n in range(1, 40)]
    write(HEADINGS, *order([*rows, ["Hand 40", 0, "", ""]]))
    gm("import roster r.csv")
    assert gm.character("Hand 40")["purse"] == livres(780)
    lines = [line for line in gm.json("export ledger") if line["holder"] == "Hand 40"]
    assert sorted(line["amount"] for line in lines) == [livres(n) for n in range(1, 40)]
    gm("verify")


def test_a_loop_of_heirs_is_refused_in_a_few_words(gm):
    write(HEADINGS, *([f"Hand {n}", 1, f"Hand {(n + 1) % 300}"] for n in range(300)))
    error = gm.refuses("import roster r.csv", "loop", "Hand 299 -> Hand 0 -> Hand 1").err
    assert len(error) < 300
    write(HEADINGS, ["Ada", 1, "Ada"])
    gm.refuses("import roster r.csv", "Ada -> Ada")


@pytest.mark.parametrize("typed", ["Orleans", "d'Orléans", "dorl", "Orleans Marie", "mariedor"])
def test_an_heir_is_found_by_part_of_the_name(gm, typed):
    write(HEADINGS, ["Ada", 1, typed], ["Marie d'Orléans"], ["Marie Lark"])
    gm("import roster r.csv")
    assert gm.character("Ada")["heir"] == "Marie d'Orléans"


def test_so_is_one_whom_an_earlier_row_gave_an_account(gm):
    write(HEADINGS, ["Ada", 1, "Widow Moss"], ["Ben", 1, "Moss"])
    gm("import roster r.csv")
    assert gm.character("Ben")["heir"] == "Widow Moss"
