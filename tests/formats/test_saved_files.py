"""Card lists, rules and edits as editors and people really save them."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("type", ["SHIP", "Ship.", "Ships", "Ｓｈｉｐ"])
def test_a_cards_type_is_known_however_it_is_typed(gm, type):
    Path("cards.csv").write_text(f"Name,Type,Masts,Ability\nTern,{type},2,\n", "utf-8")
    gm("ship add --card Tern --cards cards.csv")
    assert gm.ship("Tern")["masts"] == 2


def test_curly_quotes_in_a_list_of_edits_are_named(zephyr):
    Path("edits.txt").write_text("insert 2 -- ship add “La Mouette” --masts 2", "utf-8")
    zephyr.refuses("correct edits.txt --reason r", "Line 1", "curly quotation marks")
