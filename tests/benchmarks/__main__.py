"""Measure every speed target side by side: python -m tests.benchmarks"""

import argparse
import compileall
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import tracker
from tests.benchmarks import outside

EVERYDAY = ("board roll", "undo", "character show anne", "status", "log")


def apart(name, *args):
    """Run in a fresh process, so that no measurement inherits another's caches or memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(outside.call, *name.split("."), args).result()


def ratio(these, those):
    """Taken round by round, since a machine's speed drifts more than the margins allow."""
    return median(this / that for this, that in zip(these, those, strict=True))


def ms(times):
    return f"{median(times) * 1000:,.0f} ms"


def rate(times):
    return f"{1 / median(times):,.0f} events/s"


def report(what, measured, value=None, most=None, least=None, unit="x"):
    result = "" if value is None else f"{value:,.{0 if value > 30 else 2}f}{unit}"
    target = f"at most {most}{unit}" if most else f"at least {least}{unit}" if least else ""
    missed = (most and value > most) or (least and value < least)
    print(f"| {what} | {measured} | {result} | {target}{', MISSED' * bool(missed)} |", flush=True)


def processes(files, rounds):
    light = ("--help", "odds board 10 8")
    commands = {line: outside.tracker(files["small"], line) for line in light}
    commands["import"] = outside.BASELINE
    commands |= {
        (line, size): outside.tracker(files[size], line) for line in EVERYDAY for size in files
    }
    times, memory = outside.in_turn(rounds, commands)
    report("The import", ms(times["import"]))
    for line in EVERYDAY:
        small, large = times[line, "small"], times[line, "large"]
        report(f"`{line}`, small, over the import", ms(small), ratio(small, times["import"]), 1.1)
        report(f"`{line}`, large over small", ms(large), ratio(large, small), 1.1)
    greatest = max(memory[line, size] for line in EVERYDAY for size in files)
    report("Their greatest memory", "", greatest, 120, unit=" MB")
    for line in light:
        report(
            f"`{line}`, over the import", ms(times[line]), ratio(times[line], times["import"]), 0.5
        )
    times = outside.in_play(files["small"], rounds)
    for name in ("write", "undo"):
        over = ratio(times[name], times["import"])
        report(f"{name.capitalize()} in `play`, over the import", ms(times[name]), over, 0.05)


def bulk(files, rounds):
    times = apart("inside.throughput", files, rounds)
    for size in files:
        peer = times["eventsourcing", size]
        report(f"`eventsourcing`, {size}", rate(peer))
        for name, least in (("replay", 5), ("rebuild", 2)):
            ours = times[name, size]
            what = f"{name.capitalize()}, {size}, over `eventsourcing`"
            report(what, rate(ours), ratio(peer, ours), least=least)
    growth = ratio(times["rebuild", "large"], times["rebuild", "small"])
    report("Rebuild's time for an event, large over small", "", growth)
    seconds, memory = outside.run(outside.tracker(files["large"], "rebuild"))
    report("`rebuild`, large, as a process", f"{seconds:.1f} s", memory, 500, unit=" MB")
    times = apart("inside.amendment", files["small"], rounds * 2)
    over = ratio(times["amend"], times["rebuild"])
    report("Amending the first session, small, over `rebuild`", ms(times["amend"]), over, 5)
    times = apart("inside.round_odds")
    faster = ratio(times["icepool"], times["ours"])
    report("Round odds to 10 v 10, over icepool", ms(times["ours"]), faster, least=50)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--rounds", type=int, default=31)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the campaigns between runs")
    options = parser.parse_args()
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as scratch:
        files = {}
        for size, events in zip(("small", "large"), options.events, strict=True):
            played = (options.keep or Path(scratch)) / f"played-{events}.db"
            if not played.exists():
                apart("voyage.play", played, events)
            files[size] = Path(shutil.copy(played, Path(scratch) / f"{size}.db"))
        print("| What | Measured | Result | Target |\n|---|---|---|---|")
        processes(files, options.rounds)
        bulk(files, max(1, options.rounds // 6))


if __name__ == "__main__":
    main()
