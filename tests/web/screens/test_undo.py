"""Undo takes back whatever was done last, and nothing drops thrown dice without a word."""

import pytest

from tests.web.screens.conftest import Forms


@pytest.fixture
def choosing(company, serve, form):
    """Galleon has lost round 2, and has yet to say what she gives up."""
    company.play("""
        character add Cook --ship Galleon
        board start Rover Galleon
        board roll --attacker 66666 --defender 1111 --lose mast
    """)
    table = serve(company.path)
    form(table.gm, do="answer")("6.6.6.6.6", "1-1-1")
    assert "She gives up" in table.gm.get("/gm/").text
    return table


def rounds(company):
    return len(company.json("board show")["rounds"])


@pytest.mark.parametrize("path", ["/", "/log"])
def test_undo_takes_back_the_open_round_and_then_the_one_before(company, choosing, form, path):
    def undo():
        head = str(company.json("status")["entries"])
        fields = Forms(choosing.gm.get(f"/gm{path}").text).found[0]
        assert ("head", head) in fields
        assert choosing.gm.post("/gm/" if path == "/" else "/gm/undo", fields).status < 400

    company("note Later")
    undo()
    assert "She gives up" in choosing.gm.get("/gm/").text
    undo()
    assert (rounds(company), choosing.gm.get("/api/due").json[0]["answers"]) == (1, [])
    undo()
    assert rounds(company) == 0


def test_an_undo_drawn_before_the_dice_were_thrown_is_refused(company, choosing, form):
    late = form(choosing.gm, do="undo")
    form(choosing.gm, do="undo")()
    assert (late().status, rounds(company)) == (409, 1)


def test_calling_off_a_lost_round_asks_first(company, choosing, form):
    for reply in (form(choosing.gm, do="call-off")(), choosing.gm.post("/gm/do/board/call-off")):
        assert (reply.status, "This drops" in reply.text) == (409, True)
    assert company.json("board show")["result"] == "open"
    fields = next(each for each in Forms(reply.text).found if "agreed" in dict(each))
    choosing.gm.post("/gm/do/board/call-off", fields)
    assert company.json("board show")["result"] == "called-off"


def test_rolling_to_the_end_uses_the_dice_and_so_asks_nothing(company, choosing, form):
    assert form(choosing.gm, do="fight-out")().status == 303
    assert company.json("board show")["rounds"][1]["defender"] == [1, 1, 1]


def test_undoing_an_actions_start_keeps_its_attitudes(company, serve, form):
    table = serve(company.path)
    form(table.gm, "/action", do="muster")(ship="Rover")
    for player, attitude in (("Red", "heroic"), ("Blue", "cowardly"), ("Green", "average")):
        form(table.player(player), do="answer")(choice=attitude)
    assert "makes ready" not in table.gm.get("/gm/").text
    company("undo")
    assert "3 of 3 have chosen" in table.gm.get("/gm/").text
    form(table.gm, do="answer")(choice="yes")
    form(table.gm, do="undo")()
    form(table.gm, do="take-back", character="person:5")()
    form(table.player("Green"), do="answer")(choice="heroic")
    party = company.json("action show")["party"]
    assert [each["attitude"] for each in party] == ["heroic", "cowardly", "heroic"]
    company("undo")
    form(table.gm, do="answer")(choice="no")
    assert table.gm.get("/api/due").json == []


def test_undo_takes_back_an_attitude_and_then_the_asking(company, serve, form):
    company("board start Rover Galleon")
    table = serve(company.path)
    form(table.gm, do="muster")()
    for player in ("Red", "Blue"):
        form(table.player(player), do="answer")(choice="heroic")
    for name in ("Anne", "Kidd"):
        assert f"{name} is to choose again" in form(table.gm, do="undo")().text
    form(table.gm, do="undo")()
    assert [task["command"] for task in table.gm.get("/api/due").json] == ["board roll"]
