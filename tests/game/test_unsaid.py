"""Nothing is claimed, or leaves the books, without somebody's word for it."""

import pytest

from tracker import Campaign

ATTACKS = [("shoot", "hits", "misses"), ("ram", "masts", "no damage")]


@pytest.mark.parametrize(("verb", "result", "nothing"), ATTACKS)
def test_dice_with_no_result_claim_none_and_warn(company, verb, result, nothing):
    entry = company.json(f"ship {verb} Rover Galleon --dice 5")
    assert entry["lines"][0].endswith("Galleon (5); the result is not recorded.")
    assert f"it needed --{result}" in entry["notes"][0]
    assert company.json("verify")["misrecorded"] == []
    company("undo")
    entry = company.json(f"ship {verb} Rover Galleon --dice 5 --{result} 0")
    assert nothing in entry["lines"][0]
    assert entry["notes"] == []


@pytest.mark.parametrize(("verb", "result", "_"), ATTACKS)
def test_the_guide_asks_what_the_dice_did(company, verb, result, _):
    with Campaign.open(company.path) as campaign:
        args = {"ship": "Rover", "target": "Galleon"}
        task = campaign.guide.begin(f"ship {verb}", {**args, "dice": "5"})
        assert [ask.key for ask in task.questions] == [result]
        assert campaign.guide.answer(task.id, result, "many").refused
        assert campaign.guide.answer(task.id, result, "2").recorded
        assert campaign.guide.begin(f"ship {verb}", {**args, "dice": "1", result: 0}).recorded
    assert company.ship("Galleon")["masts"] == 1


def test_a_ram_that_can_do_no_harm_needs_no_result(company):
    company("ship edit Galleon --ability ram-proof")
    entry = company.json("ship ram Rover Galleon --dice 5")
    assert (entry["lines"][0], entry["notes"]) == ("Rover rams Galleon (5) for no damage.", [])
    assert company.json("verify")["misrecorded"] == []


@pytest.mark.parametrize(
    ("label", "warning"),
    [
        ("governor", "To reach Governor de Pouancey,"),
        ("Govenor", "To reach Governor de Pouancey,"),
        ("the Crown", "To reach Crown,"),
        ("ship:Gall", "To reach Galleon,"),
        ("ship:Anne", "there is no ship named"),
        ("outside:governor", None),
        ("ship: repairs", None),
        ("pilotage", None),
    ],
)
def test_a_cut_that_nearly_names_someone_leaves_the_books_with_a_warning(company, label, warning):
    company.set_up("account add 'Governor de Pouancey'\naccount add Crown")
    division = company.json("prize divide Rover 100 --cut", f"{label}=1/10")
    assert division["cut_payees"] == {}
    assert [warning in note for note in division["notes"]] == [True] * bool(warning)
    amended = company.json("amend 9 --reason r -- prize divide Rover 50 --cut", f"{label}=1/10")
    assert [warning in note for note in amended["notes"]] == [True] * bool(warning)


def test_a_step_that_opens_an_account_beside_a_like_one_warns_once(company):
    company("account add 'Governor de Pouancey'")
    company("rules set", 'articles.step=[{name="tenth", take="1/10", to="governor"}]')
    assert "To pay Governor de Pouancey," in company.json("prize divide Rover 100")["notes"][0]
    assert company.json("prize divide Rover 100")["notes"] == []
