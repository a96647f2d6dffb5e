"""A sample campaign, played through the real commands."""

from itertools import count
from pathlib import Path

from tracker.cli.frame import runs
from tracker.cli.terminal import Terminal


@runs("demo")
def demo(terminal: Terminal) -> None:
    """Play a sample campaign into demo.db, or the next free name, and tell it."""
    from tracker.cli.sample import play_sample

    names = (f"demo{n if n > 1 else ''}.db" for n in count(1))
    play_sample(terminal, terminal.file or next(name for name in names if not Path(name).exists()))
