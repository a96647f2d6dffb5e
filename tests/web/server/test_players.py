"""What a player and the table may see and do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.queries.declaring import query
from tracker.web.server.routing import API_ROUTES

INJURY = "/api/action/injury"


def question(client, name):
    """The body of an answer to what a character is being asked, less its text."""
    for task in client.get("/api/due").json:
        for ask in task["questions"]:
            if ask["character"] == name:
                return {"task": task["task"], "key": ask["key"], "stamp": ask["stamp"]}
    return None


def answer(client, asked, text):
    return client.post("/api/answer", json=asked | {"text": text})


def test_every_other_write_is_the_game_masters(action, entries):
    blue = action.player("Blue")
    for name in {*COMMANDS, *(name for _, name in API_ROUTES)} - {"answer"}:
        path = f"/api/{name.replace(' ', '/')}"
        assert action.screen.post(path, json={"character": "Anne"}).status == 403, name
        assert blue.post(path, json={"character": "Kidd"}).status == 403, name
    assert answer(action.screen, question(blue, "Anne"), "1 1").status == 403
    for path in ("/api/backup", "/api/export/log", "/api/verify"):
        assert blue.get(path).status == action.screen.get(path).status == 403
    assert entries() == 7


def test_a_new_query_is_the_game_masters(table, monkeypatch):
    monkeypatch.setitem(QUERIES, "plot", None)  # so that it is taken out again
    query("plot")(QUERIES["status"].answer)
    seats = (table.gm, table.player("Blue"), table.screen)
    assert [seat.get("/api/plot").status for seat in seats] == [200, 403, 403]


def test_a_seat_is_answered_as_seen_by_it(company, table):
    company("note Mutiny --secret")
    blue = table.player("Blue")
    assert "Mutiny" in table.gm.get("/api/log").text
    assert blue.get("/api/log").json == company.json("log --seen-by Blue")
    assert "Mutiny" not in blue.get("/api/log").text + table.screen.get("/api/show", entry=7).text
    for viewer in ("Red", ""):
        assert blue.get("/api/log", seen_by=viewer).status == 403


def test_a_player_is_not_told_where_the_campaign_is(company, table):
    blue = table.player("Blue")
    company.path.unlink()
    assert "campaign.db" in table.gm.get("/api/status").text
    assert "campaign.db" not in blue.get("/api/status").text


def test_a_player_types_their_dice_and_the_log_says_whose_seat_it_was(company, action):
    sent = {"character": "anne", "dice": [6, 6], "location_die": 3, "damage_die": 2}
    result = action.player("Blue").post(INJURY, json=sent).json
    assert result["entry"] == 8
    assert "--dice 6,6 --damage-die 2 --location-die 3" in company.json("show 8")["command"]
    assert result["events"] == company.json("show 8")["events"]
    action.gm.post(INJURY, json={"character": "Kidd", "dice": "1,1"})
    company("action injury Gunn --dice 1,1")
    seats = [entry.get("seats") for entry in company.json("log")[-3:]]
    assert seats == [["player:Blue"], ["gm"], None]
    assert "Entered by Blue." in company("log")
    assert company.json("verify")["problems"] == []


def test_a_seat_outlasts_a_correction_unless_its_dice_are_changed(company, action):
    action.player("Blue").post(INJURY, json={"character": "Anne", "dice": "1,1"})
    company("amend 7 --reason r --recompute -- action start Rover --outcome draw --enemy Galleon")
    assert company.json("show 8")["seats"] == ["player:Blue"]
    company("amend 8 --reason r --recompute -- action injury Anne --dice 1,2")
    assert "seats" not in company.json("show 8")


def test_a_player_has_their_dice_rolled_once(action, entries):
    blue = action.player("Blue")
    assert blue.post("/api/action/event", json={"character": "Anne"}).status == 409
    assert blue.post(INJURY, json={"character": "Anne"}).json["entry"] == 8
    assert blue.post(INJURY, json={"character": "Anne"}).status == 409
    assert entries() == 8


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ({"seed": 1}, 403),
        ({"dry_run": True}, 403),
        ({"total": 2}, 403),
        ({"location": "head"}, 403),
        ({"dice": "7,1"}, 422),
        ({"dice": 9}, 422),
        ({"dice": {"a": 1}}, 422),
        ({"damage_die": 1}, 422),
        ({"dice": "1,1", "damage_die": 1}, 422),
        ({"dice": "6,6", "location_die": 1}, 422),
    ],
)
def test_a_player_sends_only_the_dice_that_were_asked_for(company, action, sent, status):
    before = company.path.read_bytes()
    assert action.player("Blue").post(INJURY, json={"character": "Anne"} | sent).status == status
    assert company.path.read_bytes() == before


def test_no_refusal_lets_a_die_be_thrown_again(company, action):
    blue = action.player("Blue")
    assert answer(blue, question(blue, "Anne"), "6 6").json["recorded"] is None
    assert answer(blue, question(blue, "Anne"), "9").status == 422
    assert blue.post(INJURY, json={"character": "Anne", "dice": "1,1"}).status == 409
    assert blue.post(INJURY, json={"character": "Anne"}).status == 200
    assert "--dice 6,6" in company.json("show 8")["command"]


def test_a_late_answer_is_never_applied_to_the_next_question(company, action, entries):
    blue = action.player("Blue")
    asked = question(blue, "Anne")
    assert answer(action.player("Red"), asked, "1 1").status == 403
    assert answer(blue, asked, "1 1").json["recorded"]["entry"] == 8
    assert answer(blue, asked, "1 1").status == 409
    company("undo")
    assert (answer(blue, asked, "1 1").status, entries()) == (409, 9)


def test_attitudes_are_hidden_and_three_at_once_all_count(company, table):
    table.gm.post("/api/open", json={"command": "action start", "args": {"ship": "Rover"}})
    blue, red, green = map(table.player, ("Blue", "Red", "Green"))
    chosen = [(red, question(red, "Kidd"), "cowardly"), (green, question(green, "Gunn"), "heroic")]
    assert answer(blue, question(blue, "Anne"), "heroic").status == 200
    for seat, texts in (
        (blue, ["heroic"]),
        (table.gm, ["heroic"]),
        (red, [""]),
        (table.screen, [""]),
    ):
        assert [each["text"] for each in seat.get("/api/due").json[0]["answers"]] == texts
    with ThreadPoolExecutor() as pool:
        assert [reply.status for reply in pool.map(lambda c: answer(*c), chosen)] == [200, 200]
    typed = company.json("show 7")["command"]
    assert all(each in typed for each in ("Anne:heroic", "Kidd:cowardly", "Gunn:heroic"))


def test_a_players_result_and_refusals_tell_no_secret(company, action):
    company("ship add Phantom --masts 1 --secret")
    company("character add Spectre --ship Phantom --secret")
    blue = action.player("Blue")
    replies = [
        blue.post(INJURY, json={"character": name}) for name in ("Spectr", "Spectre", "Anne")
    ]
    assert [reply.status for reply in replies] == [422, 422, 200]
    assert replies[0].text.replace("Spectr", "Spectre") == replies[1].text
    assert "Phantom" not in replies[2].text + blue.get("/api/ship/show", ship="Phantm").text
