"""Bodies are limited, and a stalled or greedy client holds up nobody."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress

from starlette.responses import Response

from tracker.web.server import bodies, changes, connections, worker_pool


def stall(client, start):
    connection = socket.create_connection(("127.0.0.1", client.table.port), timeout=30)
    connection.sendall(start.format(key=client.key).encode())
    return connection


def heard(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1000)
    return b""


HALF_A_HEADER = "GET /api/status HTTP/1.1\r\nHo"
HALF_A_BODY = (
    "POST /api/action/injury HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"
    "Content-Length: 100\r\n\r\n{{"
)


def test_a_body_is_limited_to_a_megabyte_however_it_is_sent(table, entries):
    padded = b'{"text": "a"}'.ljust(1_000_000)
    for body in (padded + b" ", iter([padded, b" "])):  # the second is sent in chunks
        assert table.gm.request("POST", "/api/note", body).status == 413
    fields = [("args", " " * 600_000)] * 2
    assert table.gm.post("/api/note", fields, files={"file": ("a", b"a")}).status == 413
    assert entries() == 6
    assert table.gm.request("POST", "/api/note", padded).status == 200


def test_an_upload_is_limited_to_what_its_reader_takes(table, entries):
    def upload(client, path, size):
        return client.post(path, files={"file": ("rules.toml", b"#" * size)})

    assert upload(table.gm, "/api/import/roster", 21_000_001).status == 413
    assert "1 MB" in upload(table.gm, "/api/rules/load", 1_500_000).text
    assert upload(table.player("Blue"), "/api/answer", 1_500_000).status == 413
    assert entries() == 6


def test_stalled_clients_hold_up_nobody(action, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 10)
    blue = action.player("Blue")
    with ExitStack() as stack:
        stalled = [stack.enter_context(stall(blue, s)) for s in [HALF_A_HEADER, HALF_A_BODY] * 10]
        assert action.gm.post("/api/note", json={"text": "a"}).status == 200
        assert blue.post("/api/action/injury", json={"character": "Anne"}).status == 200
        assert heard(stalled[0]) == b""


def test_a_stalled_client_is_dropped(table, monkeypatch):
    monkeypatch.setattr(bodies, "SILENCE", 0.1)
    with stall(table.gm, HALF_A_HEADER) as first, stall(table.gm, HALF_A_BODY) as second:
        assert heard(first) == b""
        assert heard(second).startswith(b"HTTP/1.1 408")


def test_a_greedy_seat_waits_only_behind_itself(table, page, monkeypatch):
    monkeypatch.setattr(worker_pool, "MAX_WAITING", 4)
    blue, release = table.player("Blue"), threading.Event()
    page("/slow", seats=("player",))(lambda visit: Response(str(release.wait(30))))
    with ThreadPoolExecutor(5) as pool:
        flood = [pool.submit(blue.get, "/player/blue/slow") for _ in range(5)]
        try:
            assert next(as_completed(flood)).result().status == 429
            assert table.player("Red").get("/api/status").status == 200
            assert table.gm.post("/api/note", json={"text": "a"}).status == 200
        finally:
            release.set()
    assert sorted(each.result().status for each in flood) == [200, 200, 200, 200, 429]


def test_a_seat_cannot_hoard_streams(table):
    blue = table.player("Blue")
    streams = [blue.listen() for _ in range(changes.MAX_STREAMS + 1)]
    table.gm.post("/api/note", json={"text": "a"})
    assert streams[0].rest() == []
    assert streams[1].next_mark()


def test_a_reply_that_is_left_unread_is_dropped(table, page, monkeypatch):
    monkeypatch.setattr(bodies, "SILENCE", 0.1)
    size = 30_000_000  # more than the system's buffers hold
    page("/large")(lambda visit: Response(bytes(size)))
    request = "GET /gm/large HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n\r\n"
    with stall(table.gm, request) as connection:
        assert heard(connection).startswith(b"HTTP/1.1 200")
        time.sleep(0.6)
        assert sum(map(len, iter(lambda: heard(connection), b""))) < size - 1000


def test_an_event_stream_is_neither_stalled_nor_the_first_to_go(table, monkeypatch):
    monkeypatch.setattr(bodies, "SILENCE", 0.1)
    monkeypatch.setattr(connections, "MAX_IN_ALL", 3)
    stream = table.gm.listen()
    time.sleep(0.3)
    monkeypatch.setattr(bodies, "SILENCE", 60)
    with ExitStack() as stack:
        stalled = [stack.enter_context(stall(table.gm, HALF_A_HEADER)) for _ in range(5)]
        assert heard(stalled[0]) == b""
        table.gm.post("/api/note", json={"text": "a"})
        assert stream.next_mark()


def test_a_form_with_too_many_files_is_too_large(table):
    files = {f"file{n}": ("a", b"a") for n in range(bodies.MAX_FILES + 1)}
    assert table.gm.post("/api/note", files=files).status == 413
