"""The terminal that a command is typed at: its campaign, its output, and who can be asked."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from tracker.cli.output import Out
from tracker.rules.coins import CURRENCIES
from tracker.support.text import printable

if TYPE_CHECKING:
    from tracker.backend import Backend


def at_home(path: str) -> str:
    """With `~/` as the home folder. Neither `play` nor cmd has a shell that would see to it."""
    if path[:2] in ("~/", "~\\"):
        return os.path.expanduser("~") + os.sep + path[2:]  # noqa: PTH111 (it never raises)
    return path


def campaign_path(given: str | None) -> str:
    return given or at_home(os.environ.get("TRACKER_CAMPAIGN", "")) or "campaign.db"


class Terminal:
    guided = False

    def __init__(self, file: str | None = None) -> None:
        self.out = Out()
        self.file = file  # as given with --campaign
        self.json = False
        self.silent = False  # nobody is to be asked, even at a terminal
        self._campaign: Backend | None = None
        self.piecemeal = False  # the command writes in several steps, and some may be to come
        self._delegate: Terminal | None = None
        self._committed = False
        self._absent: list[str] = []

    def delegate(self, other: "Terminal") -> None:
        """This command runs many others, at that terminal."""
        self._delegate, self.piecemeal = other, True

    def watch_for(self, paths: Iterable[str]) -> None:
        """Any of these files that appears from now on counts as written."""
        self._absent += [path for path in paths if not os.path.lexists(path)]

    @property
    def has_written(self) -> bool:
        """Whether an entry, or a new file, is on disk. It decides the exit status after Ctrl-C."""
        return bool(
            self._committed
            or (self._campaign and self._campaign.commits)
            or (self._delegate and self._delegate.has_written)
            or any(map(os.path.lexists, self._absent))
        )

    @property
    def path(self) -> str:
        return campaign_path(self.file)

    @property
    def interactive(self) -> bool:
        at_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        return at_terminal and not self.json and not self.silent

    def progress(self, doing: str, done: int, total: int) -> None:
        if self.out.watch:
            self.out.watch.report(doing, done, total)

    def open(self) -> "Backend":
        """Opened without a look at the projections, which may be what is broken."""
        if not self._campaign:
            from tracker.backend import Backend

            self._campaign = Backend.open(self.path, progress=self.progress)
        return self._campaign

    @property
    def campaign(self) -> "Backend":
        if not self._campaign:
            self.out.currency = CURRENCIES[self.open().currency]
        return self.open()

    def close(self) -> None:
        if self._campaign:
            self._committed |= bool(self._campaign.commits)
            self._campaign.close()
            self._campaign = None

    def show(self, value: Any, render: Callable[[Out, Any], None]) -> None:
        self.out.json(value) if self.json else render(self.out, value)

    def read(self, prompt: str, choices: Sequence[str]) -> str:
        return input(prompt)

    def ask(self, question: str, choices: Sequence[str] = (), enter: str = "") -> str:
        """One answer. `enter` says what an empty one does."""
        self.out.settle()
        offers = [", ".join(choices)] * bool(choices) + [f"Enter {enter}"] * bool(enter)
        ending = f" [{'; '.join(offers)}]: " if offers else ": "
        if offers and len(question + ending) > self.out.width - 8:  # leave room to answer
            self.out.say(question)
            question = " "
        sys.stdout.flush()
        answer = self.read(printable(question + ending), choices).strip()
        if self.out.watch:
            self.out.watch.start()
        return answer
