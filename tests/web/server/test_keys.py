"""Every route needs a key, and no key goes where it should not."""

import json
import re
import signal
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest

from tests.helpers import TRACKER
from tests.web.serving import Client
from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.web.server import addresses, routing


def cookie_of(client):
    return client.table.stranger.get(f"/join/{client.key}").headers["Set-Cookie"]


@pytest.mark.parametrize("key", [None, "0" * 32, "é"])
def test_nothing_answers_without_a_key(table, entries, key):
    stranger = Client(table, key)
    paths = ["/", "/static/live.js", "/api/changes", "/gm/changes", "/table/", "/join/0", "/x"]
    paths += [f"/api/{name.replace(' ', '/')}" for name in (*QUERIES, *COMMANDS, "undo")]
    for each in routing.PAGES:
        paths.append("/gm" + re.sub(r"\{.*\}", "1", each.path))
    for path in paths:
        for reply in (stranger.get(path), stranger.post(path, json={})):
            assert (reply.status, set(reply.json)) == (401, {"message", "hint"}), path
    assert entries() == 6


def test_joining_sets_the_seats_own_cookie_and_one_browser_holds_several(table, page):
    page("/who", seats=("gm", "table"))(lambda visit: visit.redirect("/here"))
    joined = table.stranger.get(f"/join/{table.player('Blue').key}")
    assert (joined.status, joined.headers["Location"]) == (303, "/player/blue/")
    assert {"HttpOnly", "SameSite=lax"} <= set(joined.headers["Set-Cookie"].split("; "))
    both = {"Cookie": "; ".join(cookie_of(s).split(";")[0] for s in (table.screen, table.gm))}
    for path in ("/gm", "/table"):
        assert table.stranger.get(f"{path}/who", both).headers["Location"] == f"{path}/here"
    assert table.stranger.get("/player/blue/who", both).status == 403
    assert table.stranger.get("/", both).headers["Location"] == "/gm/"


def test_keys_are_128_bits_and_last_until_new_ones_are_asked_for(table):
    clients = [table.gm, table.screen, table.player("Blue"), table.player("Red")]
    assert len({each.key for each in clients if re.fullmatch("[0-9a-f]{32}", each.key)}) == 4
    table.stop()
    table.start()
    assert [each.get("/api/status").status for each in clients] == [200] * 4
    table.stop()
    table.start(new_keys=True)
    assert [each.get("/api/status").status for each in clients] == [401] * 4


def test_no_key_is_in_the_campaign_a_backup_an_export_or_a_chronicle(company, action):
    blue = action.player("Blue")
    assert blue.post("/api/action/injury", json={"character": "Anne"}).status == 200
    company("chronicle out.html")
    copies = [action.gm.get(path).body for path in ("/api/backup", "/api/export/log")]
    for content in (*copies, company.path.read_bytes(), Path("out.html").read_bytes()):
        assert b"Anne" in content
        assert [s for s in (action.gm, action.screen, blue) if s.key.encode() in content] == []
    assert Path(f"{company.path}.keys").stat().st_mode & 0o077 == 0


def test_replacing_a_key_ends_its_connections_and_no_other(table, page):
    @page("/replace", methods=("POST",))
    def replace(visit):
        links = visit.seat_links()
        visit.replace_key(next(x.seat for x in links if x.seat.path == visit.form["seat"]))
        return visit.redirect("/")

    gm, blue, red = table.gm, table.player("Blue"), table.player("Red")
    blues, reds = blue.listen(), red.listen()
    gm.post("/gm/replace", {"seat": blue.path})
    assert blues.rest() == []
    gm.post("/api/note", json={"text": "Still here"})
    assert reds.next_mark()
    assert [s.get("/api/status").status for s in (blue, table.player("Blue"))] == [401, 200]
    own = gm.post("/gm/replace", {"seat": "/gm"})
    assert table.gm.key != gm.key
    assert table.gm.key in own.headers["Set-Cookie"]  # or the game master would be locked out


def test_the_command_prints_one_line_and_then_nothing(company):
    words = [*TRACKER, "serve", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            ready = json.loads(server.stdout.readline())
            assert set(ready["keys"]["players"]) == {"Red", "Blue", "Green"}
            host, port = ready["url"].removeprefix("http://").split(":")
            assert host == "127.0.0.1"
            with closing(HTTPConnection(host, int(port))) as connection:
                connection.request("GET", f"/join/{ready['keys']['table']}")
                assert connection.getresponse().headers["Location"] == "/table/"
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == (b"", 0)


def test_a_port_that_is_taken_says_what_to_do(company):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        company.refuses(f"serve --no-open --port {port}", f"Port {port} is taken", "--port 0")
    assert not Path(f"{company.path}.keys").exists()


def test_a_damaged_file_of_keys_says_what_to_do(company):
    Path(f"{company.path}.keys").write_text("{")
    company.refuses("serve --no-open --port 0", "is damaged", "--new-keys")


def test_links_for_phones_use_the_home_network_and_not_a_containers(table, monkeypatch):
    def adapter(name, address):
        return SimpleNamespace(nice_name=name, ips=[ifaddr.IP(address, 24, name)])

    adapters = {"lo": "127.0.0.1", "vEthernet (WSL)": "192.168.56.1", "Wi-Fi": "10.0.0.7"}
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*a) for a in adapters.items()])
    monkeypatch.setattr(addresses, "default_gateways", list)
    site = table.server.site
    assert site.links()[1].url == f"{table.url}/join/{table.screen.key}"
    site.lan = True  # it goes on listening on loopback alone
    assert site.links()[1].url == f"http://10.0.0.7:{table.port}/join/{table.screen.key}"
    assert site.links()[1].qr.startswith("data:image/svg+xml")
