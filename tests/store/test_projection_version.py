"""A change to what a log means remakes the tables of existing files, and no other change does."""

from functools import cache

import pytest

from tests.helpers import sql
from tests.store.projection_code import COMMAND, checksums, read_source
from tracker.models import Ship
from tracker.store import shape

unedited = cache(checksums)


def recorded():
    return shape.CHECKSUMS.read_text(encoding="utf-8").splitlines()[1:]


def changed_modules(before, after):
    return sorted({line.split()[0] for line in set(before) ^ set(after)})


def test_the_version_has_kept_up_with_the_code():
    changed = changed_modules(recorded(), unedited())
    assert not changed, (
        f"Code that fills the tables has changed, in {', '.join(changed)}. So that existing "
        f"campaigns get it, run `{COMMAND}` and commit {shape.CHECKSUMS.name}."
    )


def noticed(*edits):
    """The modules whose checksums change under edits, each a module, an old text and a new."""

    def read(module):
        source = read_source(module)
        for _, old, new in (edit for edit in edits if edit[0] == module):
            assert old in source
            source = source.replace(old, new)
        return source

    return changed_modules(unedited(), checksums(read))


def test_an_evolve_counts_and_so_does_whatever_it_reaches():
    edits = [
        ("tracker.engine.names", '"".join(words(name))', '" ".join(words(name))'),  # by its module
        ("tracker.game.money.ledger", "record.purse + change", "record.purse"),  # a helper
        ("tracker.game.prizes.records", "self.proceeds > 0", "self.proceeds > 1"),  # a column
        ("tracker.game.ships.events", "sunk=True, masts=0", "sunk=True"),  # an evolve
        ("tracker.store.checkpoints", '"sizes"', '"counts"'),  # a constant
    ]
    assert noticed(*edits) == [module for module, _, _ in edits]


def test_docstrings_comments_sentences_and_rules_do_not():
    assert not noticed(
        ("tracker.game.money.ledger", "Move money between purses.", "Pay."),
        ("tracker.game.money.ledger", "    when = now(state)", "    # Now.\n    when = now(state)"),
        ("tracker.game.ships.events", "} sinks.", "} founders."),
        ("tracker.game.ships.commands.losses", "if ship is captor:", "if ship == captor:"),
    )


def test_a_tables_columns_count_and_its_description_does_not(monkeypatch):
    before = unedited()
    monkeypatch.setattr(Ship, "__doc__", "A vessel.")
    assert checksums() == before
    monkeypatch.setattr(Ship.__table__.columns["masts"], "nullable", True)
    assert changed_modules(before, checksums()) == ["tracker.models"]


@pytest.fixture
def other_checksums(monkeypatch, tmp_path):
    def change():
        monkeypatch.setattr(shape, "CHECKSUMS", tmp_path / "checksums.txt")
        shape.CHECKSUMS.write_text("tracker.game.ships.events 00000000")
        shape.version.cache_clear()

    yield change
    shape.version.cache_clear()


def test_other_checksums_remake_the_tables(company, other_checksums):
    sql(company.path, "UPDATE ships SET hands = 99")  # as a faulty evolve would have left them
    assert company.ship("Rover")["hands"] == 99
    other_checksums()
    assert company.ship("Rover")["hands"] == 12
    assert company.json("verify")["ok"]
