"""The guide with several seats: what each may see and answer, and answers that come too late."""

import pytest

from tracker import Refusal
from tracker.errors import NotDue
from tracker.guide.autoplay import seeds_from
from tracker.guide.seats import NotYours

KIDD, ANNE, GUNN = "person:3", "person:4", "person:5"


def party(gm):
    return {part["name"]: part["attitude"] for part in gm.json("action show")["party"]}


def test_an_attitude_is_hidden_from_other_players_and_the_table(company, seat):
    id = seat.open("action start", {"ship": "Rover"}).id
    seat.answer(id, ANNE, "heroic", player="Blue")
    reply = seat.answer(id, GUNN, "cowardly", player="Green")
    assert [answer.text for answer in reply.answers] == ["", "cowardly"]
    for viewer, texts, own in [
        (None, ["heroic", "cowardly"], []),
        ("blue", ["heroic", ""], []),
        ("Red", ["", ""], [KIDD]),
        ("table", ["", ""], []),
    ]:
        (task,) = seat.due(viewer)
        assert [answer.text for answer in task.answers] == texts
        assert [ask.key for ask in task.yours] == own


def test_a_player_answers_only_their_own_attitude_and_dice(company, seat):
    id = seat.open("action start", {"ship": "Rover"}).id
    for player in ("Red", "table"):
        with pytest.raises(NotYours):
            seat.answer(id, ANNE, "heroic", player=player)
    with pytest.raises(Refusal, match="not one of the choices"):
        seat.answer(id, ANNE, "heroic:marines", player="Blue")
    seat.answers("absent", "heroic", "absent")
    with pytest.raises(NotYours):
        seat.answer(seat.due()[0].id, "outcome", "victory", player="Blue")
    seat.answers("victory")
    id = seat.due()[0].id
    seat.answer(id, "injury", "6 6", player="Blue")
    seat.answer(id, "damage", "1", player="Blue")
    with pytest.raises(Refusal, match="Dice are numbers"):
        seat.answer(id, "location", "head", player="Blue")


def test_a_refusal_lets_nobody_roll_again(company, seat):
    company("rules set action.attitude.average.injury=20")
    company("action start Rover --party Anne --outcome victory")
    id = seat.due()[0].id
    first = seat.answer(id, "injury", "", player="Blue").thrown
    assert list(first) == ["injury"]
    assert seat.answer(id, "damage", "9", player="Blue").refused
    with pytest.raises(NotDue):
        seat.answer(id, "injury", "1 1", player="Blue")
    seat.answers("", "")
    assert company.json("action show")["party"][0]["injuries"][0]["dice"] == [
        *first["injury"].faces
    ]


def test_tasks_of_a_secret_ship_are_not_there_for_a_player(company, seat):
    company.play("""
        ship add Ghost --masts 2 --secret
        ship add Shade --masts 2 --secret
        character add Spy --ship Ghost --player Blue --secret
        board start Ghost Shade
    """)
    id = seat.open("action start", {"ship": "Ghost"}).id
    assert len(seat.due()) == 2
    assert seat.due("Blue") == seat.due("table") == []
    with pytest.raises(NotDue):
        seat.answer(id, seat.due()[0].questions[0].key, "heroic", player="Blue")


def test_the_party_chooses_without_learning_of_an_ambush(company, seat):
    company("ship add Ghost --masts 2 --secret")
    id = seat.open("action start", {"ship": "Rover", "enemy": "Ghost"}).id
    assert "Ghost" not in repr(seat.answer(id, ANNE, "heroic", player="Blue"))
    company("undo")
    with pytest.raises(Refusal, match="cannot go on for now"):
        seat.answer(id, KIDD, "heroic", player="Red")


def test_an_answer_to_an_earlier_asking_is_refused(zephyr, seat):
    zephyr("board start Zephyr leon")

    def answer(ask, text):
        return seat.answer(task.id, ask.key, text, stamp=ask.stamp)

    (task,) = seat.due()
    answer(task.questions[0], "1111")
    seat.take_back(task.id)
    with pytest.raises(NotDue):
        answer(task.questions[0], "1111")
    attacker, defender = seat.due()[0].questions
    answer(attacker, "6311")
    zephyr("note 'a new entry spoils no stamp'")
    assert answer(defender, "433").recorded
    zephyr("undo")
    for old in (*task.questions, attacker._replace(stamp="nonsense")):
        with pytest.raises(NotDue):
            answer(old, "6311")
    assert answer(seat.due()[0].questions[0], "6311").answers


def test_opening_an_action_twice_makes_one_task(company, seat):
    id = seat.open("action start", {"ship": "Rover"}).id
    seat.answer(id, ANNE, "heroic")
    assert seat.open("action start", {"ship": "rov", "outcome": "draw"}).id == id
    assert len(seat.due()) == 1
    seat.answers("", "")
    assert (party(company)["Anne"], company.json("action show")["outcome"]) == ("heroic", "draw")


def test_absent_is_an_attitude_and_a_guest_is_asked_too(company, seat):
    company("character add Diego --ship Galleon")
    task = seat.open("action start", {"ship": "Rover", "absent": ["Kidd"], "guest": ["Diego"]})
    assert list(task.names.values()) == ["Anne", "Gunn", "Diego"]
    seat.answers("ab", "a", "absent")
    assert party(company) == {"Gunn": "average"}


def test_the_whole_party_cannot_be_absent(company, seat):
    seat.open("action start", {"ship": "Rover"})
    assert seat.answers("ab", "ab", "ab").refused[0].message == "Someone must take part."


def test_a_command_that_is_kept_outlives_its_program(zephyr, seat):
    zephyr("board start Zephyr leon")
    id = seat.begin("board roll", {"attacker": "6311"}, keep=True).id
    assert id not in [task.id for task in seat.due("table")]
    assert seat.answer(id, "defender", "433").recorded["entry"] == 9
    assert id not in [task.id for task in seat.due()]


def test_autoplay_keeps_the_dice_that_were_already_thrown(company, seat):
    company.play("board start Rover Galleon\naction start Rover --party Anne")
    rolled = seat.answers("").thrown["attacker"].faces
    seat.fight_out(None, seeds_from(1))
    assert company.json("board show")["rounds"][0]["attacker"] == sorted(rolled, reverse=True)
    company("rules set action.attitude.average.injury=20")
    assert seat.answers("1 2").questions
    seat.roll_out(seeds_from(1))
    injury = company.json("action show")["party"][0]["injuries"][0]
    assert (injury["dice"], injury["typed"]) == ([1, 2], True)
