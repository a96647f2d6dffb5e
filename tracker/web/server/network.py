"""Taking a port."""

import errno
import socket
import sys

from tracker.errors import Refusal
from tracker.presentation.suggestions import tip
from tracker.web.server.addresses import every_address

LOOPBACK, _ANY = "127.0.0.1", "0.0.0.0"
DEFAULT_PORT = 8668
BACKLOG = 128
SYSTEM: str = sys.platform
# Windows says "forbidden" of a port that another program holds alone, or that it has reserved.
_TAKEN_ON_WINDOWS = (10048, 10013)


def _is_taken(error: OSError) -> bool:
    return error.errno == errno.EADDRINUSE or getattr(error, "winerror", 0) in _TAKEN_ON_WINDOWS


def _bound(host: str, port: int) -> socket.socket:
    bound = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # A restart must get its port back at once. On Windows it does anyway, and SO_REUSEADDR there
    # would let two servers share the port.
    option = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
    try:
        bound.setsockopt(socket.SOL_SOCKET, option, 1)
        bound.bind((host, port))
    except OSError:
        bound.close()
        raise
    return bound


def _check_not_shared(port: int, lan: bool) -> None:
    """Outside Linux, one program can have a port on every address and another on just one."""
    for host in [LOOPBACK, *every_address()] if lan else [_ANY]:
        try:
            _bound(host, port).close()
        except OSError as error:
            if _is_taken(error):  # and not just the address of an adapter that is down
                raise


def listen(port: int, lan: bool) -> socket.socket:
    try:
        if port and SYSTEM != "linux":
            _check_not_shared(port, lan)
        listener = _bound(_ANY if lan else LOOPBACK, port)
        listener.listen(BACKLOG)
    except OSError as error:
        another = tip("To take any free port", "serve", port=0, lan=lan)
        if _is_taken(error):
            raise Refusal(
                f"Port {port} is taken.",
                ["If the table is already running in another window, use that one.", another],
            ) from None
        raise Refusal(f"Port {port} cannot be used: {error.strerror}.", another) from None
    return listener
