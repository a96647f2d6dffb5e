"""What every request to one server shares: its campaign file, its keys and its address."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import segno

from tracker.backend import Backend, Memory, Position, Stamp, stamp_of
from tracker.errors import TrackerError
from tracker.web.forms.archive import on_the_shelf
from tracker.web.server import network
from tracker.web.server.addresses import Address, lan_addresses
from tracker.web.server.keys import Keys
from tracker.web.server.positions import NO_CAMPAIGN
from tracker.web.server.seats import GM, TABLE, Seat, VacantSeat


class SeatLink(NamedTuple):
    seat: Seat
    url: str  # it holds the key
    lan: bool  # whether another device can follow it

    @property
    def qr(self) -> str:
        """The link as a picture, for the `src` of an image."""
        code = segno.make_qr(self.url, error="m")
        return str(code.svg_data_uri(scale=6, dark="#000", light="#fff"))


class Snapshot(NamedTuple):
    """What every request needs to know of the campaign. What could not be read is None."""

    stamp: Stamp | None = None
    first: Position | None = None
    last: Position | None = None
    players: frozenset[str] | None = None  # their seats' paths

    def as_it_stands(self, seat: Seat) -> Seat:
        vacant = seat.player and self.players is not None and seat.path not in self.players
        return VacantSeat(seat.kind, seat.player) if vacant else seat


def _players(campaign: Backend) -> list[Seat]:
    return [Seat("player", each["name"]) for each in campaign.ask("players", seen_by=TABLE.seen_by)]


class Site:
    def __init__(
        self,
        campaign: Path,
        port: int,
        *,
        lan: bool,
        address: str | None = None,
        new_keys: bool = False,
    ) -> None:
        self.campaign = campaign.absolute()
        self.keys = Keys(self.campaign, self._known_campaigns, renew=new_keys)
        self.port = port
        self.lan = lan
        self._address = address
        self._memory = Memory()
        self._idle: SimpleQueue[tuple[Stamp, Backend]] = SimpleQueue()
        self._snapshot = Snapshot()
        self._reading = threading.Lock()

    def _known_campaigns(self) -> Iterator[str]:
        for path in (self.campaign, *on_the_shelf(self.campaign).values()):
            with suppress(TrackerError), Backend.open(path) as campaign:
                yield campaign.position(1).hash

    def open(self, seat: Seat | None = None) -> Backend:
        return Backend.open(self.campaign).serving(self._memory, seat.in_log if seat else None)

    def _take_idle(self) -> Iterator[tuple[Stamp, Backend]]:
        with suppress(Empty):
            while True:
                yield self._idle.get_nowait()

    @contextmanager
    def glance(self) -> Iterator[Backend]:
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

    def _read_snapshot(self) -> Snapshot:
        if not (stamp := stamp_of(self.campaign)):
            return Snapshot(stamp, NO_CAMPAIGN, NO_CAMPAIGN)
        found = Snapshot()  # with no stamp until it is whole, so that it is tried again
        with suppress(TrackerError), self.glance() as campaign:
            last = campaign.position()
            if last == self._snapshot.last and self._snapshot.stamp:
                return self._snapshot._replace(stamp=stamp)
            found = Snapshot(None, campaign.position(1), last)
            players = frozenset(seat.path for seat in _players(campaign))
            found = found._replace(stamp=stamp, players=players)
        return found

    @property
    def has_changed(self) -> bool:
        """Since the last snapshot. Asking never waits for the file."""
        return self._snapshot.stamp != stamp_of(self.campaign)

    def snapshot(self, *, surely: bool = False) -> Snapshot:
        """It also puts the campaign's own keys in force. `surely` distrusts the file's time."""
        with self._reading:
            if surely or self.has_changed:
                found = self._read_snapshot()
                if found.first:  # a file that is damaged, or half copied, unseats nobody
                    self.keys.follow(found.first.hash)
                self._snapshot = found
            return self._snapshot

    def holds(self, position: Position) -> bool:
        """Whether the campaign has the history that led there. An unreadable one may have."""
        now = self.snapshot()
        if not now.last or position in (now.first, now.last):
            return True
        if not 1 < position.entry < now.last.entry:
            return False
        with self.glance() as campaign:
            return campaign.position(position.entry) == position

    @property
    def url(self) -> str:
        return f"http://{network.LOOPBACK}:{self.port}"

    def addresses(self) -> list[Address]:
        """The likeliest first. They are looked up each time, since a laptop changes networks."""
        return lan_addresses(self._address) if self.lan else []

    def url_at(self, address: Address) -> str:
        return f"http://{address.ip}:{self.port}"

    @property
    def lan_url(self) -> str | None:
        return next(map(self.url_at, self.addresses()), None)

    def seats(self) -> list[Seat]:
        """Everyone's, each with a key. A player has a seat from their first character on."""
        self.snapshot()
        seats = [GM, TABLE]
        if self.campaign.exists():
            with self.open() as campaign:
                seats += _players(campaign)
        self.keys.issue(seats)
        return seats

    def links(self, ip: str | None = None) -> list[SeatLink]:
        """At that address if it is on offer, or else the likeliest. Vacant seats come last."""
        wanted = [each for each in self.addresses() if each.ip == ip] if ip else []
        lan_url = self.url_at(wanted[0]) if wanted else self.lan_url
        seats, now = self.seats(), self.snapshot()
        with_keys = dict.fromkeys(map(now.as_it_stands, self.keys.in_force().values()))
        return [
            SeatLink(seat, f"{lan_url or self.url}/join/{self.keys.key_of(seat)}", bool(lan_url))
            for seat in (*seats, *(each for each in with_keys if each.vacant))
        ]
