"""What was sent from a screen and got no reply counts once, whichever way the page learns of it."""

import pytest
from playwright.sync_api import expect

from tests.web.screens.using import PHONE, check_accessible, member, pick, press


class Line:
    """A page's requests for its own screen. It loses every reply and all news until told not to."""

    def __init__(self, page, path, *, posts_arrive=True):
        self.page, self.posts_arrive = page, posts_arrive
        self.replies = self.news = False
        page.route(f"**{path}", self._carry)

    def _carry(self, route):
        if route.request.method != "POST":
            route.continue_() if self.news else route.fulfill(status=405)
        elif self.replies:
            route.continue_()
        else:
            if self.posts_arrive:
                route.fetch(max_redirects=0)
            route.abort()

    def catch_up(self):
        self.replies = self.news = True
        self.page.evaluate("live.refresh()")


def send_unheard(page, button):
    press(page, button)
    expect(page.locator("#notices")).to_contain_text("may not be saved")


def injuries(company):
    return [each["dice"] for each in company.json("action show")["party"][0]["injuries"]]


@pytest.fixture
def phone(company, serve, browser):
    company("action start Rover --party Anne --outcome victory")
    opened = serve(company.path).player("Blue").open(browser, **PHONE)
    pick(opened, 1, 2)
    return opened


@pytest.mark.parametrize("button", ["Send", "Try again"])
def test_an_answer_sent_again_counts_once(company, phone, button):
    line = Line(phone, "/player/blue/")
    send_unheard(phone, "Send")
    check_accessible(phone)
    line.replies = True
    press(phone, button)
    expect(phone.locator("#notices")).to_be_empty()
    line.catch_up()
    expect(phone.locator(".yours")).to_contain_text("for event")
    assert (injuries(company), company.json("status")["entries"]) == ([[1, 2]], 8)


@pytest.mark.parametrize("arrived", [True, False])
def test_a_page_that_catches_up_settles_an_answer_by_itself(company, phone, arrived):
    line = Line(phone, "/player/blue/", posts_arrive=arrived)
    send_unheard(phone, "Send")
    line.catch_up()
    expect(phone.locator("#notices")).to_be_empty()
    expect(phone.locator(".yours")).to_contain_text("for event")
    assert (injuries(company), company.json("status")["entries"]) == ([[1, 2]], 8)


def test_an_undo_tried_again_after_catching_up_undoes_nothing_more(company, serve, browser):
    company.play("""
        action start Rover --party Anne --outcome victory
        note First
        note Second
    """)
    master = serve(company.path).gm.open(browser)
    line = Line(master, "/gm/")
    send_unheard(master, "Undo")
    company("action injury Anne --dice 1,2")
    line.catch_up()
    expect(member(master, "Anne")).to_contain_text("Unhurt")
    master.get_by_label("Anne rolls").fill("3 4")
    press(master, "Try again")
    expect(master.locator("#notices")).to_contain_text("Undid entry 9")
    # The first reply's page, from before her roll, does not come back with it.
    expect(master.get_by_label("Anne rolls")).to_have_value("3 4")
    assert injuries(company) == [[1, 2]]
    assert [entry["entry"] for entry in company.json("log --type note_written")] == [8]


def test_an_answer_is_sent_again_on_reconnecting_though_nothing_has_changed(company, phone):
    line = Line(phone, "/player/blue/", posts_arrive=False)
    send_unheard(phone, "Send")
    line.replies = line.news = True
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.locator(".yours")).to_contain_text("for event")
    assert injuries(company) == [[1, 2]]


def test_an_answer_that_was_changed_meanwhile_is_not_sent_again(company, phone):
    line = Line(phone, "/player/blue/", posts_arrive=False)
    send_unheard(phone, "Send")
    pick(phone, 1, 3)
    company("note Meanwhile")
    line.catch_up()
    expect(phone.locator(".latest")).to_contain_text("Meanwhile")
    expect(phone.get_by_role("button", name="Try again")).to_have_count(0)
    press(phone, "Send")
    expect(phone.locator(".yours")).to_contain_text("for event")
    assert injuries(company) == [[1, 3]]
