"""Taking a port, and finding the address at which phones can reach it."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr

from tracker.errors import Refusal
from tracker.suggestions import tip

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8668
# Words in the names of adapters that lead to a container, a virtual machine or a tunnel.
_VIRTUAL = ("docker", "br-", "bridge", "virbr", "veth", "virtual", "vmnet", "vbox", "tun", "tail")
_WINDOWS_IN_USE = 10048


def listen(port: int, lan: bool) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # A restart must get its port back at once. On Windows it does anyway, and SO_REUSEADDR there
    # would let two servers share the port.
    option = "SO_EXCLUSIVEADDRUSE" if os.name == "nt" else "SO_REUSEADDR"
    try:
        listener.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
        listener.bind(("0.0.0.0" if lan else LOOPBACK, port))
        listener.listen(128)
    except OSError as error:
        listener.close()
        another = tip("To take any free port", "serve", port=0, lan=lan)
        if error.errno in (errno.EADDRINUSE, _WINDOWS_IN_USE):
            raise Refusal(
                f"Port {port} is taken.",
                ["If the table is already running in another window, use that one.", another],
            ) from None
        raise Refusal(f"Port {port} cannot be used: {error.strerror}.", another) from None
    return listener


def lan_address() -> str | None:
    """This computer's likeliest address on a home network, from its own list of adapters."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                homely = str(address).startswith("192.168.")
                found.append((virtual, not address.is_private, not homely, str(address)))
    return min(found)[-1] if found else None
