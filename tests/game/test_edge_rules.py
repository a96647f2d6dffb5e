"""Rules that only show at the edges of play: the downed, debts and captives."""

from tests.helpers import livres


def in_debt(gm, who):
    """Leaves them owing 10 livres."""
    gift = gm.json(f"purse pay 10 --to {who} --reason gift")["entry"]
    gm.play(f"purse pay 10 --from {who} --reason spent\nvoid {gift} --reason x")


def test_a_character_is_downed_only_by_the_wound_that_fells_them(company):
    told = [company(f"character wound Anne {points}") for points in (29, 1, 1, 1)]
    assert ["is down" in lines for lines in told] == [False, True, False, False]


def test_part_of_a_debt_can_be_paid_off(company):
    in_debt(company, "Anne")
    company("purse pay 4 --to Anne --reason wages")
    assert company.character("Anne")["purse"] == -livres(6)


def test_a_captor_does_not_seize_a_debt(company):
    in_debt(company, "Galleon")
    company("ship capture Galleon --by Rover")
    assert [company.ship(name)["chest"] for name in ("Galleon", "Rover")] == [-livres(10), 0]


def test_a_captive_is_not_credited_with_a_boarding(company):
    company.play("character capture Anne --by Spain\nboard start Rover Galleon")
    assert [len(company.character(name)["boardings"]) for name in ("Anne", "Kidd")] == [0, 1]
