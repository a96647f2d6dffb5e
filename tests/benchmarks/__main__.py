"""Measure every speed target side by side: python -m tests.benchmarks"""

import argparse
import compileall
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import tracker
from tests.benchmarks import first_night, parts
from tests.benchmarks.outside import apart

PARTS = {
    "everyday": parts.everyday,
    "counters": parts.counters,
    "secrets": parts.secrets,
    "past": parts.past,
    "checking": parts.checking,
    "bulk": parts.bulk,
    "corrections": parts.corrections,
    "memory": parts.memory,
    "growth": parts.growth,
}


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="add the large campaign's rows")
    parser.add_argument("--events", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--rounds", type=int, default=7, help="for commands; long work gets fewer")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the campaigns between runs")
    parser.add_argument("--release", type=Path, help="the `tracker` program of release 85d6b2b")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    return parser.parse_args()


def campaign(folder, events, copy):
    """A fresh copy of the played campaign, with its tables as this code writes them."""
    played = folder / f"played-{events}.db"
    if not played.exists():
        folder.mkdir(parents=True, exist_ok=True)
        apart("voyage.play", played, events)
    apart("voyage.bring_up_to_date", played)
    return Path(shutil.copy(played, copy))


def timed(name, work):
    start = time.perf_counter()
    result = work()
    print(f"({name}: {time.perf_counter() - start:.0f} s)", file=sys.stderr)
    return result


def main():
    options = read_options()
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)  # as installing does
    sizes = dict(zip(("small", "large"), options.events, strict=True))
    if not options.large:
        del sizes["large"]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)

        def fresh_files():
            """For each part, since some leave corrections behind that would slow the next."""
            return {
                size: campaign(options.keep or scratch, events, scratch / f"{size}.db")
                for size, events in sizes.items()
            }

        chosen = {part: PARTS[part] for part in options.only}
        if options.release and "corrections" in chosen:
            release = options.release.absolute()
            play = partial(first_night.played_by, release, options.keep or scratch, sizes["small"])
            theirs = timed("the release's campaign", play)
            chosen["corrections"] = partial(parts.corrections, release=release, its_campaign=theirs)
        print("| What | Measured | Result | Target |\n|---|---|---|---|")
        for part, measure in chosen.items():
            timed(part, partial(measure, fresh_files(), options.rounds))


if __name__ == "__main__":
    main()
