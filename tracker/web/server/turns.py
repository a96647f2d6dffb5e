"""Sharing the workers, so that one seat's flood of requests waits only behind itself."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tracker.web.server.problems import TooMany
from tracker.web.server.seats import Seat

T = TypeVar("T")
WORKERS, MAX_WAITING = 2, 40  # for each seat


class Turns:
    def __init__(self) -> None:
        self._workers: dict[Seat, ThreadPoolExecutor] = {}
        self._waiting: Counter[Seat] = Counter()

    async def take(self, seat: Seat, work: Callable[[], T]) -> T:
        if self._waiting[seat] >= MAX_WAITING:
            raise TooMany("This seat has sent too much at once.", "Wait a moment, and try again.")
        if seat not in self._workers:
            self._workers[seat] = ThreadPoolExecutor(WORKERS)
        self._waiting[seat] += 1
        try:
            return await asyncio.wrap_future(self._workers[seat].submit(work))
        finally:
            self._waiting[seat] -= 1

    def close(self) -> None:
        for workers in self._workers.values():
            workers.shutdown(wait=False, cancel_futures=True)
