"""All commands and all corrections, mixed at random, against the laws of the log."""

import json
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.helpers import books, sql
from tests.moves import any_move
from tracker import Campaign, Refusal
from tracker.chronicle import chronicle_html
from tracker.domain.referee import Referee
from tracker.history.state import State
from tracker.store import projections
from tracker.store.file import CampaignFile
from tracker.store.shelves import encode

CONSENT = {"recompute": True, "cascade": True}
seeds = st.integers(0, 2**32).map(Random)
accepted = Counter()


def story(path):
    file = CampaignFile.open(path, lambda *_: None)
    with file.reading() as current:
        steps = list(current.log.story())
    file.db.close()
    return steps


def rolls(path):
    return {step.place: json.loads(step.command).get("rolls", {}) for step in story(path)}


def from_outside(event):
    """What an event brings into the purses and chests as a whole."""
    kind = event["type"]
    if kind in ("money_paid", "ransom_paid"):
        return event["amount"] * (bool(event["to"]) - bool(event["source"]))
    if kind == "prize_divided":
        terms = event["terms"]
        nameless = sum(terms[g]["count"] * terms[g]["amount"] for g in ("pieces", "hands"))
        gone = terms["charges"] + sum(cut["amount"] for cut in terms["cuts"]) + nameless
        return terms["gross"] * (not event.get("source")) - gone
    return {"bonus_awarded": 1, "award_revoked": -1}.get(kind, 0) * event.get("amount", 0)


class Voyage(RuleBasedStateMachine):
    start = None  # the file that each run copies

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(shutil.copy(self.start, self.folder.name))
        self.campaign = Campaign.open(self.path)
        self.before = []  # the books before each entry on the undo stack
        self.after = []  # and after each one on the redo chain

    def attempt(self, name, write):
        held, log = books(self.path), sql(self.path, "SELECT * FROM entries")
        try:
            write()
        except Refusal:
            assert (books(self.path), sql(self.path, "SELECT * FROM entries")) == (held, log)
            return
        assert sql(self.path, "SELECT * FROM entries")[:-1] == log
        accepted[name] += 1
        self.before.append(held)
        self.after.clear()

    @rule(dice=seeds)
    def play(self, dice):
        for _ in range(12):
            command, args = any_move(dice, self.campaign)
            args["seed"] = dice.getrandbits(32)
            self.attempt(command, lambda: self.campaign.record(command, **args))  # noqa: B023

    def edit(self, dice):
        entries = self.campaign.ask("log", all=True)[1:]
        verb = dice.choice(["void", "restore", "amend", "insert"])
        fitting = [e for e in entries if e["in_force"] != (verb == "restore")] or entries
        corrections = [e for e in fitting if e["kind"] == "correction"]
        entry = dice.choice(corrections if corrections and dice.random() < 0.3 else fitting[-30:])
        if verb in ("void", "restore"):
            return verb, entry["entry"]
        earlier = [e["entry"] for e in entries[: entries.index(entry)] if e["kind"] == "game"]
        plain = [n for n in earlier if self.campaign.ask("show", entry=n)["kind"] == "game"]
        command, args = any_move(dice, self.campaign, at=plain[-1] if plain else 1)
        if command in ("action injury", "action event"):
            args["dice"] = [dice.randint(1, 6), dice.randint(1, 6)]
        return verb, entry["entry"], command, {**args, "seed": dice.getrandbits(32)}

    @rule(dice=seeds, count=st.sampled_from([1, 1, 1, 2, 3]))
    def correct(self, dice, count):
        edits, thrown = [self.edit(dice) for _ in range(count)], rolls(self.path)
        name = edits[0][0] if count == 1 else "correct"
        self.attempt(name, lambda: self.campaign.correct(edits, "a slip", **CONSENT))
        if not any(
            edit[0] in ("void", "restore") for edit in edits
        ):  # these can bring old dice back
            for place, now in rolls(self.path).items():
                for purpose, roll in now.items() if place in thrown else ():
                    assert roll.get("typed", True) or roll == thrown[place][purpose]

    @rule(dice=seeds)
    def take_back_a_session(self, dice):
        number = dice.choice([s["number"] for s in self.campaign.ask("session list")] or [1])
        self.attempt("session undo", lambda: self.campaign.undo_session(number, **CONSENT))

    @rule(loss=st.sampled_from(["mast", "Oar", "Kidd"]))
    def choose_again(self, loss):
        self.attempt("board lose", lambda: self.campaign.choose_loss(loss, **CONSENT))

    @rule(count=st.integers(1, 3))
    def undo_restores_the_state_before(self, count):
        if count <= len(self.before):
            passed = [*self.before[-count:], books(self.path)]
            del self.before[-count:]
            self.campaign.undo(count)
            assert books(self.path) == passed[0]
            self.after += passed[:0:-1]
            accepted["undo"] += 1

    @rule()
    def redo_restores_the_state_after(self):
        if self.after:
            self.before.append(books(self.path))
            self.campaign.redo()
            assert books(self.path) == self.after.pop()
            accepted["redo"] += 1

    @invariant()
    def the_projections_equal_a_rebuild(self):
        assert self.campaign.verify()["problems"] == []

    @invariant()
    def the_books_equal_the_stored_commands_run_in_story_order(self):
        state = State()
        for step in story(self.path):
            if not step.removed:
                state.update(Referee().decide(step.command, state, step.place).written)
        assert books(self.path) == {id: encode(r).decode() for id, r in state.items() if r}

    @invariant()
    def money_in_equals_money_out(self):
        ask = self.campaign.ask
        held = sum(s["chest"] for s in ask("ship list")) + sum(
            c["purse"] for c in ask("character list")
        )
        events = [event for entry in ask("log") for event in entry["events"]]
        assert held == sum(map(from_outside, events))
        paid = [
            x["award"] for e in events if e["type"] == "share_paid" for x in e.get("extras", ())
        ]
        assert len(paid) == len(set(paid))

    def teardown(self):
        held = books(self.path)
        self.campaign.rebuild()
        assert books(self.path) == held
        for entry in self.campaign.ask("log", all=True):
            assert self.campaign.ask("show", entry=entry["entry"])["lines"]
            if entry["kind"] == "game":
                assert entry["entry"] in self.campaign.ask("why", entry=entry["entry"])["entries"]
        assert "<h1>" in chronicle_html(self.campaign)
        self.campaign.close()
        self.folder.cleanup()


def test_every_law_holds_under_any_mix_of_commands_and_corrections(company, monkeypatch):
    company.play("crew add Rover Oar\ncrew add Galleon Oar\nsession start")
    # With a short reach, both ways of stepping back are used: before-images and a rebuild.
    monkeypatch.setattr(projections, "REACH", 15)
    company("rebuild")
    Voyage.start = company.path
    run_state_machine_as_test(Voyage, settings=settings(max_examples=30, stateful_step_count=40))
    for kind in ("void", "restore", "amend", "insert", "correct", "session undo", "undo", "redo"):
        assert accepted[kind], f"no {kind} was ever accepted, so the laws were not tried on it"
