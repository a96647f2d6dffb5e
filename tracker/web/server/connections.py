"""Hanging up on clients that stall or hoard connections, which uvicorn would keep for ever."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker.web.server import bodies

MAX_CONNECTIONS = 96  # from one address; a Mac allows a program only 256 open files


class Connection(H11Protocol):
    _deadline: asyncio.TimerHandle | None = None
    _opened = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._opened = self.loop.time()
        self._wait_for_client()
        ours = (each for each in self.connections if isinstance(each, Connection))
        alike = [each for each in ours if self._shares_address(each)]
        if len(alike) > MAX_CONNECTIONS:
            others = (each for each in alike if each is not self)
            min(others, key=Connection._worth).transport.abort()

    def _shares_address(self, other: "Connection") -> bool:
        same = self.client and other.client and self.client[0] == other.client[0]
        return bool(same) and not other.transport.is_closing()

    @property
    def _has_request(self) -> bool:
        return bool(self.cycle) and not self.cycle.response_complete

    def _worth(self) -> tuple[bool, float]:
        """The first to go is the oldest that has not sent a whole request."""
        return self._has_request and not self.cycle.more_body, self._opened

    def _wait_for_client(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(bodies.SILENCE, self._hang_up_if_stalled)

    def _hang_up_if_stalled(self) -> None:
        if self.flow.write_paused or not self._has_request:
            self.transport.abort()

    def on_response_complete(self) -> None:
        self._wait_for_client()  # to send its next request
        super().on_response_complete()

    def pause_writing(self) -> None:
        self._wait_for_client()  # to read what it has been sent
        super().pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        super().connection_lost(exc)
