"""Starting and stopping the server."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import uvicorn

from tracker.web.server import network
from tracker.web.server.app import App
from tracker.web.server.connections import Connection
from tracker.web.server.site import Site


class Server(uvicorn.Server):
    """It has its port from the moment it is made. `run` serves until Ctrl-C or `should_exit`."""

    def __init__(
        self, campaign: Path, port: int, *, lan: bool = False, new_keys: bool = False
    ) -> None:
        self._listener = network.listen(port, lan)  # first, so that a failure replaces no key
        try:
            self.site = Site(campaign, self._listener.getsockname()[1], lan=lan, new_keys=new_keys)
            self.seats = self.site.seats()
            self._app = App(self.site)
        except BaseException:
            self._listener.close()
            raise
        self.when_ready: Callable[[], object] = lambda: None
        config = uvicorn.Config(
            self._app,
            loop="asyncio",
            http=Connection,
            ws="none",
            lifespan="off",
            interface="asgi3",
            access_log=False,  # a request for /join would put its key in the output
            log_config=None,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([self._listener])
        self._watching = asyncio.create_task(self._app.changes.watch())
        self.when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._watching.cancel()
        self._app.changes.end_all()
        with closing(self._app):
            await super().shutdown([self._listener])
