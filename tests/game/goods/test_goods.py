"""Goods, and hands that move between ships."""

import pytest

from tests.helpers import livres


def held(gm):
    return {(each["holder"], each["name"]): each["count"] for each in gm.json("goods list")}


@pytest.fixture
def laden(company):
    company("goods add cochineal --to Galleon --count 40 --value 25")
    return company


def test_a_prizes_cargo_sold_from_any_ship_joins_her_proceeds(laden):
    laden.play("""
        ship capture Galleon --by Rover
        goods move cochineal --from Galleon --to Rover --count 10
        goods lose cochineal --from Galleon --count 2 --cause rats
        rest 30
        goods sell cochineal 250 --from Rover
        goods sell cochineal 600 --count 20
    """)
    assert held(laden) == {("Galleon", "cochineal"): 8}
    assert [prize["proceeds"] for prize in laden.json("prize pending")] == [livres(850)]
    assert (laden.ship("Rover")["chest"], laden.ship("Galleon")["chest"]) == (livres(850), 0)


def test_other_goods_are_sold_for_the_seller(laden):
    laden("goods sell coch 100 --count 4")
    assert laden.ship("Galleon")["chest"] == livres(100)
    assert laden.json("prize pending") == []


def test_goods_go_to_an_heir_and_down_with_a_ship(laden):
    laden.play("""
        goods add emerald --to Anne
        character edit Anne --heir Gunn
        character die Anne
        ship sink Galleon
    """)
    assert held(laden) == {("Gunn", "emerald"): 1}


def test_a_sheet_shows_goods_only_when_there_are_some(laden):
    assert "Goods 40 cochineal (25 livres each)" in laden.says("ship show Galleon")
    assert "Goods" not in laden("ship show Rover") + laden("character show Anne")


def test_hands_are_sent_aboard_another_ship(company):
    company("hands move Rover 5 --to Galleon")
    assert (company.ship("Rover")["hands"], company.ship("Galleon")["hands"]) == (7, 5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("goods move cochineal --to Rover --count 41", "has 40 cochineal, not 41"),
        ("goods sell cochineal 5 --from Rover", "but Galleon has cochineal"),
        ("goods sell indigo 5 --from Rover", "Rover has no"),
        ("goods lose cochneal", "Did you mean cochineal?"),
        ("goods move cochineal --to Galleon", "already has them"),
        ("goods add rum --to Rover --count 0", "from 1 to"),
        ("hands move Rover 13 --to Galleon", "has 12 hands"),
        ("hands move Rover 1 --to Rover", "already in Rover"),
    ],
)
def test_more_than_is_held_is_refused(laden, line, cause):
    laden.refuses(line, cause)


def test_goods_that_several_hold_need_their_holder(laden):
    laden("goods add cochineal --to Anne")
    laden.refuses("goods lose cochineal", "--from")
