"""Random campaigns that release 31dd1d3 played give the same answers, and the same bytes, here."""

from pathlib import Path

import pytest

from tests.helpers import FIXTURES
from tests.release.compare import Comparison, differing
from tracker import shell

RECORDINGS = sorted((FIXTURES / "release-31dd1d3").glob("*.json.xz"))


@pytest.fixture(params=RECORDINGS, ids=lambda path: Path(path.stem).stem)
def comparison(request, empty, monkeypatch):
    monkeypatch.setattr(shell, "WINDOWS", False)  # the recorded hints are quoted for bash
    return Comparison(request.param)


def test_every_call_has_the_same_outcome_and_stores_the_same_bytes(comparison):
    comparison.make_every_call()
    assert not comparison.faults, "\n".join(map(str, comparison.faults))
    assert comparison.counts.total() > 400


def test_the_released_file_opens_with_the_same_fingerprint_and_answers(comparison):
    comparison.open_the_released_file()
    assert not comparison.faults, "\n".join(map(str, comparison.faults))
    assert comparison.counts["queries"] > 30


def test_only_an_added_key_is_no_difference():
    assert RECORDINGS
    assert not list(differing({"a": [1]}, {"a": [1], "b": 2}))
    for changed in ({}, {"a": []}, {"a": [2]}, {"a": [True]}, {"a": [1, 1]}):
        assert list(differing({"a": [1]}, changed))
