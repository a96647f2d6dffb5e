"""Running requests in threads, so that one seat's flood of them waits only behind itself.

A seat's writes have places of their own, so its pages load while they wait for the lock. Whatever
waits, waits in the event loop: each thread holds on to megabytes, so there should be few.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Any, TypeVar

from tracker.web.server.connections import MAX_IN_ALL
from tracker.web.server.problems import TooMany
from tracker.web.server.seats import Seat

T = TypeVar("T")
WORKERS, MAX_WAITING = 2, 40  # for each seat
_HEAD_START = 0.1  # seconds


class WorkerPool:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MAX_IN_ALL)  # it starts one only if none is idle
        self._places: dict[tuple[Seat, bool], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(WORKERS)
        )
        self._waiting: Counter[Seat] = Counter()
        self._next_in_line = asyncio.Lock()
        self._ahead: asyncio.Future[Any] | None = None
        self._ahead_until = 0.0

    async def _start(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """Python runs one thread at a time, and short jobs finish sooner in turn than interleaved.

        A job that outlasts its head start, such as one waiting for a lock, is waited for no longer.
        """
        async with self._next_in_line:
            if self._ahead and not self._ahead.done():
                await asyncio.wait([self._ahead], timeout=self._ahead_until - monotonic())
            job = asyncio.wrap_future(self._threads.submit(work))
            self._ahead, self._ahead_until = job, monotonic() + _HEAD_START
            return job

    async def take(self, seat: Seat, work: Callable[[], T], *, writes: bool) -> T:
        if self._waiting[seat] >= MAX_WAITING:
            raise TooMany("This seat has sent too much at once.", "Wait a moment, and try again.")
        self._waiting[seat] += 1
        try:
            async with self._places[seat, writes]:
                return await (await self._start(work))
        finally:
            self._waiting[seat] -= 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
