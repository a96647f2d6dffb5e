"""Each seat's key, kept in a file beside the campaign and so out of every backup and export."""

import secrets
import threading
from collections.abc import Iterable
from pathlib import Path

import msgspec

from tracker.errors import FileProblem
from tracker.files import draft_for, explained
from tracker.web.server.seats import GM, TABLE, Seat

_KEY_BYTES = 16


class _Stored(msgspec.Struct):
    # Browsers share cookies between ports, so each campaign's cookies need names of their own.
    cookie_prefix: str
    seats: dict[str, Seat]  # by key


class Keys:
    """Any thread may call it. `_stored` is replaced whole, so reading takes no lock."""

    def __init__(self, campaign: Path, *, renew: bool = False) -> None:
        self._file = Path(f"{campaign}.keys")
        self._changing = threading.Lock()
        if renew or not self._file.exists():
            self._stored = _Stored(f"tracker-{secrets.token_hex(4)}", {})
        else:
            self._stored = self._read()
        self.issue((GM, TABLE))

    def _read(self) -> _Stored:
        with explained("read", self._file):
            text = self._file.read_bytes()
        try:
            return msgspec.json.decode(text, type=_Stored)
        except (msgspec.DecodeError, UnicodeError):
            raise FileProblem(
                f"{self._file} is damaged.", "Add --new-keys, and give everyone their new link."
            ) from None

    def _keep(self, seats: dict[str, Seat]) -> None:
        stored = _Stored(self._stored.cookie_prefix, seats)
        with draft_for(self._file) as draft:
            draft.chmod(0o600)
            draft.write_bytes(msgspec.json.encode(stored))
            draft.replace(self._file)
        self._stored = stored

    def issue(self, seats: Iterable[Seat]) -> None:
        """Give a key to each of these that has none."""
        with self._changing:
            known = {seat.path for seat in self._stored.seats.values()}
            new = {secrets.token_hex(_KEY_BYTES): seat for seat in seats if seat.path not in known}
            if new:
                self._keep(self._stored.seats | new)

    def replace(self, seat: Seat) -> str:
        key = secrets.token_hex(_KEY_BYTES)
        with self._changing:
            others = {k: each for k, each in self._stored.seats.items() if each.path != seat.path}
            self._keep(others | {key: seat})
        return key

    def key_of(self, seat: Seat) -> str:
        return next(key for key, each in self._stored.seats.items() if each.path == seat.path)

    def seat_of(self, given: str) -> Seat | None:
        typed = given.encode(errors="replace")
        for key, seat in self._stored.seats.items():
            if secrets.compare_digest(key.encode(), typed):
                return seat
        return None

    def cookie_name(self, seat: Seat) -> str:
        return self._stored.cookie_prefix + seat.path.replace("/", ".")
