"""A secret is marked, is never a default, and is given away only after a question."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.web.screens.conftest import Forms
from tests.web.screens.using import check_accessible, press


@pytest.fixture
def table(company, serve):
    company.play("""
        ship add Shark --masts 2 --secret
        character add Spy --ship Shark --secret
        debt add Anne Kidd 5 --reason dice --secret
    """)
    return serve(company.path)


def known(company):
    return [ship["name"] for ship in company.json("ship list --seen-by table")]


def agree(client, path, reply):
    assert (reply.status, "This gives away" in reply.text) == (409, True)
    fields = next(each for each in Forms(reply.text).found if "agreed" in dict(each))
    return client.post(path, fields)


def test_a_secret_ship_is_marked_and_is_not_the_default(company, table):
    page = table.gm.get("/gm/boarding").text
    assert re.findall(r'value="(\w+)" selected', page) == ["Rover", "Galleon"]
    assert "Shark (2 masts) · secret" in page
    company("ship sink Galleon")
    page = table.gm.get("/gm/boarding").text
    assert re.findall(r'value="(\w+)" selected', page) == ["Rover"]
    assert '<option value="">Choose…' in page


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("do/ship/list", "Shark"),
        ("do/character/list", "Spy"),
        ("do/debt/list", "dice"),
        ("do/ship/ram", 'value="Shark">Shark'),
        ("do/debt/pay", "owes Kidd 5 livres"),
        ("search?q=shark", "Shark</a></h3>"),
        ("search?q=spy", "Spy</a></h3>"),
    ],
)
def test_a_secret_is_marked_where_it_is_listed(table, path, name):
    page = table.gm.get(f"/gm/{path}").text.partition("<main")[2]
    item = re.split("</td>|</option>|</li>", page[page.index(name) :])[0]
    assert ">Secret<" in item or "(secret)" in item


def test_a_secret_payment_and_capture_are_marked_for_the_game_master(company, table):
    company.play("""
        purse pay 5 --to Anne --reason Bribe --secret
        ship add Shade --masts 1 --secret
        ship capture Shade --by Shark
    """)
    for path, words in (
        ("character/4", "Bribe"),
        ("do/purse/show?who=Anne", "Bribe"),
        ("timeline", "Shade is captured"),
    ):
        item = table.gm.get(f"/gm/{path}").text.partition(words)[2]
        assert ">Secret<" in re.split("</td>|</li>", item)[0]


def test_a_forgiven_debt_says_so(company, table):
    company("debt forgive 9")
    assert ">forgiven</td>" in table.gm.get("/gm/do/debt/list", all="on").text


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/gm/", {"do": "start-boarding", "attacker": "Rover", "defender": "Shark"}),
        ("/gm/do/board/start", {"attacker": "Shark", "defender": "Rover"}),
        ("/gm/do/purse/pay", {"amount": "5", "to": "Shark", "from_": "Rover", "reason": "Rum"}),
    ],
)
def test_a_form_asks_before_it_gives_a_secret_away(company, table, path, fields):
    company("purse pay 5 --to Rover --reason Rum")
    reply = table.gm.post(path, fields)
    assert "Shark" not in known(company)
    assert "This gives away Shark" in reply.text
    assert agree(table.gm, path, reply).status in (200, 303)
    assert "Shark" in known(company)


def test_so_does_a_redo_but_not_the_undoing_of_a_secret_or_a_reveal(company, table):
    company.play("board start Rover Shark\nundo")
    reply = table.gm.post("/gm/redo", {"head": 11})
    assert "Shark" not in known(company)
    agree(table.gm, "/gm/redo", reply)
    assert "Shark" in known(company)
    company.play("undo\nship add Shade --masts 1 --secret")
    assert table.gm.post("/gm/undo", {"head": 14}).status == 303
    company("note Hush --secret")
    assert table.gm.post("/gm/do/reveal", {"entry": 16}).status == 303


def test_undoing_the_correction_that_made_a_secret_asks(company, table):
    company("amend 6 --reason hush -- ship add Galleon --masts 3 --faction Spanish --secret")
    reply = table.gm.post("/gm/undo", {"head": 10})
    assert "This gives away Galleon" in reply.text
    assert known(company) == ["Rover"]


def test_a_phones_last_answer_waits_for_the_game_master(company, table, form):
    form(table.gm, "/action", do="muster")(ship="Rover", enemy="Shark")
    for player in ("Red", "Green", "Blue"):
        assert form(table.player(player), do="answer")(choice="heroic").status == 303
    for seat in (table.screen, table.player("Blue")):
        for text in (seat.get(f"{seat.path}/").text, seat.get("/api/due").text):
            assert not re.search("Shark|give.? away", text)
    assert "gives away Shark" in unescape(table.gm.get("/gm/").text)
    assert form(table.gm, do="answer")(choice="no").status == 422
    assert "Shark" not in known(company)
    form(table.gm, do="answer")(choice="yes")
    assert "Shark" in known(company)
    assert {each["attitude"] for each in company.json("action show")["party"]} == {"heroic"}


def test_the_question_on_a_screen_and_one_key_at_a_time(company, table, browser):
    master = table.gm.open(browser, "/seats")
    shown = master.locator("code:visible", has_text="/join/")
    expect(shown).to_have_count(0)
    for player in ("Red", "Blue"):
        master.locator(f"#key-player-{player.lower()} summary").click()
        expect(shown).to_have_text([re.compile(table.player(player).key)])
    master.goto(f"{table.url}/gm/boarding")
    master.get_by_label("The ship boarded").select_option("Shark")
    press(master, "Board her")
    expect(master.locator("#notices")).to_contain_text("This gives away Shark")
    check_accessible(master)
    press(master, "Record it anyway")
    expect(master.locator("#notices")).not_to_contain_text("Not yet recorded")
    assert "Shark" in known(company)
