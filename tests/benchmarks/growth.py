"""Campaigns that pile one thing up, each at a size and at ten times that size.

Each function fills a campaign, and returns the command lines to measure on it.
"""

import csv
from contextlib import chdir
from pathlib import Path

from tracker import Campaign


def undos(campaign, size):
    for _ in range(size):
        campaign.record("note", text="kept")
        campaign.record("note", text="a slip")
        campaign.undo()
    return [f"undo {size}"]


def unpaid_shares(campaign, size):
    for _ in range(size):
        campaign.record("award share", character="Anne", reason="valour")
    return ["replay", "chronicle chronicle.html"]


def inserts(campaign, size):
    note = campaign.record("note", text="the last word")["entry"]
    campaign.correct([("insert", note, "note", {"text": "forgotten"})] * size, "a lost page")
    return ["replay", "chronicle chronicle.html"]


def rounds(campaign, size):
    campaign.record("ship add", name="Galleon", masts=1, faction="Spanish")
    campaign.record("ship add", name="Sloop", masts=1, faction="Pirate")
    campaign.record("board start", attacker="Sloop", defender="Galleon")
    for _ in range(size):
        campaign.record("board roll", attacker=[3], defender=[3])
    return ["verify"]


def open_wounds(campaign, size):
    for _ in range(size):
        campaign.record("character wound", character="Anne", points=1)
    return ["verify"]


def crowded_boarding(campaign, size):
    for name, faction in (("Galleon", "Spanish"), ("Sloop", "Pirate")):
        campaign.record("ship add", name=name, masts=20, faction=faction, crew=["Oar"] * size)
    campaign.record("board start", attacker="Sloop", defender="Galleon")
    while campaign.ask("agenda"):
        campaign.record("board roll", seed=campaign.ask("status", recent=0)["entries"])
    return ["verify"]


def _imported(headings, rows):
    with Path("roster.csv").open("w", newline="") as file:
        csv.writer(file).writerows([headings, *rows])
    return ["import roster roster.csv"]


def roster(campaign, size):
    rows = ((f"Hand {number}", "Rover" * (number < 100), 20, 5, 30) for number in range(size))
    return _imported(("name", "ship", "hp", "damage", "purse"), rows)


def dead_with_one_heir(campaign, size):
    rows = ((f"Hand {number}", 30, "Anne", "dead") for number in range(size))
    return _imported(("name", "purse", "heir", "status"), rows)


def line_of_dead_heirs(campaign, size):
    rows = [(f"Hand {number}", 30, f"Hand {number + 1}", "dead") for number in range(size)]
    return _imported(("name", "purse", "heir", "status"), [*rows, (f"Hand {size}",)])


def heirs_in_reverse(campaign, size):
    rows = ((f"Hand {number + 1}", f"Hand {number}") for number in range(size))
    return _imported(("name", "heir"), [("Hand 0",), *rows])


def heirs_ashore(campaign, size):
    rows = ((f"Hand {number}", f"account:Widow {number:05}") for number in range(size))
    return _imported(("name", "heir"), rows)


def make(case, size, folder):
    """The campaign's path, and the lines."""
    path = Path(folder, "campaign.db")
    with chdir(folder), Campaign.create(path, "Growth") as campaign, campaign.batch():
        campaign.record("ship add", name="Rover", masts=3)
        campaign.record("character add", name="Anne", ship="Rover", hp=1_000)
        return path, globals()[case](campaign, size)
