"""Measure every speed target side by side: python -m tests.benchmarks"""

import argparse
import compileall
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import tracker
from tests.benchmarks import outside

EVERYDAY = ("board roll", "undo", "character show anne", "status", "log")


def apart(name, *args):
    """Run in a fresh process, so that no measurement inherits another's caches or memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(outside.call, *name.split("."), args).result()


def report(what, measured, value, limit, most=True, unit="x"):
    holds = value <= limit if most else value >= limit
    target = f"{'at most' if most else 'at least'} {limit}{unit}"
    print(
        f"| {what} | {measured} | {value:.3g}{unit} | {target} | {'yes' if holds else 'NO'} |",
        flush=True,
    )


def processes(small, large, rounds):
    commands = {"import": outside.BASELINE}
    commands |= {(line, p): outside.tracker(p, line) for line in EVERYDAY for p in (small, large)}
    commands |= {line: outside.tracker(small, line) for line in ("--help", "odds board 10 8")}
    found = outside.in_turn(rounds, commands)
    base = found["import"][0]
    print(f"| The import | {base * 1000:.0f} ms | | | |")
    for line in EVERYDAY:
        (few, memory), (many, _) = found[line, small], found[line, large]
        report(f"`{line}`, small, over the import", f"{few * 1000:.0f} ms", few / base, 1.1)
        report(f"`{line}`, large over small", f"{many * 1000:.0f} ms", many / few, 1.1)
    memory = max(found[line, p][1] for line in EVERYDAY for p in (small, large))
    report("Their memory", "the greatest", memory, 120, unit=" MB")
    for line in ("--help", "odds board 10 8"):
        report(
            f"`{line}`, over the import",
            f"{found[line][0] * 1000:.0f} ms",
            found[line][0] / base,
            0.5,
        )
    for name, seconds in outside.in_play(small, rounds).items():
        report(
            f"{name.capitalize()} in `play`, over the import",
            f"{seconds * 1000:.0f} ms",
            seconds / base,
            0.05,
        )


def throughput(files, rounds):
    rates = []
    for size, path in files.items():
        found = apart("inside.throughput", path, rounds)
        events, peer = found["events"], found["eventsourcing"]
        print(
            f"| `eventsourcing`, {size} ({events:,} events) | {events / peer:,.0f} events/s | | | |"
        )
        for name, times in (("replay", 5), ("rebuild", 2)):
            rate = f"{events / found[name]:,.0f} events/s"
            report(
                f"{name.capitalize()}, {size}, over `eventsourcing`",
                rate,
                peer / found[name],
                times,
                most=False,
            )
        rates.append(events / found["rebuild"])
    print(f"| Rebuild, time an event, large over small | | {rates[0] / rates[1]:.3g}x | linear | |")
    seconds, memory = outside.run(outside.tracker(files["large"], "rebuild"))
    report("`rebuild`, large, as a process", f"{seconds:.1f} s", memory, 500, unit=" MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--rounds", type=int, default=21)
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
        print("| What | Measured | Result | Target | Holds |\n|---|---|---|---|---|")
        processes(files["small"], files["large"], options.rounds)
        throughput(files, max(1, options.rounds // 4))
        found = apart("inside.amendment", files["small"], max(1, options.rounds // 4))
        report(
            "Amending the first session, small, over `rebuild`",
            f"{found['amend']:.1f} s",
            found["amend"] / found["rebuild"],
            5,
        )
        found = apart("inside.round_odds")
        report(
            "Round odds to 10 v 10, over icepool",
            f"{found['ours'] * 1000:.1f} ms",
            found["icepool"] / found["ours"],
            50,
            most=False,
        )


if __name__ == "__main__":
    main()
