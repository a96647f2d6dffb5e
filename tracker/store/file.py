"""A campaign file and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tracker.files import PathLike, new_file
from tracker.store import database
from tracker.store.log import Log, Progress
from tracker.store.projections import Projections


class CampaignFile:
    def __init__(
        self, path: Path, db: sqlite3.Connection, writable: bool, progress: Progress
    ) -> None:
        self.path = path
        self.db = db
        self.writable = writable
        self.progress = progress
        self._batch: Projections | None = None
        self.commits: list[None] = []  # an item for each transaction that lengthened the log

    @classmethod
    def open(cls, path: PathLike, progress: Progress) -> "CampaignFile":
        return cls(Path(path), *database.open_campaign(path), progress)

    @contextmanager
    def transaction(self, write: bool) -> Iterator[Projections]:
        """The tables as they are, current or not. Inside another transaction it is a savepoint."""
        if write and not self.writable:
            raise database.read_only(self.path)
        db, nested = self.db, self.db.in_transaction
        with database.translated(self.path):
            db.execute("SAVEPOINT part" if nested else "BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                books = self._batch or Projections(db, Log(db, self.progress))
                last = books.log.last
                yield books
                if write and not nested and Log(db, self.progress).last > last:
                    # One call into C commits and counts, so Ctrl-C cannot land between the two.
                    self.commits.extend(map(sqlite3.Connection.commit, [db]))
                else:
                    db.execute("RELEASE part" if nested else "COMMIT" if write else "ROLLBACK")
            except BaseException:
                self._batch = None  # what it has cached may have been rolled back
                if not nested:
                    db.rollback()
                elif db.in_transaction:
                    db.execute("ROLLBACK TO part")
                    db.execute("RELEASE part")
                raise
            finally:
                self._batch = self._batch if nested else None

    @contextmanager
    def unlocked(self) -> Iterator[Log]:
        """Entries never change, so they can be read piecemeal without keeping writers waiting."""
        with database.translated(self.path):
            yield Log(self.db, self.progress)

    def _refresh_in_memory(self) -> None:
        """A read-only file cannot have its projections rebuilt, so a copy of it has."""
        with database.translated(self.path):
            self.db = database.in_memory(self.db)
        with CampaignFile(self.path, self.db, True, self.progress).writing():
            pass

    @contextmanager
    def writing(self, dry_run: bool = False) -> Iterator[Projections]:
        """Current projections under the write lock. A dry run only reads."""
        with self.reading() if dry_run else self.transaction(write=True) as projections:
            if not (dry_run or self._batch or projections.are_current()):
                projections.rebuild()
            self._batch = projections
            yield projections

    @contextmanager
    def reading(self) -> Iterator[Projections]:
        while True:
            with self.transaction(write=False) as projections:
                if self._batch or projections.are_current():
                    yield projections
                    return
            if not self.writable:
                self._refresh_in_memory()
            else:
                with self.writing():
                    pass  # which rebuilds them

    @contextmanager
    def copy(self, target: PathLike) -> Iterator["CampaignFile"]:
        """A copy, which can still be changed before it gets its name."""
        with new_file(target) as draft, database.translated(Path(target)):
            database.copy(self.db, draft)
            with closing(database.connect(draft)) as db:
                yield CampaignFile(Path(target), db, True, self.progress)


@contextmanager
def create(target: PathLike, progress: Progress) -> Iterator[Projections]:
    """An empty log to fill. The file appears when it is whole, with its projections."""
    from tracker.store import migrate

    path = Path(target)
    with new_file(path) as draft, database.translated(path), closing(database.connect(draft)) as db:
        migrate.upgrade(db)
        with CampaignFile(path, db, True, progress).transaction(write=True) as projections:
            yield projections
            projections.rebuild()
