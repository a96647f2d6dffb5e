"""The replies to recent writes, so that a double tap or a retry records nothing more.

They are kept in a file beside the campaign, since a retry is likeliest just after a restart.
"""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from weakref import WeakValueDictionary

from starlette.responses import Response

from tracker.errors import Refusal
from tracker.files import explained
from tracker.web.server.problems import Stale
from tracker.web.server.seats import Seat

_KEPT = 500  # for each seat, so that nobody can push out another's
_SCHEMA = """CREATE TABLE IF NOT EXISTS receipts (
    seat TEXT, token TEXT, request TEXT, status INTEGER, headers TEXT, body BLOB,
    UNIQUE (seat, token))"""


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _connect(file: Path) -> sqlite3.Connection:
    with explained("write", file):
        file.touch(mode=0o600)
    db = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    try:
        # They must outlast the program, not a power cut, so no answer waits for the disk.
        db.execute("PRAGMA synchronous = OFF")
        db.execute(_SCHEMA)
        db.execute("SELECT count(body) FROM receipts").fetchall()
    except sqlite3.DatabaseError:
        db.close()
        raise
    return db


class Receipts:
    def __init__(self, campaign: Path) -> None:
        file = Path(f"{campaign}.receipts")
        try:
            self._db = _connect(file)
        except sqlite3.DatabaseError:
            with explained("write", file):
                file.unlink()
            self._db = _connect(file)
        self._turn = threading.Lock()
        self._under_way: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    def close(self) -> None:
        with self._turn:
            self._db.close()

    def _run(self, sql: str, *values: object) -> sqlite3.Row | None:
        with self._turn:
            rows: list[sqlite3.Row] = self._db.execute(sql, values).fetchall()
        return rows[0] if rows else None

    @contextmanager
    def _alone(self, name: str) -> Iterator[None]:
        with self._turn:
            first_come = self._under_way.setdefault(name, threading.Semaphore())
        with first_come:
            yield

    def once(self, seat: Seat, token: str, request: str, act: Callable[[], Response]) -> Response:
        """Act, unless this token already has. A refusal wrote nothing, so it is not kept."""
        name, request = (seat.path, _hashed(token)), _hashed(request)
        this_one = "WHERE seat = ? AND token = ?"
        with self._alone("".join(name)):
            query = f"SELECT request, status, headers, body FROM receipts {this_one}"
            if kept := self._run(query, *name):
                return _replayed(kept, request)
            self._run("INSERT INTO receipts (seat, token, request) VALUES (?,?,?)", *name, request)
            reply = act()
            if reply.status_code >= 400 or not hasattr(reply, "body"):  # a download has none
                self._run(f"DELETE FROM receipts {this_one}", *name)
            else:
                headers = {k: v for k, v in reply.headers.items() if k != "set-cookie"}
                values = reply.status_code, json.dumps(headers), bytes(reply.body)
                update = "UPDATE receipts SET status = ?, headers = ?, body = ?"
                self._run(f"{update} {this_one}", *values, *name)
                self._forget_oldest(seat)
            return reply

    def _forget_oldest(self, seat: Seat) -> None:
        oldest = "SELECT rowid FROM receipts WHERE seat = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        self._run(f"DELETE FROM receipts WHERE rowid IN ({oldest})", seat.path, _KEPT)


def _replayed(kept: sqlite3.Row, request: str) -> Response:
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
