"""No rule reads a field that a record calls history. The short cut for corrections rests on that.

Every frozen campaign and some random ones are decided again with those fields blotted out.
"""

from random import Random

import pytest
from msgspec.structs import asdict, replace

from tests.helpers import remembering
from tests.laws.test_laws import story
from tests.moves import any_move
from tests.seeds import on_seeds
from tracker import Campaign, Refusal
from tracker.engine.records import Record
from tracker.game.catalogue import COMMANDS, read_command, runner
from tracker.game.money.records import Award
from tracker.game.people.records import Wound
from tracker.history.state import Overlay, State


class Blot:
    """Stands in a field, and lets nothing be learnt from it."""

    def _read(self, *_):
        raise AssertionError("a rule read a field that is declared to be only history")

    __getattr__ = __bool__ = __eq__ = __hash__ = __repr__ = __format__ = __iter__ = _read


def blotted(record, state, blot):
    fields = record.history_fields(state) if isinstance(record, Record) else ()
    return replace(record, **dict.fromkeys(fields, blot)) if fields else record


class Blind(State):
    def __init__(self, sighted, blot):
        self.sighted, self.blot = sighted, blot

    def __missing__(self, id):
        return blotted(self.sighted[id], self.sighted, self.blot)

    def select(self, kind, last=0, **fields):
        alike = State({each.id: self[each.id] for each in self.sighted.select(kind)})
        return alike.select(kind, last, **fields)


def decided(step, state):
    try:
        return runner().decide(step.command, state, step.place).events
    except Refusal as refusal:
        return str(refusal)


def evolved(step, state):
    written, game = Overlay(state), runner()
    game.evolve(written, step.place, game.events(step.events))
    return written


def check_blind(steps):
    state = State()
    for step in (step for step in steps if not step.removed):
        events, written = decided(step, state), evolved(step, state)
        for blot in (Blot(), None):  # nothing can notice `is None`, but its outcome would differ
            assert decided(step, Blind(state, blot)) == events
            blindly = evolved(step, Blind(state, blot))
            assert list(blindly) == list(written)
            for id, record in written.items():
                # So history is never copied to a field that is read, nor read again itself.
                was = state[id]
                if isinstance(was, Record) and (fields := was.history_fields(state)):
                    assert set(fields) <= set(record.history_fields(written))
                    kept = {name: asdict(record)[name] for name in fields}
                    assert replace(blindly[id], **kept) == record
                else:
                    assert blindly[id] == record
        state.update(written)


def test_no_command_of_the_frozen_campaigns_reads_history(frozen, company):
    company.play(
        "character capture Anne --by Galleon\nprisoner free Anne --how escaped"
    )  # none has it
    stories = [*frozen, story(company.path)]
    for steps in stories:
        check_blind(steps)
    tried = {type(read_command(s.command)) for steps in stories for s in steps if not s.removed}
    assert tried == set(COMMANDS.values())


@on_seeds(1)
def test_no_command_of_a_random_campaign_reads_history(company, seeds):
    company.play("crew add Rover Oar\nsession start")
    for dice in map(Random, seeds):
        with Campaign.open(company.path) as campaign:
            for _ in range(80):
                command, args = any_move(dice, remembering(campaign), company.path.parent)
                try:
                    campaign.record(command, **args, seed=dice.getrandbits(32))
                except Refusal:
                    continue
        check_blind(story(company.path))


@pytest.mark.parametrize(("kind", "field"), [(Wound, "damage"), (Award, "shares")])
def test_a_false_declaration_is_caught(frozen, monkeypatch, kind, field):
    monkeypatch.setattr(kind, "only_history", (field,))
    with pytest.raises((AssertionError, TypeError)):
        for steps in frozen:
            check_blind(steps)
