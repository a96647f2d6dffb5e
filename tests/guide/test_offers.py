"""The guide carries a capture on to her sale and division, and never insists."""

import pytest

from tests.helpers import livres


@pytest.fixture
def taken(company):
    """Galleon is taken at entry 8, with 33 livres in her chest."""
    company.play("purse pay 33 --to Galleon --reason silver\nship capture Galleon --by Rover")
    return company


def take_up(seat, text, since=7):
    (offer,) = seat.offers(since)
    return seat.answer(offer.id, offer.questions[0].key, text)


def test_a_capture_leads_to_her_sale_and_division_apart_from_the_agenda(taken, seat):
    assert (seat.due(), taken.json("status")["next"]) == ([], [])
    assert take_up(seat, "lots").refused
    assert take_up(seat, "300").command == "ship sell"
    assert take_up(seat, "334").refused
    division = take_up(seat, "3").recorded
    assert (division["prize"], division["hands"]["each"]) == ("Galleon", livres(20))
    assert seat.offers(7) == []


def test_her_coin_can_be_divided_and_the_ship_kept(taken, seat):
    assert take_up(seat, "d").recorded["gross"] == livres(33)
    assert (taken.ship("Galleon")["status"], seat.offers(7)) == ("afloat", [])


@pytest.mark.parametrize("answer", ["", "n"])
def test_putting_it_off_records_nothing(taken, seat, answer):
    done = take_up(seat, answer)
    assert (done.questions, done.recorded, taken.json("status")["entries"]) == ((), None, 8)


def test_an_earlier_capture_is_offered_only_once_she_is_sold(taken, seat):
    assert seat.offers(8) == []
    taken("ship sell Galleon 132")
    assert take_up(seat, "y", since=9).recorded["gross"] == livres(165)


def test_what_cannot_be_done_is_not_offered(taken, seat):
    taken.play("ship sell Galleon 132\npurse pay 100 --from Rover --reason rum")
    assert seat.offers(0) == []


@pytest.mark.parametrize(
    ("amount", "answer", "prize"),
    [(None, "", "Galleon"), ("20", "", None), ("20", "gal", "Galleon"), ("20", "none", None)],
)
def test_a_division_asks_first_which_waiting_prize_it_is(taken, seat, amount, answer, prize):
    task = seat.open("prize divide", {"ship": "Rover", "amount": amount})
    assert task.questions[0].choices == ("Galleon", "none")
    assert seat.answer(task.id, "which", answer).recorded["prize"] == prize


def test_a_division_for_todays_company_goes_on_to_ask_the_amount(taken, seat):
    seat.open("prize divide", {"ship": "Rover"})
    assert seat.answers("none", "50").recorded["gross"] == livres(50)
