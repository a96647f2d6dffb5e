"""Showing progress on a terminal, once work has gone on long enough to need it."""

import threading
import time

DELAY = 0.7  # seconds


class Watch:
    """Runs beside the work, so that it also covers steps that report nothing."""

    def __init__(self) -> None:
        self._state = "Working", 0, 0
        self._over = threading.Event()
        self._thread: threading.Thread | None = None

    def report(self, doing: str, done: int, total: int) -> None:
        self._state = doing, done, total

    def start(self) -> None:
        self.stop()
        self._over.clear()
        self._state = "Working", 0, 0
        self._thread = threading.Thread(target=self._show, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._thread:
            self._over.set()
            self._thread.join()
            self._thread = None

    def _show(self) -> None:
        started = time.monotonic()
        if self._over.wait(DELAY):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        with Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as display:
            while True:
                doing, done, total = self._state
                label = f"{doing} ({time.monotonic() - started:.0f} s)"
                task = display.add_task(label, total=total or None, completed=done)
                display.refresh()
                if self._over.wait(0.2):
                    return
                display.remove_task(task)
