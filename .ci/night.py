"""Usage: python night.py TRACKER

Run the demo and the tutorial's boarding, action and division through an installed `tracker`.
It needs only the standard library, so any Python on any system can run it.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

TUTORIAL = Path(__file__).parent.parent / "docs" / "first-night.md"
# A command in a transcript, and the lines printed under it.
EXCHANGE = re.compile(r"^\$ tracker (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def expect(tracker, folder, typed, *shown):
    """Type a command, and stop unless it succeeds and prints each of the texts shown."""
    result = subprocess.run(
        [tracker, *shlex.split(typed)],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},  # Windows would use its code page
        timeout=300,
    )
    printed = result.stdout + result.stderr
    if result.returncode != 0:
        sys.exit(f"tracker {typed}\nexited with {result.returncode}:\n{printed}")
    for text in shown:
        if text not in printed:
            sys.exit(f"tracker {typed}\ndid not print {text!r}:\n{printed}")


def play_the_demo(tracker, folder):
    expect(tracker, folder, "demo", "Zephyr captured El Leon")
    expect(tracker, folder, "--campaign demo.db chronicle demo.html")
    expect(tracker, folder, "--campaign demo.db verify")


def play_the_tutorial(tracker, folder):
    exchanges = EXCHANGE.findall(TUTORIAL.read_text(encoding="utf-8"))
    if not any(typed.startswith("prize divide") for typed, _ in exchanges):
        sys.exit(f"Found no division in {TUTORIAL}")
    for typed, shown in exchanges:
        lines = [line for line in shown.splitlines() if line != "..."]
        expect(tracker, folder, typed, *lines)
    expect(tracker, folder, "verify")


if __name__ == "__main__":
    for play in (play_the_demo, play_the_tutorial):
        with TemporaryDirectory() as folder:
            play(sys.argv[1], folder)
    print("The demo and a first night ran, and printed what the tutorial shows.")
