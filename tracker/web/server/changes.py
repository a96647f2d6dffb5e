"""Noticing changes to the campaign, by anyone, and telling each seat of those it may know of.

What a seat knows is summed up as its *mark*. An event is sent when the mark moves, so a secret
entry, which moves only the game master's, does not even show as a flicker elsewhere.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from hashlib import sha256
from math import inf
from time import monotonic

from tracker.campaign import Campaign
from tracker.errors import TrackerError
from tracker.services.guide import TaskReport
from tracker.web.server.seats import Seat
from tracker.web.server.site import UNREAD, Site

_POLL = 0.05  # seconds between looks at the file's size and time, which costs next to nothing
_COARSEST_FILE_TIME = 2.1  # seconds, on a memory stick; two writes may share one
_HEARTBEAT = 5.0  # seconds; live.js gives up after two are missed
MAX_STREAMS = 12  # for each seat; one more ends the oldest


def _drafts(due: list[TaskReport]) -> list[object]:
    """Not the questions' stamps, which move with every entry, secret or not."""
    begun = (task for task in due if task.answers or not task.agenda)
    return [(task.id, [ask.key for ask in task.questions], task.answers) for task in begun]


def _mark(campaign: Campaign, seat: Seat, drafted: bool) -> str:
    try:
        head = campaign.ask("head", seen_by=seat.seen_by)
        drafts = _drafts(campaign.guide.due(seat.seen_by)) if drafted else []
    except TrackerError:  # the file is changing, and the next look will tell
        return "unseated"
    known = (head, drafts, "vacant") if seat.vacant else (head, drafts)
    return sha256(repr(known).encode()).hexdigest()[:16]


@dataclass(eq=False)
class _Stream:
    seat: Seat
    key: str
    # Marks to send, and None to end. A client that stops reading misses all but the latest.
    waiting: asyncio.Queue[str | None] = field(default_factory=lambda: asyncio.Queue(32))

    def send(self, mark: str | None) -> None:
        if self.waiting.full():
            self.waiting.get_nowait()
        self.waiting.put_nowait(mark)


class Changes:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._streams: list[_Stream] = []
        self._marks: dict[Seat, str] = {}  # of the seats that are listening, or about to be
        self._version = UNREAD
        self._look_again_at = inf
        self._looking = asyncio.Lock()

    def _read_marks(self, seats: list[Seat]) -> dict[Seat, str]:
        try:
            self._site.snapshot()
            if not seats:
                return {}
            standing = {seat: self._site.as_it_stands(seat) for seat in seats}
            with self._site.borrow() as campaign:
                drafted = bool(_drafts(campaign.guide.due()))
                return {seat: _mark(campaign, standing[seat], drafted) for seat in seats}
        except Exception as error:  # the watch must go on, and a page will say what is wrong
            if not isinstance(error, TrackerError):
                logging.getLogger(__name__).exception("Something unforeseen went wrong.")
            return dict.fromkeys(seats, "unopened")

    async def look(self) -> None:
        self._end_unseated()
        async with self._looking:
            if (version := self._site.version) == self._version:
                return
            if version.stamp != self._version.stamp:
                self._look_again_at = monotonic() + _COARSEST_FILE_TIME
            self._version = version
            marks = await asyncio.to_thread(self._read_marks, list(self._marks))
            self._end_unseated()  # it may be another campaign
            for stream in self._streams:
                if marks[stream.seat] != self._marks[stream.seat]:
                    stream.send(marks[stream.seat])
            self._marks = marks

    async def watch(self) -> None:
        while True:
            if monotonic() > self._look_again_at:
                self._look_again_at = inf
                self._site.doubt()
            await self.look()
            await asyncio.sleep(_POLL)
            self._site.close_idle()

    async def mark(self, seat: Seat) -> str:
        """It may be a little behind, which costs a page one needless refresh."""
        if seat not in self._marks:
            async with self._looking:
                self._marks |= await asyncio.to_thread(self._read_marks, [seat])
        return self._marks[seat]

    def _end(self, stream: _Stream) -> None:
        if stream in self._streams:
            self._streams.remove(stream)
            stream.send(None)

    def _end_unseated(self) -> None:
        for stream in list(self._streams):
            if not self._site.keys.seat_of(stream.key):
                self._end(stream)

    def end_all(self) -> None:
        for stream in list(self._streams):
            self._end(stream)

    async def events(self, seat: Seat, key: str, since: str, page: bool) -> AsyncIterator[str]:
        """A page's script cannot see comments, so its heartbeat is an event of its own."""
        heartbeat = "event: beat\ndata:\n\n" if page else ": still here\n\n"
        await self.mark(seat)
        await self.look()
        stream = _Stream(seat, key)
        self._streams.append(stream)
        for oldest in [each for each in self._streams if each.seat == seat][:-MAX_STREAMS]:
            self._end(oldest)
        if since and since != self._marks[seat]:
            stream.send(self._marks[seat])
        try:
            yield heartbeat
            while True:
                try:
                    async with asyncio.timeout(_HEARTBEAT):
                        mark = await stream.waiting.get()
                except TimeoutError:
                    yield heartbeat
                    continue
                if mark is None:
                    return
                yield f"id: {mark}\ndata: {json.dumps({'mark': mark})}\n\n"
        finally:
            self._end(stream)
