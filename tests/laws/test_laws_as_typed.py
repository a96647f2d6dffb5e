"""A corrected campaign equals a fresh play of its commands as they were typed, in story order.

The story is kept here as a plain list, and the fresh play makes no correction, so the expected
figures owe nothing to the code that corrects. The cast is fixed, so a name never changes meaning.
"""

import shutil
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from tests.laws.test_laws import CONSENT
from tests.moves import tangling_move
from tests.seeds import on_seeds
from tracker import Campaign, Refusal
from tracker.game import catalogue

CAST = """
    ship add Wolf --masts 2 --fleet Red
    ship add Rosa --masts 2 --fleet Blue
    character add Ada --ship Wolf
    character add Ben --ship Wolf --player Blue
    character add Cat --ship Wolf
    character add Dan
    purse pay 9000 --to Ada --reason savings
    purse pay 9000 --to Ben --reason savings
    purse pay 9000 --to Cat --reason savings
    purse pay 9000 --to Dan --reason savings
    rules set 'articles.step=[{name="tenth", take="1/10", to="the King"}]'
"""
BY_NUMBER = ("prize", "debt", "entry")  # inputs that name an earlier entry
accepted = Counter()


class Typed(NamedTuple):
    key: object
    command: str
    args: dict
    out: bool = False


def number(key):
    """An insert is `50.1` to a correction, for which `50` is itself, and elsewhere `50`."""
    return str(key).removesuffix(".1")


def figures(campaign):
    ask = campaign.ask
    holders = (*ask("character list"), *ask("account list"))
    return {
        "purses": {each["name"]: each["purse"] for each in holders},
        "chests": {ship["name"]: ship["chest"] for ship in ask("ship list")},
        "debts": [(d["debtor"], d["creditor"], d["left"], d["secret"]) for d in ask("debt list")],
        "prizes": [
            (p["name"], p["status"], p["proceeds"], p["company"])
            for p in ask("prize pending", all=True)
        ],
    }


class Tangle:
    def __init__(self, start, folder):
        folder.mkdir()
        self.start, self.folder = start, folder
        self.campaign = Campaign.open(shutil.copy(start, folder))
        self.cast = len(self.campaign.ask("log", limit=0))  # entries
        self.story = []

    def played_afresh(self, story):
        """The story with whatever is refused taken out, and the figures that the rest come to."""
        numbers, left = {}, []
        with Campaign.open(shutil.copy(self.start, self.folder / "fresh.db")) as fresh:
            # A death that is put in earlier empties a purse, and an old loan may then overdraw it.
            with fresh.batch(), patch.object(catalogue, "refuse_overdraft", lambda _: None):
                for each in story:
                    named = {
                        name: numbers.get(str(key), 1)  # entry 1 will be refused
                        for name, key in each.args.items()
                        if name in BY_NUMBER
                    }
                    try:
                        if not each.out:
                            result = fresh.record(each.command, **each.args | named)
                            numbers[number(each.key)] = result["entry"]
                    except Refusal:
                        each = each._replace(out=True)
                    left.append(each)
            return left, figures(fresh)

    def move(self, dice, at=None):
        return tangling_move(
            dice, self.campaign, at, ["Wolf", "Rosa"], ["Ada", "Ben", "Cat", "Dan"]
        )

    def play(self, dice):
        command, args = self.move(dice)
        try:
            self.story.append(Typed(self.campaign.record(command, **args)["entry"], command, args))
            accepted[command] += 1
        except Refusal:
            pass

    def any_correction(self, dice):
        """An edit, and the story that it asks for."""
        index = dice.randrange(len(self.story))
        before, target, after = self.story[:index], self.story[index], self.story[index + 1 :]
        if target.out or dice.random() < 0.3:
            edit = "restore" if target.out else "void", target.key
            return edit, [*before, target._replace(out=not target.out), *after]
        command, args = self.move(dice, at=before[-1].key if before else 1)
        key = f"{self.campaign.ask('log', all=True, limit=1)[0]['entry'] + 1}.1"
        inserted = Typed(key, command, args)
        return ("insert", target.key, command, args), [*before, inserted, target, *after]

    def correct(self, dice):
        edit, story = self.any_correction(dice)
        if sum(each.command == "account add" and not each.out for each in story) > 1:
            return  # the later one is dropped with all that it was paid, though its name lives on
        try:
            result = self.campaign.correct([edit], "a slip", **CONSENT)
        except Refusal:
            return
        accepted[edit[0]] += 1
        self.story = story
        if result["dropped"]:  # the fresh play must refuse the same entries
            self.check()

    def check(self):
        self.story, expected = self.played_afresh(self.story)
        log = self.campaign.ask("log", limit=0)[self.cast :]
        standing = [str(entry["entry"]) for entry in log]
        assert standing == [number(each.key) for each in self.story if not each.out]
        assert figures(self.campaign) == expected


@on_seeds(3)
def test_a_corrected_campaign_equals_a_fresh_play_of_what_was_typed(empty, seeds):
    empty("init Test --currency gold --articles equal")
    empty.play(CAST)
    accepted.clear()
    for seed in seeds:
        print(f"Campaign {seed}")  # shown if it fails
        dice, tangle = Random(seed), Tangle(empty.path, Path(f"campaign-{seed}"))
        with tangle.campaign:
            for _ in range(30):
                tangle.play(dice)
            for _ in range(14):
                tangle.correct(dice)
            tangle.check()
            assert tangle.campaign.verify()["misrecorded"] == []
    if seeds != range(3):  # others may well miss a rare kind
        return
    for kind in ("insert", "void", "ship capture", "prize divide", "character die", "reveal"):
        assert accepted[kind], f"no {kind} was ever accepted, so the law was not tried on it"
