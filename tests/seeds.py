"""The seeds of the random campaigns that the laws play. They start at 0 unless others are chosen.

TRACKER_LAWS_SEED is the first, and TRACKER_LAWS_EXAMPLES is how many. .ci/long sets both.
"""

import os

import pytest

_FIRST = int(os.environ.get("TRACKER_LAWS_SEED", 0))
_COUNT = int(os.environ.get("TRACKER_LAWS_EXAMPLES", 0))


def on_seeds(usual, one_in=1):
    """Run a test for each range of `usual` seeds. In a long run, a slow one plays only `one_in`."""
    seeds = range(_FIRST, _FIRST + (max(_COUNT // one_in, 1) if _COUNT else usual))
    ranges = [seeds[start : start + usual] for start in range(0, len(seeds), usual)]
    return pytest.mark.parametrize("seeds", ranges, ids=lambda each: f"{each[0]}-{each[-1]}")
