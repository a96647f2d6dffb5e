"""The second half of a double tap lands after the reply, on whatever has come under the finger."""

import pytest
from playwright.sync_api import expect

from tests.web.screens.using import PHONE, press

# It presses the first button of that name in the moment after it appears, as a finger can and
# Playwright's own click, which waits for a button to be ready, does not. So load cannot hide it.
SECOND_TAP = """name => {
    const find = () => [...document.querySelectorAll("button")]
        .find(button => button.textContent.trim().startsWith(name));
    const first = find();
    window.secondTap = new Promise(done => document.addEventListener("live:updated", () => {
        if (find() === first || window.tapped) return;
        window.tapped = true;
        setTimeout(() => {
            let sent = false;
            addEventListener("submit", () => (sent = true));
            find().click();
            done(sent);
        });
    }));
}"""


def double_tap(page, name):
    page.evaluate(SECOND_TAP, name)
    page.get_by_role("button", name=name).first.click()
    assert page.evaluate("secondTap") is False


def test_roll_for_me_makes_one_roll(company, serve, browser):
    company("action start Rover --party Anne --outcome victory")
    phone = serve(company.path).player("Blue").open(browser, full_rests=True, **PHONE)
    double_tap(phone, "Roll for me")
    assert company.json("log --type event_rolled") == []


@pytest.mark.parametrize("button", ["Undo", "Fight round", "Take back"])
def test_a_button_that_comes_back_counts_once(company, serve, browser, form, button):
    company.play("note First\nnote Second\nboard start Rover Galleon")
    table = serve(company.path)
    if button == "Take back":
        company("character add Cook --ship Galleon")
        form(table.gm, do="answer")("66666", "1111")
    master = table.gm.open(browser, full_rests=True)
    if button == "Fight round":
        master.get_by_label("Rover rolls").fill("66666")
        master.get_by_label("Galleon rolls").fill("111")
    double_tap(master, button)


def test_a_page_that_has_just_come_takes_no_press_and_then_does(company, serve, browser):
    company.play("note First\nnote Second")
    master = serve(company.path).gm.open(browser, "/log", full_rests=True)
    master.add_init_script("""addEventListener("DOMContentLoaded", () => {
        addEventListener("submit", () => (sessionStorage.sent = "twice"));
        document.querySelector(".helm button").click();
        sessionStorage.sent = sessionStorage.sent || "once";
    })""")
    press(master, "Undo")
    expect(master.get_by_role("heading", level=1)).to_have_text("Undone")
    master.wait_for_load_state()
    assert master.evaluate("sessionStorage.sent") == "once"
    assert len(company.json("log --type note_written")) == 1
    press(master, "Redo this")
    expect(master.get_by_role("heading", level=1)).to_have_text("Brought back")
