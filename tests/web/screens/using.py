"""What a person does at a screen, for the tests that run in a browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "color_scheme": "dark"}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def pick(phone, *faces):
    for number, face in enumerate(faces, 1):
        phone.get_by_role("group", name=f"Die {number}").get_by_role("radio").nth(face - 1).check()


def member(page, name):
    return page.locator(".member", has=page.get_by_role("heading", name=name))


def in_touch(page, state):
    expect(page.locator("html")).to_have_attribute("data-touch", state)


def check_accessible(*pages):
    for page in pages:
        found = Axe().run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
        overflow = "document.documentElement.scrollWidth - innerWidth"
        assert page.evaluate(overflow) <= 0
