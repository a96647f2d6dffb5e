"""Debts, and ransoms that are raised in parts."""

import pytest

from tests.helpers import livres


def purses(gm):
    return {who["name"]: who["purse"] // livres(1) for who in gm.json("character list")}


def owed(gm):
    return [(d["debtor"], d["creditor"], d["left"] // livres(1)) for d in gm.json("debt list")]


@pytest.fixture
def loan(company):
    """Kidd has 100 (entry 7), and lends Anne 30 of it (debt 8)."""
    company.set_up("""
        purse pay 100 --to Kidd --reason savings
        debt add Anne Kidd 30 --lent --reason cards
    """)
    return company


def test_a_loan_is_handed_over_and_paid_back_in_parts(loan):
    assert purses(loan) == {"Kidd": 70, "Anne": 30, "Gunn": 0}
    loan("debt pay 8 10")
    assert "Amount Left 8 1668-04-12 Anne Kidd cards 30 20" in loan.says("debt list")
    assert "Anne owes Kidd 20 livres, left of 30 livres (cards)" in loan.says("status")
    loan("debt pay 8")
    assert (purses(loan), owed(loan)) == ({"Kidd": 100, "Anne": 0, "Gunn": 0}, [])
    assert "cards 30 settled" in loan.says("debt list --all")


def test_a_debt_that_is_not_lent_or_is_forgiven_moves_no_money(loan):
    loan.play("debt add Gunn Kidd 12 --reason a-wager\ndebt forgive 8")
    assert purses(loan) == {"Kidd": 70, "Anne": 30, "Gunn": 0}
    assert owed(loan) == [("Gunn", "Kidd", 12)]
    assert loan.json("audit")["debts"] == []  # which are purses below zero


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("debt pay 8 31", "more than is owed"),
        ("debt pay 8 0", "more than 0"),
        ("debt pay 7", "debt"),
        ("debt add Anne Anne 5 --reason x", "to themselves"),
        ("debt add Anne Gunn 5 --lent --reason x", "5 livres short"),
        ("purse pay all --from Gunn --to Anne --reason x", "Gunn"),
    ],
)
def test_a_bad_debt_or_payment_is_refused(loan, line, cause):
    loan.refuses(line, cause)


def test_an_heir_takes_over_what_is_owed_both_ways(loan):
    loan.play("""
        debt add Kidd Rover 4 --reason slops
        character edit Kidd --heir Gunn
        character die Kidd
    """)
    assert owed(loan) == [("Anne", "Gunn", 30), ("Gunn", "Rover", 4)]
    assert purses(loan)["Gunn"] == 70


def test_a_debt_outlives_a_lender_who_has_no_heir(loan):
    loan("character die Kidd")
    assert owed(loan) == [("Anne", "Kidd", 30)]
    assert "Anne owes Kidd 30 livres" in loan.says("status")


def test_a_division_collects_public_debts_oldest_first_from_the_payout_alone(loan):
    loan.play("""
        debt add Anne Gunn 50 --reason rum --secret
        debt add Anne Gunn 50 --reason a-wager
        rules set articles=equal
        ship edit Rover --hands 0
    """)
    division = loan.json("prize divide Rover 120 --collect")
    collected = [(each["debt"], each["amount"]) for each in division["collected"]]
    assert collected == [(8, livres(30)), (10, livres(10))]
    assert purses(loan) == {"Kidd": 70 + 40 + 30, "Anne": 30, "Gunn": 40 + 10}
    assert "Anne pays Gunn 10 livres of debt 10" in loan.says("prize show")


def test_a_whole_purse_can_be_paid_without_counting_it(loan):
    loan("purse pay all --from Kidd --to Gunn --reason robbed")
    assert purses(loan) == {"Kidd": 0, "Anne": 30, "Gunn": 70}


@pytest.fixture
def captive(loan):
    loan("character capture Anne --by Galleon --ransom 80")
    return loan


def test_a_ransom_is_paid_in_instalments_and_by_friends(captive):
    captive("ransom pay Anne 20 --part")
    assert captive.character("Anne")["status"] == "captive"
    assert "Anne Galleon 1668-04-12 80 60 #9" in captive.says("prisoner list")
    assert "ransom 80 livres, of which 60 livres due" in captive.says("status")
    captive("ransom pay Anne --from Kidd=50 --from Anne=10")
    assert captive.character("Anne")["status"] == "active"
    assert purses(captive) == {"Kidd": 20, "Anne": 0, "Gunn": 0}
    assert captive.ship("Galleon")["chest"] == livres(80)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ransom pay Anne --from Kidd=50 --from Anne=10", "add up to 60 livres, not 80"),
        ("ransom pay Anne 81 --part --from Kidd", "more than is owed"),
        ("ransom pay Anne --from Kidd=40 --from Gunn=40", "Gunn has"),
    ],
)
def test_a_ransom_that_does_not_add_up_is_refused(captive, line, cause):
    captive.refuses(line, cause)


def test_a_prisoner_handed_over_is_ransomed_from_the_new_captor(captive):
    captive.play("""
        account add "the Governor"
        prisoner move Anne --to "the Governor"
        ransom pay Anne --from Kidd=70 --from Anne=10
    """)
    assert captive.json("account list")[0]["purse"] == livres(80)
    assert captive.ship("Galleon")["chest"] == 0


def test_several_prisoners_are_freed_in_one_entry(captive):
    captive("character capture Gunn --by Galleon")
    captive("prisoner free Anne Gunn --how escaped")
    assert captive.json("prisoner list") == []
