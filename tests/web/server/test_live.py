"""live.js, in a real browser."""

import pytest
from playwright.sync_api import expect

from tracker.web.templating import environment

TEMPLATE = """{% extends "layout.html" %}{% block main %}
<section id="news" data-live><h1>{{ count }} entries</h1>
<details><summary>More</summary>Much more</details>
<form method="post">{{ once() }}<input name="text" aria-label="Text"><button>Jot</button></form>
<form><input type="hidden" name="task" value="{{ count }}">
<input name="dice" aria-label="Dice"></form>
</section>{% endblock %}"""


@pytest.fixture
def live(table, page, browser):
    template = environment().from_string(TEMPLATE)

    @page("/live", methods=("GET", "POST"))
    def show(visit):
        if visit.method == "POST":
            visit.campaign.record("note", **visit.form)
            return visit.redirect("/live")
        return visit.render(template, count=visit.ask("status")["entries"])

    opened = table.gm.open(browser, "/live")
    expect(opened.locator("html")).to_have_attribute("data-touch", "in")
    return opened


def test_a_page_follows_a_change_and_keeps_what_is_being_typed(company, live):
    live.click("summary:text('More')")
    live.get_by_label("Dice").fill("6 5")
    live.get_by_label("Text").fill("Lad ho")
    for _ in range(4):
        live.keyboard.press("ArrowLeft")
    company("note Elsewhere")
    expect(live.locator("h1")).to_have_text("7 entries")
    live.keyboard.type("n")
    expect(live.get_by_label("Text")).to_have_value("Land ho")
    expect(live.get_by_text("Much more")).to_be_visible()
    expect(live.get_by_label("Dice")).to_have_value("")  # they were for another question
    live.get_by_role("button", name="Jot").click()
    expect(live.locator("h1")).to_have_text("8 entries")
    assert "Land ho" in company("show 8")


def test_a_page_says_when_it_is_out_of_touch_and_catches_up(company, table, live):
    banner = live.locator("#out-of-touch")
    live.get_by_label("Text").fill("Unsent")
    table.stop()
    expect(banner).to_contain_text("Out of touch")
    live.get_by_role("button", name="Jot").click()
    expect(banner).to_contain_text("not sent")
    company("note Meanwhile")
    table.start()
    expect(live.locator("h1")).to_have_text("7 entries")
    expect(banner).to_have_count(0)
    expect(live.get_by_label("Text")).to_have_value("Unsent")
    table.stop()
    table.start(new_keys=True)
    expect(banner).to_contain_text("no longer works")
