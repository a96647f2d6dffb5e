from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import livres
from tracker import Campaign


def paid(division):
    return {payout["name"]: payout["amount"] for payout in division["payouts"]}


def test_the_thousand_livres_example(flag):
    flag("award share Anne")
    division = flag.json("prize divide Rover 1000 --charges 100")
    assert division["total_shares"] == "35/2"
    assert paid(division) == {
        "Kidd": livres(102, 17, 1),
        "Anne": livres(102, 17, 1),
        "Gunn": livres(77, 2, 10),
    }
    assert (division["crew_pay"], division["remainder"]) == (12 * livres(51, 8, 6), livres(0, 1, 0))
    assert flag.json("prize show 14").items() <= division.items()
    assert (flag.ship("Rover")["chest"], flag.character("Gunn")["purse"]) == (12, livres(77, 2, 10))


def test_the_revenge_of_1744(empty):
    empty.play("init Revenge --currency pounds\nship add Revenge --masts 1 --hands 70")
    line = "prize divide Revenge 2692/12/6 --charges 386/6/7 --cut owners=1/3"
    assert "768/15/3/2" in empty(f"{line} --dry-run")
    assert empty.json(line)["cuts"] == {"owners": ((768 * 20 + 15) * 12 + 3) * 4 + 2}


@pytest.mark.parametrize(
    ("currency", "typed", "smallest"),
    [
        ("livres", "1,200", 288_000), ("livres", "120.5", 28_920), ("livres", "120/5/6", 28_866),
        ("pounds", "1/0/0/3", 963), ("pieces-of-eight", "2/7", 23), ("pieces-of-eight", "1.125", 9),
        ("gold", "1000000000000", 10**12),
    ],
)  # fmt: skip
def test_amounts(empty, currency, typed, smallest):
    empty.play(f"init T --currency {currency}\nship add Rover --masts 1")
    empty(f"purse pay {typed} --to Rover --reason loot")
    assert empty.ship("Rover")["chest"] == smallest


@pytest.mark.parametrize(
    ("articles", "shares"),
    [
        ("roberts", ["2", "2", "2", "3/2", "3/2", "3/2", "5/4", "5/4", "1"]),
        ("phillips", ["3/2", "3/2", "1", "5/4", "5/4", "5/4", "1", "1", "1"]),
        ("equal", ["1"] * 9),
    ],
)
def test_articles(empty, articles, shares):
    empty.play(f"init T --articles {articles}\nship add Rover --masts 1")
    ranks = "admiral captain quartermaster sailmaster boatswain chief-gunner first-mate"
    for rank in [*ranks.split(), "master-at-arms", "sailor"]:
        empty(f"character add {rank} --rank {rank} --ship Rover")
    assert [p["shares"] for p in empty.json("prize divide Rover 100")["payouts"]] == shares


def test_an_extra_share_is_paid_once_in_the_next_division_its_holder_is_in(flag):
    flag("award share Anne --shares 1/2")
    flag("prize divide Rover 100 --exclude Anne")
    assert flag.character("Anne")["unpaid_shares"] == "1/2"
    shares = [flag.json("prize divide Rover 100")["payouts"][1]["shares"] for _ in range(2)]
    assert shares == ["3/2", "1"]
    assert (flag.character("Anne")["extra_shares"], flag.character("Anne")["unpaid_shares"]) == (
        "1/2",
        "0",
    )
    flag.refuses("award revoke 13 --reason spite", "paid in division 15", "tracker void 13")


def test_who_takes_part(company):
    company.play("""
        crew add Rover Oarsman
        character add Diego --ship Galleon
        character add Guest
        character capture Diego --by Rover
        character capture Anne --by Galleon
        character die Gunn
    """)
    division = company.json("prize divide Rover 70 --hands 2 --include Guest --wound-pay Kidd=7")
    assert paid(division) == {"Kidd": livres(18), "Anne": livres(9), "Guest": livres(9)}
    assert (division["crew_pay"], company.character("Kidd")["purse"]) == (livres(27), livres(25))
    company.refuses("prize divide Rover 70 --include Diego", "prisoner")


def test_revoking_takes_a_bonus_back_and_leaves_the_deed_pending(flag):
    flag("award bonus Anne 50")
    assert flag.character("Anne")["purse"] == livres(50)
    flag("award revoke 13 --reason 'drunk on watch'")
    anne = flag.character("Anne")
    assert (anne["purse"], anne["bonuses"], anne["deeds"][0]["award"]) == (0, 0, None)
    assert [deed["id"] for deed in flag.json("deed list --pending")] == [10]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("award bonus Anne 5 --deed 10", "already has award 13"),
        ("award share Kidd", "--reason"),
        ("award share Kidd --deed 10", "Anne's"),
        ("prize divide Rover 100 --cut a=2/3 --cut b=1/2", "more than the whole"),
        ("prize divide Rover 100 --charges 101", "more than the gross"),
        ("prize divide Rover 100 --wound-pay Anne=101", "wound pay"),
        ("prize divide Rover 100 --from Rover", "100 livres short"),
        ("purse pay 0/0/1 --from Anne --reason rum", "0/0/1 livres short"),
        ("prize divide Galleon 100", "nobody to pay"),
        ("prize divide Rover 100.001", "finer than the smallest coin"),
        ("prize divide Rover 1/20", "20 sous"),
    ],
)
def test_bad_money_is_refused(flag, line, cause):
    flag("award share Anne")
    flag.refuses(line, cause)


def test_a_pending_deed_holds_up_a_division_and_a_dry_run_writes_nothing(flag):
    flag.refuses("prize divide Rover 100", "tracker award share Anne", "--leave-pending")
    before = flag.path.read_bytes()
    assert flag.json("prize divide Rover 100 --leave-pending --dry-run")["gross"] == livres(100)
    assert flag.path.read_bytes() == before


def test_a_statement_has_a_running_balance_and_names_its_entries(flag):
    flag.play("award bonus Anne 50\npurse pay 20 --from Anne --to Rover --reason rum")
    lines = flag.json("purse show Anne")["lines"]
    assert [(x["entry"], x["amount"], x["balance"]) for x in lines] == [
        (13, livres(50), livres(50)),
        (14, -livres(20), livres(30)),
    ]
    assert "#14 1668-04-12 rum (to Rover's chest) -20/0/0 30/0/0" in flag.says("purse show Anne")


def test_the_audit(flag):
    assert [deed["id"] for deed in flag.json("audit")["pending"]] == [10]
    flag.play("""
        award share Anne
        award bonus Kidd 5 --reason "a good speech"
        award revoke 14 --reason "it was Gunn's"
        session start
        prize divide Rover 1000 --charges 100
    """)
    keys = ("id", "character", "kind", "shares", "amount", "deed", "paid_by", "revoked")
    assert [tuple(award[key] for key in keys) for award in flag.json("audit")["awards"]] == [
        (13, "Anne", "share", "1", livres(51, 8, 6), 10, 17, False),
        (14, "Kidd", "bonus", None, livres(5), None, None, True),
    ]
    said = flag.says("audit")
    for line in (
        "Paid in division 17, session 1: 51/8/6",
        "is discretionary",
        "was revoked",
        "heroic +3†",
    ):
        assert line in said
    assert "Kidd" not in flag("audit Anne")


def test_why_goes_from_the_attitude_and_dice_to_the_division(flag):
    flag.play("award share Anne\nnote unrelated\nprize divide Rover 1000")
    assert flag.json("why 13")["entries"] == flag.json("why 15")["entries"] == [7, 8, 9, 10, 13, 15]
    said = flag.says("why 13")
    told = [
        "Anne (heroic)",
        "6+5, heroic +3† = 14",
        "Take the flag",
        "Deed 10",
        "awarded",
        "from award 13",
    ]
    assert sorted(told, key=said.index) == told
    assert "Gunn" not in said


def test_why_a_wound_and_why_a_ransom(company):
    company.play("""
        action start Rover --party Anne:heroic --outcome draw --enemy Galleon
        action injury Anne --total 6 --location head
        action event Anne --total 11
        action resolve Anne subdued --foe Diego
        ransom demand Diego 80
        rest 1
        ransom pay Diego
    """)
    assert company.json("why 8")["entries"] == [7, 8, 12]
    assert company.json("why 13")["entries"] == [7, 8, 9, 10, 11, 13]


RANKS = ["sailor", "captain", "boatswain", "first-mate"]
sharers = st.lists(
    st.tuples(st.sampled_from(RANKS), st.fractions(0, 3, max_denominator=7)), min_size=1, max_size=5
)


class Rollback(Exception):
    pass


def divide(campaign, people, hands, **terms):
    """Two divisions in a row, in a batch that is then thrown away."""
    with pytest.raises(Rollback), campaign.batch():
        campaign.record("ship add", name="Rover", masts=1, hands=hands, crew=["Oarsman"])
        for name, (rank, extra) in people:
            campaign.record("character add", name=f"No. {name}", ship="Rover", rank=rank)
            if extra:
                campaign.record(
                    "award share", character=f"No. {name}", shares=extra, reason="merit"
                )
        divisions = [campaign.record("prize divide", ship="Rover", **terms) for _ in range(2)]
        raise Rollback
    return divisions


@settings(max_examples=60)
@given(
    company_of=sharers,
    hands=st.integers(0, 300),
    gross=st.integers(20, 10**12),
    cut=st.fractions(0, Fraction(1, 2), max_denominator=50),
    order=st.randoms(),
)
def test_any_division_adds_up_ignores_the_rosters_order_and_pays_extras_once(
    gm, company_of, hands, gross, cut, order
):
    people = list(enumerate(company_of))
    terms = {
        "amount": gross,
        "charges": "3/1/7",
        "cut": {"owners": cut},
        "wound_pay": {"No. 0": "2/0/1"},
    }
    with Campaign.open(gm.path) as campaign:
        first, second = divide(campaign, people, hands, **terms)
        shuffled, _ = divide(campaign, order.sample(people, len(people)), hands, **terms)
    for d in (first, second):
        named = [*d["cuts"].values(), *d["wound_pay"].values(), *paid(d).values()]
        assert d["charges"] + sum(named) + d["crew_pay"] + d["remainder"] == livres(gross)
        assert 0 <= d["remainder"] < len(people) + hands + 1
    assert paid(first) == paid(shuffled)
    extras = Fraction(first["total_shares"]) - Fraction(second["total_shares"])
    assert extras == sum(extra for _, extra in company_of)
