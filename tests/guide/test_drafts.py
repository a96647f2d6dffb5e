"""Answers that wait in the file: restarts, stale answers, and several seats at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tracker import Refusal
from tracker.errors import NotDue
from tracker.guide.autoplay import seeds_from


def test_taking_an_answer_back_rolls_nothing_anew(company, seat):
    company.play("ship add Hulk --masts 9 --crew Cook\nboard start Hulk Rover")
    id = seat.due()[0].id
    seat.answer(id, "defender", "11111")
    shown = set()
    for _ in range(3):
        (choice,) = seat.answer(id, "attacker", "").questions
        shown.add(choice.prompt)  # it gives both sides' dice
        assert seat.take_back(id).key == "attacker"
    assert len(shown) == 1


def test_looking_at_what_is_due_writes_nothing(flag, seat):
    before = flag.path.read_bytes()
    assert [task.agenda.step for task in seat.due()] == ["award"]
    assert flag.path.read_bytes() == before


def test_a_late_answer_is_never_applied_to_the_next_question(zephyr, seat):
    zephyr("board start Zephyr leon")
    first = seat.due()[0].id
    seat.answer(first, "attacker", "6311")
    with pytest.raises(NotDue):
        seat.answer(first, "attacker", "6666")
    with pytest.raises(NotDue):
        seat.answer(first, "lose", "mast")
    seat.answer(first, "defender", "433")
    second = seat.due()[0].id
    with pytest.raises(NotDue):
        seat.answer(first, "attacker", "6666")
    zephyr.play("undo\nboard roll --attacker 6666 --defender 111")
    with pytest.raises(NotDue):  # it is round 2 again, but after another round 1
        seat.answer(second, "attacker", "6666")
    assert seat.due()[0].answers == ()


def test_an_answer_that_no_longer_fits_is_asked_for_again(zephyr, seat):
    zephyr("board start Zephyr leon")
    id = seat.answers("6311").id
    zephyr("crew add Zephyr Cook")
    resumed = seat.resume(id)
    assert "the roll has 4 dice" in resumed.refused[0].message
    assert (resumed.answers, resumed.questions[0].dice) == ((), (5, 6))


def test_attitudes_wait_for_each_character_until_the_action_starts(company, seat):
    task = seat.open("action start", {"ship": "Rover"})
    kidd, anne, gunn = (ask.character for ask in task.questions)
    seat.answer(task.id, gunn, "h")
    seat.answer(task.id, anne, "h")
    assert seat.take_back(task.id, gunn).text == "h"
    assert seat.take_back(task.id, kidd) is None
    assert seat.answer(task.id, gunn, "bold").refused
    seat.answer(task.id, gunn, "c")
    company("character edit Anne --name Annie")
    assert company.json("action list") == []
    assert seat.answer(task.id, kidd, "").command == "action start"
    party = company.json("action show")["party"]
    assert [part["attitude"] for part in party] == ["average", "heroic", "cowardly"]
    assert [task.agenda.step for task in seat.due()] == ["outcome"]


def test_a_party_is_asked_only_if_it_has_a_say_and_until_it_is_withdrawn(company, seat):
    assert seat.open("action start", {"ship": "Rover", "heroic": ["Anne"]}) is None
    with pytest.raises(Refusal, match="No player's character"):
        seat.open("action start", {"ship": "Galleon"})
    seat.withdraw(seat.open("action start", {"ship": "Rover"}).id)
    assert seat.due() == []


def test_a_party_whose_action_was_started_another_way_is_asked_no_more(company, seat):
    task = seat.open("action start", {"ship": "Rover"})
    seat.answer(task.id, task.questions[0].character, "h")
    company("action start Rover")
    assert [each.agenda.step for each in seat.due()] == ["outcome"]
    company("action end --reason done")
    assert seat.due() == seat.due("Red") == []
    company("undo 2")
    assert [answer.text for answer in seat.due()[0].answers] == ["h"]
    company("redo 2")
    assert len(seat.open("action start", {"ship": "Rover"}).questions) == 3


def test_seats_that_answer_at_once_all_count_and_a_double_tap_counts_once(company, seat):
    def tap(id, key, text):
        try:
            return seat.answer(id, key, text)
        except NotDue:
            return None

    def all_twice(text):
        taps = [(task.id, ask.key, text) for task in seat.due() for ask in task.questions]
        with ThreadPoolExecutor(6) as pool:
            return [done for done in pool.map(lambda each: tap(*each), taps * 2) if done]

    seat.open("action start", {"ship": "Rover", "outcome": "victory"})
    assert [done.recorded["entry"] for done in all_twice("cowardly") if done.recorded] == [7]
    assert sorted(done.recorded["entry"] for done in all_twice("1 1")) == [8, 9, 10]
    assert [task.agenda.step for task in seat.due()] == ["event"] * 3


def test_autoplay_fights_to_the_end_and_then_rolls_for_the_party(company, seat):
    company.play("""
        ship casualty Galleon --masts 2
        board start Rover Galleon
        action start Rover
    """)
    with pytest.raises(Refusal, match="until the outcome is known"):
        seat.check_an_action_can_run(True)
    rounds = seat.fight_out(None, seeds_from(1))
    fight = company.json("board show")
    assert (len(fight["rounds"]), fight["result"] == "open") == (len(rounds), False)
    rolls = [result["events"][0]["type"] for result in seat.roll_out(seeds_from(1))]
    assert rolls[:3] == ["injury_rolled"] * 3
    assert not {task.agenda.step for task in seat.due()} & {"injury", "event"}
