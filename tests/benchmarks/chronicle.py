"""Measure writing a long chronicle, and opening one: python -m tests.benchmarks.chronicle"""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.outside import apart, run, tracker
from tests.benchmarks.rows import compare, ms, report
from tracker import Campaign
from tracker.web.chronicle import chronicle_html
from tracker.web.forms.sample import play_sample

SLOWED = 4
SESSIONS = 100
PHONE = {"width": 390, "height": 844}
# The file is open once all of it has been read and the frame after that has been drawn.
OPENED = """window.opened = new Promise((done) => addEventListener("load", () =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now() / 1000)))))"""


def write_chronicle(campaign_path, **options):
    path = campaign_path.with_suffix(".html")
    with Campaign.open(campaign_path) as campaign:
        path.write_text(chronicle_html(campaign, **options), encoding="utf-8")
    return path


def writing(path, rounds):
    """Call it while this process is small, since a child's peak memory starts from its parent's."""
    page, times, rebuilds, peaks = path.with_name("whole.html"), [], [], []
    for _ in range(rounds):
        page.unlink(missing_ok=True)
        rebuilds.append(run(tracker(path, "rebuild"))[0])
        seconds, peak = run(tracker(path, f"chronicle {page.name}"), path.parent)
        times.append(seconds)
        peaks.append(peak)
    compare("`chronicle`, over `rebuild`", times, rebuilds, 2)
    report("Its memory", "", max(peaks), 200, unit=" MB")
    report("Its file", "", page.stat().st_size / 1e6, 3, unit=" MB")


def seconds_to_open(page, path):
    """By the page's own clock, from a blank page, so that the other file is not being put away."""
    blank = path.with_name("blank.html")
    blank.write_text("<!doctype html>")
    page.goto(blank.as_uri())
    page.evaluate("opened")
    page.goto(path.as_uri())
    seconds = page.evaluate("opened")
    assert page.evaluate("document.querySelector('.leaf.current').id") == "log"
    return seconds


def measure(demo, long, rounds):
    """In one tab: starting a new one would add the same to both, and flatter the ratio."""
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport=PHONE, offline=True)
        page.add_init_script(OPENED)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        runs = [[seconds_to_open(page, path) for path in (demo, long)] for _ in range(rounds + 1)]
    demos, longs = zip(*runs[1:], strict=True)  # the first round only warms up
    what = f"processor slowed {SLOWED} times"
    report(f"Opening the demo's chronicle, {demo.stat().st_size // 1000} kB, {what}", ms(demos))
    what = f"Opening one of {SESSIONS} sessions, {long.stat().st_size // 1000} kB, over the demo's"
    compare(what, longs, demos, 3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000, help="enough for 100 sessions")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the campaign between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        played = (options.keep or scratch) / f"played-{options.events}.db"
        if not played.exists():
            played.parent.mkdir(parents=True, exist_ok=True)
            apart("voyage.play", played, options.events)
        copy = Path(shutil.copy(played, scratch / "long.db"))
        print("| What | Measured | Result | Target |\n|---|---|---|---|")
        writing(copy, options.rounds)
        play_sample(scratch / "demo.db")
        long = write_chronicle(copy, at=f"session:{SESSIONS}")
        measure(write_chronicle(scratch / "demo.db"), long, options.rounds)


if __name__ == "__main__":
    main()
