"""A form asks for what a program may leave unsaid."""

from tests.web.forms.reading import ask, fingerprint
from tracker import Campaign


def test_dice_need_their_result(visit, table):
    with Campaign.open(table.path) as campaign:
        for name in ("Wolf", "Rosa"):
            campaign.record("ship add", name=name, masts=2)
    before, typed = fingerprint(table.path), {"ship": "Wolf", "target": "Rosa", "dice": "5 4"}
    asked = visit("/do/ship/shoot").press("Record it", typed)
    assert "Say what the dice did" in asked.text
    assert fingerprint(table.path) == before
    asked.press("Record it", {"hits": "1"})
    assert ask(table.path, "ship show", ship="Rosa")["masts"] == 1
