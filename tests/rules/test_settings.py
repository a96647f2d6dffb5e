"""A rule's value, spelt as it is typed."""

import subprocess
import sys
import tomllib

import pytest

from tests.helpers import TRACKER
from tracker import Campaign
from tracker.rules.rulebook import setting


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (True, "true"),
        (
            [{"name": 'Bo\'s "cut"', "wounds": True}],
            r"""[{ name = "Bo's \"cut\"", wounds = true }]""",
        ),
        (
            {"état-major": {"ranks": ["captain", "admiral"]}, "the-rest": {"part": "1/2"}},
            '{ "état-major" = { ranks = ["captain", "admiral"] }, the-rest = { part = "1/2" } }',
        ),
    ],
)
def test_it_is_one_line_of_toml_that_reads_back(value, text):
    assert setting(value) == text
    assert tomllib.loads(f"value = {text}") == {"value": value}


def test_an_undo_does_not_load_tomlkit_even_under_articles_with_classes(empty):
    with Campaign.create(empty.path, "Navy", articles="eighths") as campaign:
        campaign.record("session start")
    words = [sys.executable, "-X", "importtime", *TRACKER[1:], "--campaign", empty.path, "undo"]
    loaded = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert "tracker.rules.rulebook" in loaded
    assert "tomlkit" not in loaded
