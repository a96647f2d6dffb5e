"""Money at its boundaries, and in the less usual ways of typing it."""

import pytest

from tests.helpers import livres
from tracker import Campaign
from tracker.game.catalogue import read_events


@pytest.mark.parametrize(("paid", "short"), [("99/19/11", True), ("100", False), ("101", False)])
def test_only_a_ransom_below_the_demand_is_said_to_settle_it(company, paid, short):
    company.play("character capture Anne --by Galleon\nransom demand Anne 100")
    assert ("settled" in company(f"ransom pay Anne {paid} --from outside")) == short


def test_a_share_is_a_stand_in_only_when_its_size_is_left_to_the_default(company):
    assert "†" in company("award share Anne --reason luck")
    assert "†" not in company("award share Anne --shares 1 --reason luck")


def test_a_debt_can_be_paid_off_in_part(company):
    company.play("""
        purse pay 50 --to Anne --reason wages
        purse pay 50 --from Anne --reason rum
        void 7 --reason "never paid"
        purse pay 20 --to Anne --reason wages
    """)
    assert company.character("Anne")["purse"] == -livres(30)


def test_wound_pay_may_take_all_that_is_left(company):
    company("prize divide Rover 100 --charges 40 --wound-pay Anne=60")
    assert [company.character(name)["purse"] for name in ("Anne", "Kidd")] == [livres(60), 0]


def test_charges_may_add_up_to_the_largest_amount(company):
    most = 10**12
    division = company.json(f"prize divide Rover {most} --charges {most - 1} --charges 1")
    assert division["charges"] == livres(most)


@pytest.mark.parametrize("label", ["Crown: the tenth", "ship", "outside"])
def test_a_label_that_only_looks_like_a_prefix_is_a_plain_cut(company, label):
    division = company.json("prize divide Rover 100 --cut", f"{label}=10%")
    assert division["cuts"] == {label: livres(10)}


def test_an_inserted_cut_may_use_todays_name(company):
    company.play("character add Owner\nnote later\ncharacter edit Owner --name Ada")
    company("insert 8 --reason x -- prize divide Rover 100 --cut Ada=1/4")
    assert company.character("Ada")["purse"] == livres(25)


def test_the_api_takes_shares_as_a_whole_number(company):
    with Campaign.open(company.path) as campaign:
        campaign.record("award share", character="Anne", shares=2, reason="luck")
    assert company.character("Anne")["extra_shares"] == "2"


def test_farthings_are_shown_only_when_there_are_some(empty):
    empty.play("init T --currency pounds\ncharacter add Anne")
    assert " 1/2/3 pounds" in empty("purse pay 1/2/3 --to Anne --reason wages")
    assert " 1/2/3/1 pounds" in empty("purse pay 1/2/3/1 --to Anne --reason wages")


def test_a_plain_cut_is_shown_as_it_was_typed(company):
    company("prize divide Rover 100 --cut owners=1/3")
    assert "--cut owners=1/3" in company.says("show 7")


def test_shares_are_told_as_a_mixed_number(company):
    assert "1 1/2 extra shares" in company.says("award share Anne --shares 1.5 --reason luck")


def test_without_charges_the_whole_gross_is_shared_among_all_who_are_included(company):
    company.play("character add Ada\ncharacter add Bess")
    division = company.json("prize divide Galleon 100 --include Ada --include Bess")
    assert division["charges"] == 0
    assert [payout["amount"] for payout in division["payouts"]] == [livres(50), livres(50)]


def test_an_award_may_be_of_1000_shares_and_no_more(company):
    company("award share Anne --shares 1000 --reason luck")
    company.refuses("award share Anne --shares 1001 --reason luck", "limit of 1,000")


def test_revoking_a_share_takes_no_money(company):
    company.play("award share Anne --reason luck\naward revoke 7 --reason spite")
    anne = company.character("Anne")
    assert (anne["purse"], anne["extra_shares"]) == (0, "0")


def test_a_stored_revocation_without_an_amount_takes_no_money():
    stored = '[{"type":"award_revoked.v1","award":"award:7","person":"person:4","reason":"spite"}]'
    assert read_events(stored)[0].amount == 0


def test_recomputing_a_division_reports_the_purses_and_not_its_own_lines(company):
    company.play("award share Anne --reason luck\nprize divide Rover 175")
    changes = company.json("void 7 --reason x --recompute")["changes"]
    assert {change["name"] for change in changes} == {"Kidd", "Anne", "Gunn", "Rover"}
