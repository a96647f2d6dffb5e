"""A seat stays its holder's whatever happens to the characters, and never leads to another."""

import re

import pytest
from playwright.sync_api import expect

from tracker.web.server.seats import TABLE

AS_A_BROWSER = {"Accept": "text/html"}


def cookies_of(*clients):
    given = (each.table.stranger.get(f"/join/{each.key}").headers["Set-Cookie"] for each in clients)
    return AS_A_BROWSER | {"Cookie": "; ".join(each.split(";")[0] for each in given)}


def ways_on(reply):
    found = re.findall(r'(?:href|action)="(/[^"#]*)', reply.text)
    return {each for each in found if not each.startswith("/static/")}


@pytest.mark.parametrize(
    "address", ["/tabel/", "/table2", "/player/red/", "/static/none", "/join/0"]
)
def test_a_mistyped_address_leads_to_no_seat(table, address):
    for held in ([table.gm], [table.gm, table.screen], [table.player("Blue"), table.screen]):
        reply = table.stranger.get(address, cookies_of(*held))
        assert (reply.status in (401, 403, 404), ways_on(reply)) == (True, set())


def test_no_page_of_a_seat_leads_to_another(action):
    blue = action.player("Blue")
    headers = cookies_of(action.gm, blue, action.screen)
    for home in (f"{blue.path}/", "/table/"):
        errors = {home + each for each in ("none", "seats", "ship/none", "static/none")}
        for path in errors | ways_on(action.stranger.get(home, headers)):
            reply = action.stranger.get(path, headers)
            onward = ways_on(reply) | set(reply.headers.get_all("Location", ()))
            assert {each[: len(home)] for each in onward} == {home}, path


def test_a_seat_with_no_character_sees_what_the_table_does_and_writes_nothing(
    company, table, entries
):
    blue = table.player("Blue")
    company("purse pay 5 --to Anne --reason bribe --secret")
    assert "bribe" in blue.get("/api/log").text
    company("character edit Anne --player Red")
    assert blue.get("/api/log", seen_by="Blue").json == table.screen.get("/api/log").json
    assert blue.get("/api/log", seen_by="Red").status == 403
    assert blue.get("/api/due").json == []
    assert blue.get("/player/blue/standings").status == 200
    refused = blue.post("/api/action/injury", json={"character": "Anne"})
    assert (refused.status, entries()) == (403, 8)
    assert refused.json["message"] == "You have no character just now."
    company("undo")
    assert "bribe" in blue.get("/api/log").text


def test_the_game_master_can_end_a_vacant_seats_link(company, table):
    blue = table.player("Blue")
    company("character edit Anne --player Red")
    assert [link.seat.player for link in table.server.site.links() if link.seat.vacant] == ["Blue"]
    assert table.gm.post("/gm/seats", {"seat": blue.path}).status == 303
    assert blue.get("/api/status").status == 401
    assert "Blue" not in [link.seat.player for link in table.server.site.links()]


def test_a_player_named_table_is_asked_and_the_television_is_not(company, table):
    company("character edit Anne --player Table")
    company("purse pay 5 --to Anne --reason bribe --secret")
    company("action start Rover --outcome defeat --enemy Galleon")
    player = table.player("Table")

    def asked(client):
        questions = (ask for task in client.get("/api/due").json for ask in task["questions"])
        return [ask["character"] for ask in questions if ask["yours"]]

    assert (asked(player), asked(table.screen)) == (["Anne"], [])
    assert ["bribe" in each.get("/api/log").text for each in (player, table.screen)] == [
        True,
        False,
    ]
    assert table.screen.get("/api/log", seen_by="player:table").status == 403
    assert "Your turn" in player.get("/player/table/").text
    assert player.post("/api/action/injury", json={"character": "Anne"}).status == 200


def test_the_television_has_no_way_to_the_game_masters_page(table, browser):
    television = table.screen.open(table.gm.open(browser).context)
    table.server.site.keys.replace(TABLE)
    television.reload()
    expect(television.locator("h1")).to_have_text("That page is another seat's.")
    assert television.get_by_role("link").count() == 0


def test_a_phone_follows_its_character_away_and_back(company, table, browser):
    phone = table.player("Blue").open(browser)
    company("character edit Anne --player Red")
    expect(phone.locator("main")).to_contain_text("You have no character just now.")
    company("undo")
    expect(phone.locator(".own")).to_contain_text("Anne")


def test_an_error_page_gives_way_once_its_cause_has_gone(company, table, browser):
    company("undo")
    television = table.screen.open(browser, "/ship/Galleon")
    expect(television.locator("h1")).to_contain_text("no ship")
    company("redo")
    expect(television.locator("h1")).to_have_text("Galleon")
