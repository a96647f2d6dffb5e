"""The limit on what waits on one person, made small."""

import pytest

from tracker.game.people.commands import wounds


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("character wound Anne 1", "limit of 2 open wounds"),
        ("award share Anne --reason valour", "limit of 2 awards"),
    ],
)
def test_the_limit_holds_for_new_entries_only(company, monkeypatch, line, cause):
    monkeypatch.setattr(wounds, "MAX_WAITING", 3)
    for _ in range(3):
        company(line)
    monkeypatch.setattr(wounds, "MAX_WAITING", 2)
    company.refuses(line, cause)
    company("purse pay 5 --to Anne --reason wages")
    company("insert 6 --reason forgotten -- note 'All is well.'")
    assert company.json("verify")["ok"]
