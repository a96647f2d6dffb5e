"""The division screen."""

import re

from tests.web.forms.reading import ask, fingerprint
from tracker import Campaign

PREVIEW, RECORD = "Show who gets what", "Record this division"


def sold(table):
    """El Leon was taken at entry 13, when Hawkins had Zephyr to himself."""
    with Campaign.open(table.path) as campaign:
        campaign.record("ship sell", ship="El Leon", amount="600")


def test_a_prize_opens_on_who_would_get_what(visit, table):
    sold(table)
    before = fingerprint(table.path)
    purse = ask(table.path, "purse show", who="hawkins")["balance"]
    page = visit("/divide/13")
    assert "Captain Jack Hawkins Captain, 2 shares 600 livres" in page.text
    assert fingerprint(table.path) == before
    page.press(RECORD)
    assert ask(table.path, "purse show", who="hawkins")["balance"] == purse + 600 * 240


def test_the_slices_shown_add_up_to_the_whole(visit, table):
    with Campaign.open(table.path) as campaign:
        campaign.record("rules set", values={"articles": "buccaneer"})
    typed = {"ship": "Zephyr", "amount": "5000", "charges": ["pilot=120", "80"]}
    typed |= {"cut": "owners=1/3", "wound_pay": "Anne=40"}
    page = visit("/do/prize/divide").press(PREVIEW, typed)
    widths = [float(width) for width in re.findall(r'<rect width="([\d.]+)%"', page.html)]
    assert "Owners A cut of 1/3 1,600 livres" in page.text
    assert abs(sum(widths) - 100) < 0.05 * len(widths)


def test_only_what_was_shown_is_recorded(visit, table):
    preview = visit("/do/prize/divide", ship="Zephyr", amount="100")
    with Campaign.open(table.path) as campaign:
        campaign.record("award share", character="hawkins", reason="luck")
    before = fingerprint(table.path)
    changed = preview.press(RECORD)
    assert (changed.status, fingerprint(table.path)) == (409, before)
    edited = changed.press(RECORD, {"amount": "900"})
    assert (edited.status, fingerprint(table.path)) == (409, before)
    with Campaign.open(table.path) as campaign:
        campaign.record("note", text="This changes no share.")
    edited.press(RECORD)
    assert ask(table.path, "prize show")["gross"] == 900 * 240


def test_a_bad_charge_is_explained_beside_it(visit):
    typed = {"ship": "Zephyr", "amount": "100", "charges": "pilot=lots"}
    page = visit("/do/prize/divide").press(PREVIEW, typed)
    assert (page.status, page.invalid) == (422, ["charges"])
    assert RECORD not in page.text
