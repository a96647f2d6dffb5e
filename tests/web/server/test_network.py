"""Ports and addresses. Other systems' sockets and routing tables are made up."""

import asyncio
import errno
import socket
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from tracker.errors import Refusal
from tracker.web.server import addresses, network, running


def in_proc(address):
    return f"{int.from_bytes(socket.inet_aton(address), sys.byteorder):08X}"


# In each, a tunnel's route has no router, 10.0.0.1 is preferred, and 172.20.0.1 is second.
ROUTES = {
    "linux": "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
    f"tun0\t00000000\t{in_proc('10.8.0.1')}\t0003\t0\t0\t0\t{in_proc('128.0.0.0')}\t0\t0\t0\n"
    f"eth1\t00000000\t{in_proc('172.20.0.1')}\t0003\t0\t0\t1000\t00000000\t0\t0\t0\n"
    f"wlan0\t00000000\t{in_proc('10.0.0.1')}\t0003\t0\t0\t600\t00000000\t0\t0\t0\n",
    "win32": "Aktive Routen:\r\nNetzwerkziel    Netzwerkmaske  Gateway  Schnittstelle Metrik\r\n"
    "          0.0.0.0          0.0.0.0   Auf Verbindung         10.8.0.2      5\r\n"
    "          0.0.0.0          0.0.0.0       172.20.0.1       172.20.0.9    281\r\n"
    "          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     35\r\n"
    "Ständige Routen:\r\n          0.0.0.0          0.0.0.0      192.168.1.1  Standard\r\n",
    "darwin": "Internet:\nDestination        Gateway            Flags               Netif Expire\n"
    "default            link#22            UCSg                utun4\n"
    "default            10.0.0.1           UGScIg                en0\n"
    "default            172.20.0.1         UGScIg                en5\n"
    "Internet6:\ndefault            fe80::%utun0       UGcIg               utun0\n",
}
ADAPTERS = {
    "Loopback": "127.0.0.1",
    "Unplugged Ethernet": "192.168.1.50",
    "VirtualBox Host-Only": "192.168.56.1",
    "WireGuard Tunnel": "10.8.0.2",
    "Dock": "172.20.0.9",
    "Wi-Fi": "10.0.0.7",
}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    found = [
        SimpleNamespace(nice_name=name, ips=[ifaddr.IP(address, 24, name)])
        for name, address in ADAPTERS.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "_routing_table", ROUTES.get)


@pytest.mark.parametrize("system", ROUTES)
def test_each_systems_routing_table_is_read(system):
    assert list(map(str, addresses.default_gateways(system))) == ["10.0.0.1", "172.20.0.1"]


def test_the_default_route_comes_first_and_a_tunnel_last(monkeypatch):
    order = ["Wi-Fi", "Dock", "Unplugged Ethernet", "VirtualBox Host-Only", "WireGuard Tunnel"]
    assert [each.adapter for each in addresses.lan_addresses()] == order
    gateways = [addresses.IPv4Address("10.8.0.1"), *addresses.default_gateways()]
    monkeypatch.setattr(addresses, "default_gateways", lambda: gateways)
    assert [each.adapter for each in addresses.lan_addresses()] == order


def test_without_a_routing_table_a_home_network_comes_first(monkeypatch):
    def missing(system):
        raise FileNotFoundError

    monkeypatch.setattr(addresses, "_routing_table", missing)
    assert addresses.lan_addresses()[0].ip == "192.168.1.50"


def test_the_codes_can_be_drawn_for_any_address_on_offer_and_no_other(table):
    site = table.server.site
    site.lan = True  # it goes on listening on loopback alone
    hosts = [site.links(ip)[0].url.split("/")[2] for ip in (None, "172.20.0.9", "192.0.2.1")]
    assert hosts == [f"{ip}:{table.port}" for ip in ("10.0.0.7", "172.20.0.9", "10.0.0.7")]


@pytest.mark.parametrize(("address", "warns"), [("172.20.0.9", False), ("192.0.2.1", True)])
def test_a_chosen_address_is_announced_with_the_others(company, monkeypatch, address, warns):
    listen = network.listen
    monkeypatch.setattr(network, "listen", lambda port, lan: listen(port, False))
    monkeypatch.setattr(running.Server, "run", lambda server: server.when_ready())
    monkeypatch.setattr("gc.freeze", lambda: None)
    said = " ".join(company(f"serve --no-open --port 0 --address {address}").split())
    assert f"join at http://{address}:" in said
    assert "codes for 10.0.0.7 (Wi-Fi)" in said
    assert ("None of this computer's adapters" in said) == warns


@pytest.mark.parametrize("address", ["laptop", "10.0.0.7:8668", "127.0.0.1", "0.0.0.0", "::1"])
def test_an_address_that_no_phone_could_use_is_refused(company, address):
    company.refuses(f"serve --no-open --address {address}", address, "like 192.168.1.20")


def other_system(monkeypatch, system, errors):
    """Its sockets are not real. Binding one fails only for the hosts in `errors`."""

    def bound(host, port):
        if host in errors:
            raise errors[host]
        return SimpleNamespace(host=host, close=lambda: None, listen=lambda backlog: None)

    monkeypatch.setattr(network, "SYSTEM", system)
    monkeypatch.setattr(network, "_bound", bound)


@pytest.mark.parametrize(
    ("held", "lan"), [("0.0.0.0", False), ("127.0.0.1", True), ("10.0.0.7", True)]
)
def test_a_mac_would_share_a_port_that_is_held_at_another_address(monkeypatch, held, lan):
    other_system(monkeypatch, "darwin", {held: OSError(errno.EADDRINUSE, "In use")})
    with pytest.raises(Refusal, match="Port 8668 is taken"):
        network.listen(8668, lan)


def test_an_adapter_that_is_down_does_not_take_the_port(monkeypatch):
    other_system(monkeypatch, "win32", {"192.168.1.50": OSError(errno.EADDRNOTAVAIL, "Not valid")})
    assert network.listen(8668, True).host == "0.0.0.0"


def test_a_port_that_windows_forbids_is_taken(monkeypatch):
    forbidden = PermissionError(errno.EACCES, "Forbidden by its access permissions")
    forbidden.winerror = 10013
    other_system(monkeypatch, "win32", {"127.0.0.1": forbidden})
    with pytest.raises(Refusal, match="Port 8668 is taken"):
        network.listen(8668, False)


def test_one_failed_accept_does_not_close_the_port(table, monkeypatch):
    accept, loops = socket.socket.accept, []

    def fails_once(listener):
        if loops:
            return accept(listener)
        loops.append(asyncio.get_running_loop())
        raise ConnectionResetError

    monkeypatch.setattr(socket.socket, "accept", fails_once)
    assert [table.gm.get("/api/head").status for _ in range(2)] == [200, 200]
    assert isinstance(loops[0], running._Loop)  # ours, and not the system's default
