"""A correction that takes the short cut leaves what the long way leaves, and says the same."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from tests.helpers import remembering
from tests.moves import any_move
from tests.seeds import on_seeds
from tracker import Campaign, Refusal
from tracker.game.catalogue import COMMANDS
from tracker.history import suspects
from tracker.store import log, shortcut

CONSENT = {"recompute": True, "cascade": True}
WORDS = ("text", "reason", "title", "cause")
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"


def noon():
    return datetime(2025, 3, 1, 12, tzinfo=UTC)


def everything(path):
    """The log, the tables with the numbers of their rows, and the checkpoints."""
    with closing(sqlite3.connect(path)) as db:
        names = [name for (name,) in db.execute(TABLES)]
        found = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names}
    # A name that is given up and taken again has no fixed place.
    return found | {"names": sorted(row[1:] for row in found["names"])}


class Twins:
    """Two copies of a campaign, of which only one may take the short cut or pass an entry over."""

    def __init__(self, start, monkeypatch):
        self.paths = [Path(shutil.copy(start, f"{name}.db")) for name in ("short", "long")]
        self.monkeypatch = monkeypatch

    def _answer(self, path, method, args, keywords):
        with Campaign.open(path, clock=noon) as campaign:
            try:
                return getattr(campaign, method)(*args, **keywords)
            except Refusal as refusal:
                return str(refusal)

    def do(self, method, *args, **keywords):
        """The patch that was written, if it went by the short cut."""
        patches, write = [], shortcut.write
        with self.monkeypatch.context() as patched:
            patched.setattr(shortcut, "write", lambda *a: patches.append(a[1]) or write(*a))
            self.answer = self._answer(self.paths[0], method, args, keywords)
            patched.setattr(shortcut, "LOOK_AHEAD", ())
            patched.setattr(suspects, "PATIENCE", 0)  # so it passes no entry over
            patched.setattr(log, "_MOST_STRETCHES", 0)  # so it plans with every correction
            assert self.answer == self._answer(self.paths[1], method, args, keywords)
        assert everything(self.paths[0]) == everything(self.paths[1])
        return patches[0] if patches else None

    def correct(self, *edits):
        return self.do("correct", edits, "a slip", **CONSENT)

    def verify(self):
        with Campaign.open(self.paths[0]) as campaign:
            assert campaign.verify()["problems"] == []


@pytest.fixture
def nights(company, small, monkeypatch):
    company("rebuild")
    with Campaign.open(company.path) as campaign:
        record = campaign.record

        def notes(count):
            for _ in range(count):
                record("note", text="Calm.")

        record("session start", title="First")  # 7
        record("note", text="A sail.")
        record("note", text="A traitor.", secret=True)
        record("award share", character="Anne", reason="valour")  # 10
        record("debt add", debtor="Anne", creditor="Kidd", amount=9, reason="cards")
        record("purse pay", amount=500, to="Anne", reason="found")
        record("action start", ship="Rover", party=["Anne"], outcome="victory")
        record("action injury", character="Anne", dice=[6, 3], location_die=3)  # 14
        record("action end", reason="dusk")
        record("character maim", character="Gunn", part="eye", cause="a splinter")
        record("character wound", character="Gunn", points=2, cause="a fall")  # 17
        notes(6)
        record("rest", days=60)
        notes(25)
        record("reveal", entry=9)
        record("prize divide", ship="Rover", amount=90_000)
        record("session end")
        record("ship ram", ship="Rover", target="Galleon")
        record("board start", attacker="Rover", defender="Galleon")
    return Twins(company.path, monkeypatch)


def amend(entry, command, **args):
    return "amend", entry, command, args


# Each with the kinds of record that it changes.
PASSING = [
    (amend(7, "session start", title="Landfall"), {"session"}),
    (amend(8, "note", text="Two sails."), set()),
    (amend(9, "note", text="A spy.", secret=True), set()),
    (amend(10, "award share", character="Anne", reason="luck"), {"award"}),
    (amend(11, "debt add", debtor="Anne", creditor="Kidd", amount=9, reason="dice"), {"debt"}),
    (amend(12, "purse pay", amount=500, to="Anne", reason="won"), {"line"}),
    (amend(14, "action injury", character="Anne", dice=[6, 4], location_die=9), {"part", "wound"}),
    (amend(16, "character maim", character="Gunn", part="eye", cause="a cork"), {"maiming"}),
    (amend(17, "character wound", character="Gunn", points=3, cause="a fall"), {"wound"}),
    (("void", 8), set()),
    (("insert", 8, "note", {"text": "Fog."}), set()),
]
LASTING = [
    amend(12, "purse pay", amount=501, to="Anne", reason="found"),
    amend(9, "note", text="A traitor."),  # it is revealed later
    amend(16, "character maim", character="Gunn", part="left-leg"),
    ("void", 17),  # his career counts it, and later wounds would move up a row
]


def test_words_and_healed_wounds_go_by_the_short_cut_and_so_do_their_undo_and_redo(nights):
    for edit, kinds in PASSING:
        patch = nights.correct(edit)
        assert patch, (edit, nights.answer)
        assert {id.partition(":")[0] for id in patch.records} == kinds
        assert nights.do("undo") and nights.do("redo")
    nights.verify()


def test_a_correction_is_voided_and_restored_by_the_short_cut(nights):
    nights.correct(PASSING[3][0])
    number = nights.answer["entry"]
    assert nights.correct(("void", number)) and nights.correct(("restore", number))
    nights.verify()


def test_an_entry_that_only_a_newer_release_refuses_stays_either_way(nights, monkeypatch):
    def refuse(self, ctx):
        raise Refusal(f"Session {ctx.state['session:1'].number} may never end.")

    monkeypatch.setattr(COMMANDS["session end"], "decide", refuse)
    assert nights.correct(PASSING[0][0])
    assert nights.answer["dropped"] == []


def test_whatever_lasts_goes_the_long_way(nights):
    for edit in LASTING:
        assert not nights.correct(edit)
        assert nights.answer["entry"], edit
        assert not nights.do("undo")


def test_the_short_cut_reads_only_the_stretches_that_it_changes(nights, monkeypatch):
    read, sound = set(), log.Log._sound

    def noting(self, first, last):
        read.update(range(first, last + 1))
        return sound(self, first, last)

    monkeypatch.setattr(log.Log, "_sound", noting)
    monkeypatch.setattr(log.Log, "check", lambda *_: None)  # of the log's end, before any write
    with Campaign.open(nights.paths[0]) as campaign:
        campaign.correct([PASSING[3][0]], dry_run=True)
        campaign.correct([PASSING[3][0]], "a slip")
        campaign.undo()
    assert {10, 51} <= read  # the award, and the division that paid it
    assert not read.intersection(range(15, 50))


def retyped(dice, command, args):
    """With other words or other dice, if it has any."""
    words = {key: f"take {dice.randrange(99)}" for key in WORDS if key in args}
    if command in ("action injury", "action event"):
        return {**args, "dice": [dice.randint(1, 6), dice.randint(1, 6)]}
    return {**args, **words} if words and command != "table add" else None


def play(campaign, dice, moves):
    """What was typed, by entry."""
    typed = {}
    for _ in range(moves):
        command, args = any_move(dice, remembering(campaign), Path())
        try:
            entry = campaign.record(command, **args, seed=dice.getrandbits(32))["entry"]
        except Refusal:
            continue
        typed[entry] = command, args
    return typed


@on_seeds(1)
def test_the_short_cut_equals_the_long_way_in_a_random_campaign(company, small, monkeypatch, seeds):
    company.play("crew add Rover Oar\ncrew add Galleon Oar\nsession start")
    company("rebuild")
    taken = Counter()
    for dice in map(Random, seeds):
        with Campaign.open(shutil.copy(company.path, "played.db")) as campaign:
            typed = play(campaign, dice, 120)
            # Within reach of the end, the long way lists changes in the order they were written.
            early = [entry for entry in typed if entry < max(typed) * 0.7]
        worded = [entry for entry in early if retyped(dice, *typed[entry])]
        twins, corrections = Twins("played.db", monkeypatch), []
        for _ in range(16):
            entry = dice.choice(worded)
            again = "amend", entry, typed[entry][0], retyped(dice, *typed[entry])
            other = dice.choice(
                [
                    (dice.choice(["void", "restore"]), dice.choice(corrections or early)),
                    ("void", dice.choice(early)),
                    ("insert", dice.choice(early), *typed[dice.choice(worded)]),
                ]
            )
            edits = dice.choice([[again], [again], [again], [other], [again, other]])
            patch = twins.correct(*edits)
            taken.update(corrections=bool(patch), records=len(patch.records) if patch else 0)
            if isinstance(twins.answer, dict):
                corrections.append(twins.answer["entry"])
                for step in ("undo", "redo")[: dice.choice([0, 0, 1, 2])]:
                    taken[step] += bool(twins.do(step))
        twins.verify()
    print(dict(taken))
    if seeds == range(1):  # others may well miss one
        assert all(taken[each] for each in ("corrections", "records", "undo", "redo"))
