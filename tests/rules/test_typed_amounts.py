"""Amounts and shares as people type them, and as the pages print them."""

from fractions import Fraction

import pytest

from tests.helpers import livres
from tracker.errors import Refusal
from tracker.rules.coins import CURRENCIES, parse_fraction
from tracker.web.templating import coins

POUND, SHILLING, PENNY = 960, 48, 4  # in farthings


@pytest.mark.parametrize(
    ("typed", "farthings"),
    [
        ("86,40", 86 * POUND + 8 * SHILLING),
        ("86,5", 86 * POUND + 10 * SHILLING),
        ("0,125", 2 * SHILLING + 6 * PENNY),
        ("1,200", 1_200 * POUND),
        ("1\u202f200", 1_200 * POUND),
        ("1'200.50", 1_200 * POUND + 10 * SHILLING),
        ("1.200,50", 1_200 * POUND + 10 * SHILLING),
        ("1.200.000", 1_200_000 * POUND),
        ("£100", 100 * POUND),
        ("100 £", 100 * POUND),
        ("100 pounds 5 shillings", 100 * POUND + 5 * SHILLING),
        ("1 Pound, 1 shilling and 1 penny", POUND + SHILLING + PENNY),
        ("£3 5s. 6d.", 3 * POUND + 5 * SHILLING + 6 * PENNY),
        ("30 shillings", 30 * SHILLING),
        ("1,102/17/1 pounds", 1_102 * POUND + 17 * SHILLING + PENNY),
    ],
)
def test_forms_of_an_amount(typed, farthings):
    assert CURRENCIES["pounds"].parse(typed) == farthings


@pytest.mark.parametrize(
    "typed",
    [
        *("100 livres", "5 shillings 100 pounds", "100 pounds 5", "1 2", "1/5 3d", "1,2000"),
        *("1,2,3", "£", "£-5", "-£5", "$£5", "5k", "1e3", "12.", "5%", "about 5", "1/2 shilling"),
    ],
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal, match=r"not an amount|negative"):
        CURRENCIES["pounds"].parse(typed)


@pytest.mark.parametrize("name", CURRENCIES)
def test_whatever_is_printed_can_be_typed(name):
    currency = CURRENCIES[name]
    for amount in (*range(0, 2_000, 7), currency.unit, 1_234_567_891):
        assert currency.parse(coins(amount, name)) == amount
        assert currency.parse(currency.spell(amount)) == amount


@pytest.mark.parametrize(
    "command",
    [
        "purse pay {} --to Zephyr --reason r",
        "amend LAST --reason r -- purse pay {} --to Zephyr --reason r",
    ],
)
def test_a_point_that_may_mark_thousands_is_warned_of(zephyr, command):
    last = zephyr.play("purse pay 1 --to Zephyr --reason r")
    command = command.replace("LAST", str(last))
    assert '"2.000" is taken as 2 livres. For thousands, type 2000.' in zephyr.says(
        command.format("2.000")
    )
    assert "Warning" not in zephyr.says(command.format("2.50"))


def test_another_currencys_sign_is_warned_of(zephyr):
    before = zephyr.ship("Zephyr")["chest"]
    assert "not kept in £" in zephyr.says("purse pay £100 --to Zephyr --reason r")
    assert zephyr.ship("Zephyr")["chest"] == before + livres(100)


@pytest.mark.parametrize(
    ("typed", "shares"), [("1,5", "3/2"), ("1½", "3/2"), ("¼", "1/4"), ("12,5 %", "1/8")]
)
def test_forms_of_a_share(typed, shares):
    assert parse_fraction(typed, "shares") == Fraction(shares)
