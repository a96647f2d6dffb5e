"""Keeping the projections in step with the log: forwards, backwards and from scratch."""

import sqlite3
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import groupby, islice
from typing import Any, TypeVar

from msgspec import Raw

from tracker.engine.records import HEADER, RULES, Header, compared_kinds
from tracker.errors import FileProblem
from tracker.game.catalogue import fold
from tracker.history.places import Point
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.store import shape
from tracker.store.database import RECOVER
from tracker.store.log import Log
from tracker.store.states import PackedState, StoredState
from tracker.store.tables import TABLE_NAMES, decode, encode, kind_for, table_for
from tracker.store.timeline import bulk_work, state_at

D = TypeVar("D")
REACH = 1_000  # entries that can be stepped back over without reading the whole log
_PACK_EVERY = 2_000
TABLES = ("bookmark", "before_images", "drafts", *TABLE_NAMES.values())
_RETIRED_TABLES = ("careers",)  # which earlier releases made


def _by_anchor(state: State, story: Iterable[Step]) -> Iterator[tuple[int, State]]:
    """What each entry writes, together with those inserted before it. The caller applies it."""
    for anchor, steps in groupby(story, lambda step: step.place[0]):
        yield anchor, fold(Overlay(state), steps)


def _image(state: State, written: State) -> str:
    return encode({id: state.lookup(id) for id in written}).decode()


def project(log: Log) -> tuple[PackedState, dict[int, str]]:
    """The state that the whole log comes to, and the before-images of its last entries."""
    horizon, state, images = max(0, log.last - REACH), PackedState(), {}
    story = log.story(1, horizon, "Replaying the log")
    while steps := list(islice(story, _PACK_EVERY)):
        fold(state, steps)
        state.pack()
    for anchor, written in _by_anchor(state, log.story(horizon + 1)):
        if written:
            images[anchor] = _image(state, written)
            state.update(written)
    state.pack()
    return state, images


class Projections:
    """The projection tables, for one transaction."""

    def __init__(self, db: sqlite3.Connection, log: Log) -> None:
        self.db = db
        self.log = log
        self.state = StoredState(db)

    def _schema(self) -> list[tuple[str, str, str]]:
        query = "SELECT type, name, sql, tbl_name FROM sqlite_master WHERE sql NOT NULL ORDER BY 2"
        return [row[:3] for row in self.db.execute(query) if row[3] in TABLES]

    def _layout(self) -> str:
        return sha256(repr(self._schema()).encode()).hexdigest()

    def _bookmark(self) -> tuple[int, str] | None:
        """The entry and hash that they were left at, if they are laid out as this code has it."""
        query = "SELECT entry, hash FROM bookmark WHERE version = ? AND layout = ?"
        try:
            return self.db.execute(query, (shape.version(), self._layout())).fetchone()  # type: ignore[no-any-return]
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:  # a missing table or column
                raise
            return None

    def check_log_is_not_cut(self) -> None:
        mark = self._bookmark()
        if mark and isinstance(mark[0], int) and mark[0] > self.log.last:
            raise FileProblem(
                f"The log ends at entry {self.log.last}, but it once ran to {mark[0]}: "
                f"entry {self.log.last + 1} has been removed by another program, or by damage.",
                RECOVER,
            )

    def are_current(self) -> bool:
        """It also checks the log's last entry, which everything that is done next rests on."""
        self.log.get(self.log.last)
        if self._bookmark() == (self.log.last, self.log.fingerprint):
            return self.state.find(HEADER) is not None
        self.check_log_is_not_cut()
        return False

    def _move_bookmark(self) -> None:
        self.db.execute("DELETE FROM before_images WHERE anchor <= ?", (self.log.last - REACH,))
        head = self.log.last, self.log.fingerprint
        self.db.execute("UPDATE bookmark SET entry = ?, hash = ?", head)

    def _apply(self, anchor: int, written: State) -> None:
        if written:
            image = anchor, _image(self.state, written)
            self.db.execute("INSERT INTO before_images (anchor, records) VALUES (?, ?)", image)
            self.state.save(written)

    def advance(self, written: State) -> None:
        """Take in the game entry just appended."""
        self._apply(self.log.last, written)
        self._move_bookmark()

    def _within_reach(self, anchor: int) -> bool:
        return anchor > max(1, self.log.last - REACH)

    def _as_before(self, anchor: int) -> dict[str, Any]:
        query = "SELECT records FROM before_images WHERE anchor >= ? ORDER BY anchor DESC"
        texts: dict[str, Raw] = {}
        for (image,) in self.db.execute(query, (anchor,)).fetchall():
            texts |= decode(dict[str, Raw], image)
        return {id: decode(kind_for(id) | None, text) for id, text in texts.items()}

    def before(self, anchor: int) -> tuple[State, State]:
        """Two copies, free to change, of the state before an entry and its inserts."""
        if not self._within_reach(anchor):
            state = state_at(self.log, Point((anchor - 1,)))
            return state, State(state)
        records, first, second = self._as_before(anchor), Overlay(self.state), Overlay(self.state)
        first.update(records)
        second.update(records)
        return first, second

    def reapply_from(self, anchor: int) -> State:
        """Take in an undo, redo or correction that changed the story from `anchor` on.

        Returns the state as it was, as far as a comparison needs it.
        """
        old = Overlay(self.state)
        if not self._within_reach(anchor):
            kinds: list[Any] = compared_kinds()
            old.update({each.id: each for kind in kinds for each in self.state.select(kind)})
            old.update({id: self.state.lookup(id) for id in (HEADER, RULES)})
            self.rebuild()
            now = (each.id for kind in kinds for each in self.state.select(kind))
            old.update({id: None for id in now if id not in old})
            return old
        rewound = self._as_before(anchor)
        old.update({id: self.state.lookup(id) for id in rewound})
        self.state.save(rewound)
        self.db.execute("DELETE FROM before_images WHERE anchor >= ?", (anchor,))
        for number, written in _by_anchor(self.state, self.log.story(anchor)):
            old.update({id: self.state.lookup(id) for id in written if id not in old})
            self._apply(number, written)
        self._move_bookmark()
        return old

    def _create(self) -> None:
        from tracker.store.schema import projection_schema

        for table in (*TABLES, *_RETIRED_TABLES):
            self.db.execute(f"DROP TABLE IF EXISTS {table}")
        for statement in projection_schema():
            self.db.execute(statement)
        row = shape.version(), self._layout()
        self.db.execute(
            "INSERT INTO bookmark (version, layout, entry, hash) VALUES (?,?,0,'')", row
        )

    @bulk_work()
    def rebuild(self) -> None:
        state, images = project(self.log)
        if not state.holds_any(Header):
            raise FileProblem("The log founds no campaign.", RECOVER)
        if not self._bookmark():
            self._create()
        # Indexes are quicker to make afresh than to keep up row by row.
        indexes = {name: sql for kind, name, sql in self._schema() if kind == "index"}
        for name in indexes:
            self.db.execute(f"DROP INDEX {name}")
        for name in set(TABLES) - {"bookmark", "drafts"}:
            self.db.execute(f"DELETE FROM {name}")
        for done, kind in enumerate(TABLE_NAMES):
            self.log.progress("Writing the projections", done, len(TABLE_NAMES))
            state.write(self.db, table_for(self.db, kind))
        self.db.executemany("INSERT INTO before_images VALUES (?, ?)", images.items())
        for sql in indexes.values():
            self.db.execute(sql)
        self.state.clear()
        self._move_bookmark()

    def draft(self, id: str, kind: type[D]) -> D | None:
        """The guide's answers towards an entry. They are no part of the log."""
        row = self.db.execute("SELECT answers FROM drafts WHERE id = ?", (id,)).fetchone()
        return decode(kind, row[0]) if row else None

    def drafts(self, prefix: str, kind: type[D]) -> dict[str, D]:
        """Those whose ids begin with a prefix of plain words."""
        query = "SELECT id, answers FROM drafts WHERE id GLOB ? ORDER BY id"
        rows = self.db.execute(query, (f"{prefix}*",)).fetchall()
        return {id: decode(kind, text) for id, text in rows}

    def keep_draft(self, id: str, draft: object | None) -> None:
        self.db.execute("DELETE FROM drafts WHERE id = ?", (id,))
        if draft is not None:
            row = id, encode(draft).decode()
            self.db.execute("INSERT INTO drafts (id, answers) VALUES (?, ?)", row)
