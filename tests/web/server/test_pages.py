"""What the framework gives a page."""

import re

from starlette.responses import JSONResponse


def test_a_page_gets_its_blanks_fields_and_uploads(company, serve, page):
    saved = []

    @page("/echo/{words:path}", methods=("POST",))
    def echo(visit):
        saved.append(visit.uploads["file"])
        told = dict(visit.params), visit.form.getlist("a"), saved[0].name, saved[0].read_text()
        return JSONResponse([*told, visit.ask("status")["name"]])

    gm, files = serve(company.path).gm, {"file": ("../crew.csv", b"Anne")}
    reply = gm.post("/gm/echo/ship/add?q=1&words=no", [("a", "é"), ("a", "2")], files=files)
    assert reply.json == [{"q": "1", "words": "ship/add"}, ["é", "2"], "crew.csv", "Anne", "Test"]
    assert not saved[0].exists()


def test_a_page_is_the_game_masters_unless_it_says_otherwise(table, page):
    page("/plain")(lambda visit: JSONResponse(visit.seat.kind))
    page("/shared", seats=("player", "table"))(lambda visit: JSONResponse(visit.seat.seen_by))
    blue = table.player("Blue")
    assert table.gm.get("/gm/plain").json == "gm"
    assert blue.get("/player/blue/plain").status == table.screen.get("/table/plain").status == 403
    assert blue.get("/player/blue/shared").json == "Blue"
    assert table.screen.get("/table/shared").json == "table"
    assert blue.get("/player/red/shared").status == blue.get("/gm/plain").status == 403
    assert (table.gm.post("/gm/plain").status, table.gm.get("/gm/nowhere").status) == (405, 404)


def test_only_the_game_master_is_given_the_links(table, page):
    page("/links", seats=("gm", "player"))(
        lambda visit: JSONResponse([link.url for link in visit.seat_links()])
    )
    assert table.player("Blue").get("/player/blue/links").status == 403
    assert f"{table.url}/join/{table.player('Blue').key}" in table.gm.get("/gm/links").json


def test_with_no_campaign_the_game_master_is_welcomed_and_the_others_wait(empty, serve, page):
    page("/needy", seats=("gm", "table"))(lambda visit: JSONResponse(visit.ask("status")["name"]))
    table = serve(empty.path)
    assert table.gm.get("/gm/needy").headers["Location"] == "/gm/welcome"
    assert "setting up" in table.screen.get("/table/needy").text
    assert table.gm.post("/api/init", json={"name": "New"}).json["entry"] == 1
    assert table.screen.get("/table/needy").json == "New"


def test_users_text_stays_text_on_an_error_page(table, page):
    page("/find")(lambda visit: visit.ask("ship show", ship=visit.params["q"]))
    reply = table.gm.get("/gm/find", {"Accept": "text/html"}, q="<img src=x>")
    assert reply.status == 422
    assert "&lt;img src=x&gt;" in reply.text
    assert "<img" not in reply.text


def test_a_fault_in_a_page_tells_nothing_and_stops_nothing(table, page):
    page("/broken", seats=("table",))(lambda visit: {}["the buried gold"])
    reply = table.screen.get("/table/broken")
    assert (reply.status, "gold" in reply.text) == (500, False)
    assert table.screen.get("/api/status").status == 200


def test_players_with_names_alike_or_in_any_script_have_seats_of_their_own(company, table):
    names = ["Red Beard", "Red-Beard", "Émile", "船長", "../gm", "gm", "!!!"]
    for number, name in enumerate(names):
        company(f"character add Hand{number} --player", name)
    players = [table.player(name) for name in names]
    assert len({each.path for each in players}) == len({each.key for each in players}) == 7
    for player in players:
        assert re.fullmatch(r"/player/[a-z0-9_-]+", player.path)
        assert player.post("/api/undo", json={}).status == 403


def test_a_page_reads_its_own_writes_and_what_is_written_meanwhile(company, table, page):
    @page("/twice")
    def twice(visit):
        def masts():
            return visit.ask("ship show", ship="Rover")["masts"]

        told = [masts(), masts()]
        visit.campaign.record("ship edit", ship="Rover", masts=3)
        told.append(masts())
        company("ship edit Galleon --masts 5")
        return JSONResponse([*told, visit.ask("ship show", ship="Galleon")["masts"]])

    assert table.gm.get("/gm/twice").json == [2, 2, 3, 5]
    company("ship edit Rover --masts 4")
    assert table.screen.get("/api/ship/show", ship="Rover").json["masts"] == 4
