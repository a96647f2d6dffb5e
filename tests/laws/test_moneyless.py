"""While two stories differ only in money, a moneyless entry is passed over. That changes nothing.

Every frozen campaign and some random ones are decided again with all their money blotted out.
"""

import shutil
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.laws.test_laws import story
from tests.laws.test_only_history import Blot, decided, evolved
from tests.laws.test_short_cut import Twins, amend, play
from tests.seeds import on_seeds
from tracker import Campaign
from tracker.engine.moneyless import all_moneyless, without_money_rules
from tracker.engine.records import RECORDS, RULES, Record
from tracker.engine.runner import Runner
from tracker.game.catalogue import EVENTS, read_command, read_events
from tracker.game.people.records import Person
from tracker.history.state import State


def unread(record, state):
    is_record = isinstance(record, Record)
    return {*record.money_fields(), *record.history_fields(state)} if is_record else set()


class Penniless(State):
    def __init__(self, sighted, blot):
        self.sighted, self.blot = sighted, blot
        self[RULES] = without_money_rules(sighted[RULES])

    def __missing__(self, id):
        assert not getattr(RECORDS.get(id.partition(":")[0]), "all_money", False), id
        record = self.sighted[id]
        return record and replace(record, **dict.fromkeys(unread(record, self.sighted), self.blot))

    def select(self, kind, last=0, **fields):
        assert not kind.all_money
        alike = State({each.id: self[each.id] for each in self.sighted.select(kind)})
        return alike.select(kind, last, **fields)


def check_penniless(steps):
    """Returns the kinds of event that it tried."""
    state, tried = State(), set()
    for step in (step for step in steps if not step.removed):
        events, written = read_events(step.events), evolved(step, state)
        if all_moneyless(events, state):
            tried.update(map(type, events))
            for blot in (Blot(), None):
                assert decided(step, Penniless(state, blot)) == decided(step, state)
                blindly = evolved(step, Penniless(state, blot))
                assert list(blindly) == list(written)
                for id, record in written.items():
                    # Each story keeps its own, so they are left alone and are never read later.
                    fields = unread(state[id], state)
                    assert all(getattr(blindly[id], name) is blot for name in fields)
                    assert fields <= unread(record, written)
                    kept = {name: getattr(record, name) for name in fields}
                    assert replace(blindly[id], **kept) == record
        state.update(written)
    return tried


def test_no_moneyless_entry_of_the_frozen_campaigns_reads_money(frozen, company):
    company.play("""
        action start Rover --party Anne --outcome draw
        action injury Anne --dice 1,1
        action event Anne --dice 6,6
        action resolve Anne lost
    """)  # none has a result that is only that
    tried = set().union(*map(check_penniless, [*frozen, story(company.path)]))
    assert tried >= {kind for kind in EVENTS.values() if kind.moneyless}


@on_seeds(1)
def test_no_moneyless_entry_of_a_random_campaign_reads_money(company, seeds):
    company.play("crew add Rover Oar\nsession start")
    for dice in map(Random, seeds):
        with Campaign.open(shutil.copy(company.path, "played.db")) as campaign:
            play(campaign, dice, 150)
        assert check_penniless(story("played.db"))


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (EVENTS["money_paid.v1"], "moneyless", True),
        (EVENTS["ship_captured.v1"], "moneyless", True),  # her chest may be empty
        (Person, "money", ("damage",)),
        (RECORDS["wound"], "all_money", True),
    ],
)
def test_a_false_declaration_is_caught(frozen, monkeypatch, kind, name, value):
    monkeypatch.setattr(kind, name, value)
    with pytest.raises((AssertionError, TypeError)):
        for steps in frozen:
            check_penniless(steps)


@pytest.fixture
def decisions(monkeypatch):
    """How often each command is decided from the log."""
    counts, decide = Counter(), Runner.decide

    def counting(self, command, state, place):
        counts[read_command(command).__struct_config__.tag] += 1
        return decide(self, command, state, place)

    monkeypatch.setattr(Runner, "decide", counting)
    return counts


@pytest.mark.parametrize("far", [False, True])
def test_a_change_of_articles_decides_the_divisions_and_no_fight(company, request, decisions, far):
    if far:
        request.getfixturevalue("small")
    company.play("""
        rebuild
        note Calm
        ship ram Rover Galleon
        character wound Anne 2
        rest 30
        prize divide Rover 1000
        ship shoot Rover Galleon --hits 0
        prize divide Rover 1000
    """)
    decisions.clear()
    company("amend 7 --reason x --recompute -- rules set articles.shares.captain=0")
    assert set(decisions) == {"prize divide"}
    assert company.character("Kidd")["purse"] == 0
    assert company.json("verify")["problems"] == []


def test_a_purse_that_was_empty_still_passes_to_the_heir(company):
    company.play("""
        character edit Anne --heir Gunn
        note Calm
        character die Anne
    """)
    company("amend 8 --reason x --recompute -- purse pay 70 --to Anne --reason found")
    assert [company.character(name)["purse"] for name in ("Anne", "Gunn")] == [0, 70 * 240]


def test_fights_are_passed_over_again_once_a_wound_has_healed(company, decisions):
    company.play("""
        character wound Anne 1
        ship ram Rover Galleon
        rest 30
        ship shoot Rover Galleon --hits 0
    """)
    decisions.clear()
    company("amend 7 --reason x --recompute -- character wound Anne 2")
    assert set(decisions) == {"ship ram", "rest"}


@on_seeds(1)
def test_passing_over_equals_deciding_in_a_random_campaign(company, small, monkeypatch, seeds):
    company.play("crew add Rover Oar\ncrew add Galleon Oar\nsession start")
    company("rebuild")
    for dice in map(Random, seeds):
        with Campaign.open(shutil.copy(company.path, "played.db")) as campaign:
            typed = play(campaign, dice, 120)
        early = [entry for entry in typed if entry < max(typed) * 0.7]
        sums = [entry for entry in early if "amount" in typed[entry][1]]
        twins = Twins("played.db", monkeypatch)
        for _ in range(8):
            entry, before = dice.choice(sums or early), dice.choice(early)
            (command, args), amount = typed[entry], dice.randrange(1, 900)
            who = dice.choice(["Anne", "Kidd", "Gunn", "Rover", "Galleon"])
            share = f"articles.shares.captain={dice.randrange(9)}"
            edits = [
                amend(entry, command, **{**args, "amount": amount}),
                ("void", entry),
                ("insert", before, "purse pay", {"amount": amount, "to": who, "reason": "found"}),
                ("insert", before, "rules set", {"values": [share]}),
            ]
            twins.correct(dice.choice(edits))
        twins.verify()
