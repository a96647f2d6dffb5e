"""A rule's value, spelt as it is typed."""

import tomllib

import pytest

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
