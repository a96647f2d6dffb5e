"""Idempotency keys: recent writes' replies are kept, so that a retry records nothing more.

They are kept in a file beside the campaign, since a retry is likeliest just after a restart.
One counts only while the campaign holds the position at which it was given.
A form's key is a hidden field, which also names the position at which the form was drawn.
"""

import json
import re
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from starlette.responses import Response

from tracker.backend import HASH_DIGITS, NO_CAMPAIGN, Position
from tracker.errors import Refusal
from tracker.support.files import explained
from tracker.web.server.problems import Stale
from tracker.web.server.seats import Seat
from tracker.web.server.site import Site

_FORM_TOKEN = re.compile(rf"[0-9a-f]+_([0-9]{{1,18}})_([0-9a-f]{{{HASH_DIGITS}}})")
_KEPT = 500  # for each seat, so that nobody can push out another's
_SCHEMA = """
CREATE TABLE IF NOT EXISTS replies (
    seat TEXT, token TEXT, request TEXT, status INTEGER, headers TEXT, body BLOB,
    entry INTEGER, hash TEXT);
CREATE INDEX IF NOT EXISTS replies_by_token ON replies (seat, token)"""


def new_form_token(drawn_at: Position | None) -> str:
    unique = secrets.token_hex(12)
    return f"{unique}_{drawn_at.entry}_{drawn_at.hash}" if drawn_at else unique


def drawn_at(form_token: str) -> Position | None:
    """None for a token that a script made up, or a page drawn while the file was unreadable."""
    found = _FORM_TOKEN.fullmatch(form_token)
    return Position(int(found[1]), found[2]) if found else None


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _connect(file: Path, now: Position) -> sqlite3.Connection:
    with explained("write", file):
        file.touch(mode=0o600)
    db = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    try:
        # They must outlast the program, not a power cut, so no answer waits for the disk.
        db.execute("PRAGMA synchronous = OFF")
        db.executescript(_SCHEMA)
        # A table of this name has no positions. Its replies count for the campaign as it stands.
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'receipts'").fetchall():
            db.execute("INSERT INTO replies SELECT *, ?, ? FROM receipts ORDER BY rowid", now)
            db.execute("DROP TABLE receipts")
        db.execute("SELECT count(body) FROM replies").fetchall()
    except sqlite3.DatabaseError:
        db.close()
        raise
    return db


class KeptReplies:
    def __init__(self, site: Site) -> None:
        self._site = site
        file = Path(f"{site.campaign}.receipts")
        try:
            self._db = _connect(file, self._now())
        except sqlite3.DatabaseError:
            with explained("write", file):
                file.unlink()
            self._db = _connect(file, self._now())
        self._turn = threading.Lock()
        self._under_way: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    def close(self) -> None:
        with self._turn:
            self._db.close()

    def _now(self) -> Position:
        return self._site.snapshot().last or NO_CAMPAIGN

    def _run(self, sql: str, *values: object) -> list[Any]:
        with self._turn:
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def _alone(self, name: str) -> Iterator[None]:
        with self._turn:
            first_come = self._under_way.setdefault(name, threading.Semaphore())
        with first_come:
            yield

    def once(self, seat: Seat, token: str, request: str, act: Callable[[], Response]) -> Response:
        """Act, unless this token already has. A refusal wrote nothing, so it is not kept."""
        name, request = (seat.path, _hashed(token)), _hashed(request)
        with self._alone("".join(name)):
            columns = "entry, hash, request, status, headers, body"
            query = f"SELECT {columns} FROM replies WHERE seat = ? AND token = ?"
            for entry, hash, *kept in self._run(f"{query} ORDER BY rowid DESC", *name):
                if self._site.holds(Position(entry, hash)):
                    return _replayed(kept, request)
            begin = "INSERT INTO replies (seat, token, request, entry, hash) VALUES (?,?,?,?,?)"
            self._run(begin, *name, request, *self._now())
            this_one = "WHERE rowid = (SELECT max(rowid) FROM replies WHERE seat = ? AND token = ?)"
            reply = act()
            if reply.status_code >= 400 or not hasattr(reply, "body"):  # a download has none
                self._run(f"DELETE FROM replies {this_one}", *name)
            else:
                headers = {k: v for k, v in reply.headers.items() if k != "set-cookie"}
                values = reply.status_code, json.dumps(headers), bytes(reply.body)
                update = "UPDATE replies SET status = ?, headers = ?, body = ?, entry = ?, hash = ?"
                self._run(f"{update} {this_one}", *values, *self._now(), *name)
                self._forget_oldest(seat)
            return reply

    def _forget_oldest(self, seat: Seat) -> None:
        oldest = "SELECT rowid FROM replies WHERE seat = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        self._run(f"DELETE FROM replies WHERE rowid IN ({oldest})", seat.path, _KEPT)


def _replayed(kept: list[Any], request: str) -> Response:
    first_request, status, headers, body = kept
    if first_request != request:
        raise Refusal(
            "That Idempotency-Key was used for a different request.", "Give each request its own."
        )
    if status is None:
        raise Stale(
            "The server stopped while it was recording this.",
            "Look at the log, and enter it again only if it is not there.",
        )
    return Response(body, status, json.loads(headers))
