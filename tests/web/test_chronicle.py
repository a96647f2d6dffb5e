"""The chronicle, in a real browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

HOSTILE = "</script><img src=x onerror=alert(1)> {{7*7}} \"'&amp;"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )


@pytest.fixture
def read(browser):
    """Opens a campaign's chronicle, and checks that it asks for nothing and raises no error."""
    context, heard = browser.new_context(offline=True), []

    def opened(gm, width=1200):
        gm("chronicle out.html")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("request", lambda r: r.is_navigation_request() or heard.append(r.url))
        for happening in ("pageerror", "console", "dialog"):
            page.on(happening, lambda what: heard.append(what))
        page.goto(Path("out.html").resolve().as_uri())
        return page

    yield opened
    context.close()
    assert heard == []


def test_it_has_the_story_the_people_the_charts_and_the_fingerprint(sample, read):
    page = read(sample)
    assert page.locator("#story summary b").all_inner_texts()[2] == "Session 2: The plate ship"
    ships = page.locator("#ships h3").all_inner_texts()
    assert ships == ["Zephyr", "El Leon", "Santa Rita", "Paloma"]
    anne = page.locator(".career", has_text="Anne Brisk")
    hurt = anne.locator("g[class]").evaluate_all(
        "gs => gs.map(g => [g.dataset.place, g.className.baseVal])"
    )
    assert hurt == [["flank", "open"], ["left-arm", "healed"]]
    assert page.locator(".chart > svg path").count() == 3 + 1
    assert "a flag is worth two" in page.inner_text("#corrections")
    assert page.inner_text("#fingerprint") == sample.json("verify")["fingerprint"]


def test_the_slider_steps_through_a_boarding_and_print_shows_every_step(sample, read):
    page = read(sample)
    page.locator(".boarding input").press("ArrowRight")
    assert page.locator(".step:visible .die").all_inner_texts() == list("442153")
    assert page.locator(".step:visible .die.won").inner_text() == "5"
    page.locator(".boarding input").press("End")
    assert "El Leon is captured" in page.locator(".step:visible").inner_text()
    page.emulate_media(media="print")
    assert page.locator(".step:visible").count() == 5


def test_an_award_links_to_its_dice_even_in_a_folded_session(sample, read):
    sample.play("session start\n" * 6)
    page = read(sample)
    assert not page.locator("#e24").is_visible()
    page.click(".to-dice")
    page.wait_for_selector("#e24")
    assert "5+5, marines +2, heroic +3† = 15" in page.inner_text(".entry:target")
    targets = (
        "links => links.map(a => a.hash).filter(hash => !document.getElementById(hash.slice(1)))"
    )
    assert page.locator("a").evaluate_all(targets) == []


def test_users_text_stays_text_and_nothing_overflows_a_phone(sample, read):
    for line in (
        "note",
        "session start",
        "ship edit Zephyr --name",
        "character edit anne --name",
        "void 7 --reason",
    ):
        sample(line, HOSTILE)
    sample("character edit emile --name", "W" * 200)
    page = read(sample, width=360)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    for section in ("story", "boardings", "ships", "careers", "charts", "audit", "corrections"):
        assert HOSTILE in page.inner_text(f"#{section}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_campaign_with_nothing_in_it(gm, read):
    assert "Nothing has been corrected" in read(gm).inner_text("main")
