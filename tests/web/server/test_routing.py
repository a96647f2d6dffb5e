"""Which address leads where, and the static files."""

import mimetypes

from tracker.web.server.csrf import HEADERS
from tracker.web.templating import STATIC

STATUSES = [
    ("gm", "GET", "/gm", 200),
    ("gm", "GET", "/gm/log/", 404),  # never a redirect, which would tell that a page exists
    ("gm", "GET", "/gmx", 404),
    ("gm", "GET", "/api/status/", 200),
    ("gm", "GET", "/api/undo", 405),
    ("gm", "GET", "/favicon.ico", 204),
    ("gm", "GET", "/static/", 404),
    ("gm", "GET", "/gm/static/../templating.py", 404),
    ("gm", "POST", "/gm/log", 405),
    ("gm", "PUT", "/gm/", 405),
    ("screen", "POST", "/table/", 403),
    ("screen", "GET", "/table/seats", 403),
    ("screen", "GET", "/api/nothing", 403),
    ("screen", "GET", "/player", 403),
    ("stranger", "GET", "/favicon.ico", 401),
    ("stranger", "PUT", "/gm", 401),
]


def test_each_address_has_its_status_and_the_security_headers(table):
    for seat, method, path, status in STATUSES:
        reply = getattr(table, seat).request(method, path)
        assert reply.status == status, (seat, method, path)
        assert {name: ", ".join(reply.headers.get_all(name)) for name in HEADERS} == HEADERS
        if status >= 400:
            assert set(reply.json) == {"message", "hint"}


def test_a_static_file_is_sent_once_with_its_type_whatever_the_system_says(company, serve):
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    for suffix in types:
        mimetypes.add_type("text/plain", suffix)  # as Windows' registry may
    screen = serve(company.path).screen
    for file in STATIC.iterdir():
        reply = screen.get(f"/static/{file.name}")
        assert reply.body == file.read_bytes()
        assert reply.headers.get_content_type() == types[file.suffix]
        again = screen.get(f"/table/static/{file.name}", {"If-None-Match": reply.headers["ETag"]})
        assert (again.status, again.body) == (304, b"")
        for each in (reply, again):
            assert each.headers.get_all("Cache-Control") == ["private, no-cache"]
