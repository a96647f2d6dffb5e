"""What every request to one server shares: its campaign file, its keys and its address."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import segno

from tracker.campaign import Campaign
from tracker.store.handle import Stamp, stamp_of
from tracker.store.memory import Memory
from tracker.web.server import network
from tracker.web.server.keys import Keys
from tracker.web.server.seats import GM, TABLE, Seat


class SeatLink(NamedTuple):
    seat: Seat
    url: str  # it holds the key
    lan: bool  # whether another device can follow it

    @property
    def qr(self) -> str:
        """The link as a picture, for the `src` of an image."""
        code = segno.make_qr(self.url, error="m")
        return str(code.svg_data_uri(scale=6, dark="#000", light="#fff"))


class Site:
    def __init__(self, campaign: Path, port: int, *, lan: bool, new_keys: bool = False) -> None:
        self.campaign = campaign.absolute()
        self.keys = Keys(self.campaign, renew=new_keys)
        self.port = port
        self.lan = lan
        self._memory = Memory()
        self._idle: SimpleQueue[tuple[Stamp, Campaign]] = SimpleQueue()

    def open(self, seat: Seat | None = None) -> Campaign:
        return Campaign.open(self.campaign)._served(self._memory, seat.in_log if seat else None)

    def _take_idle(self) -> Iterator[tuple[Stamp, Campaign]]:
        with suppress(Empty):
            while True:
                yield self._idle.get_nowait()

    @contextmanager
    def glance(self) -> Iterator[Campaign]:
        """For reading only. After a change every screen is drawn, and they hand one connection on.

        `close_idle` ends it moments later, since Windows cannot replace a file that is open.
        """
        stamp = stamp_of(self.campaign)
        for opened_at, campaign in self._take_idle():
            if opened_at == stamp:
                break
            campaign.close()
        else:
            campaign = self.open()
        try:
            yield campaign
        finally:
            self._idle.put((stamp, campaign))

    def close_idle(self) -> None:
        for _, campaign in self._take_idle():
            campaign.close()

    @property
    def url(self) -> str:
        return f"http://{network.LOOPBACK}:{self.port}"

    @property
    def lan_url(self) -> str | None:
        """Looked up each time, since a laptop changes networks."""
        address = network.lan_address() if self.lan else None
        return f"http://{address}:{self.port}" if address else None

    def seats(self) -> list[Seat]:
        """Everyone's, each with a key. A player has a seat from their first character on."""
        players = []
        if self.campaign.exists():
            with self.open() as campaign:
                players = campaign.ask("players", seen_by=TABLE.seen_by)
        seats = [GM, TABLE, *(Seat("player", player["name"]) for player in players)]
        self.keys.issue(seats)
        return seats

    def links(self) -> list[SeatLink]:
        lan_url = self.lan_url
        return [
            SeatLink(seat, f"{lan_url or self.url}/join/{self.keys.key_of(seat)}", bool(lan_url))
            for seat in self.seats()
        ]
