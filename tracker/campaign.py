"""The Python API. The `tracker` command is built on it."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tracker.desk import recording
from tracker.desk.recording import Clock, system_clock
from tracker.domain.records import BOOK
from tracker.domain.referee import Order, Referee
from tracker.errors import Refusal
from tracker.files import PathLike, read_text
from tracker.history.edits import VERBS, Edit
from tracker.history.entries import GAME, REDO, UNDO
from tracker.history.places import parse_key
from tracker.history.state import State
from tracker.queries import query_named
from tracker.queries.view import Json, View
from tracker.rules.rule_files import MAX_RULES_FILE
from tracker.store import file
from tracker.store.file import CampaignFile
from tracker.store.log import Progress
from tracker.store.projections import Projections
from tracker.text import choose, shown

if TYPE_CHECKING:
    from tracker.desk.correcting import Judgement


def _quietly(doing: str, done: int, total: int) -> None:
    pass


def _rules_text(path: PathLike) -> str:
    return read_text(path, MAX_RULES_FILE, "a rules file")


def _order(command: str, args: dict[str, Any]) -> Order:
    """Files are read here, before any lock is taken; the log keeps what they held."""
    args = dict(args)
    seed, hold = args.pop("seed", None), args.pop("_hold", ())
    if command == "rules load" and "file" in args:
        args |= {"rules": _rules_text(args["file"]), "file": Path(args["file"]).name}
    elif command == "import roster" and "file" in args:
        from tracker.exchange.roster import RosterFile

        args |= {"roster": RosterFile(args["file"]), "file": Path(args["file"]).name}
    elif args.get("card") is not None:
        from tracker.exchange.cards import from_card

        args = from_card(command, args)
    elif args.get("set") is not None:
        raise Refusal("--set chooses among cards, so it goes with --card.")
    args.pop("cards", None)
    return Order(command, args, seed, frozenset(hold))


def _edit(given: Sequence[Any]) -> Edit:
    verb = choose(given[0] if given else "", VERBS, "edit")
    if len(given) not in ((3, 4) if verb in ("amend", "insert") else (2,)):
        raise Refusal(
            f"{shown(given)} is not an edit.", 'Give ("void", 17) or ("amend", 17, command, args).'
        )
    order = _order(given[2], given[3] if given[3:] else {}) if given[2:] else None
    return Edit(verb, parse_key(given[1]), order)


class Campaign:
    """One campaign file. It holds a lock only during a call, or inside `batch`.

    Results are the values that the command line prints with `--json`. Whatever cannot be done
    raises a `TrackerError`, and writes nothing.
    """

    def __init__(
        self, path: PathLike, *, clock: Clock = system_clock, progress: Progress = _quietly
    ) -> None:
        self._file = CampaignFile.open(path, progress)
        self._clock = clock

    @classmethod
    def open(
        cls, path: PathLike, *, clock: Clock = system_clock, progress: Progress = _quietly
    ) -> Self:
        """Open a campaign that exists. `progress` hears (doing, done, total) during long work."""
        return cls(path, clock=clock, progress=progress)

    @classmethod
    def create(
        cls,
        path: PathLike,
        name: str,
        *,
        currency: str | None = None,
        articles: str | None = None,
        date: str | None = None,
        rules: PathLike | None = None,
        clock: Clock = system_clock,
    ) -> Self:
        """Found a campaign in a new file."""
        args = {"name": name, "currency": currency, "articles": articles, "date": date}
        args["rules"] = None if rules is None else _rules_text(rules)
        founding = Referee().type_in(Order("init", args), State(), (1,), None)
        with file.create(path, _quietly) as books:
            recording.append(
                books, clock, GAME, founding.written, founding.command, founding.events
            )
        return cls(path, clock=clock)

    @classmethod
    def import_log(cls, export: PathLike, path: PathLike, *, progress: Progress = _quietly) -> Self:
        """Make a new campaign file from what `export_log` wrote."""
        from tracker.exchange.log_lines import read_log

        with file.create(path, progress) as books:
            books.log.extend(read_log(export, progress))
        return cls(path, progress=progress)

    def close(self) -> None:
        self._file.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _commits(self) -> int:
        """How many transactions have added to the log and committed. Ctrl-C never skews it."""
        return len(self._file.commits)

    @property
    def currency(self) -> str:
        with self._file.reading() as books:
            return str(books.state[BOOK].currency)

    def record(self, command: str, /, *, dry_run: bool = False, **args: Any) -> Json:
        """Write one entry: `record("board roll", attacker="6311", defender=[4, 3, 3])`."""
        order = _order(command, args)
        with self._file.writing(dry_run) as books:
            result = recording.record(books, self._clock, order, dry_run)
        return result | {"notes": getattr(order.args.get("roster"), "notes", [])}

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Write several entries in one transaction: all of them or none, and much faster."""
        with self._file.writing():
            yield

    def ask(
        self,
        query: str,
        /,
        *,
        at: int | str | None = None,
        as_recorded: bool = False,
        recent: int | None = None,
        **args: Any,
    ) -> Any:
        """Answer a query: `ask("ship show", ship="Zephyr")`. `recent` cuts histories short."""
        answer = query_named(query)
        try:
            inspect.signature(answer).bind(None, **args)
        except TypeError as error:
            raise Refusal(f"{query}: {error}.") from None
        with self._file.reading() as books:
            view = View(books.log, books.state).at(at, as_recorded)
            view.recent, view.as_recorded = recent, as_recorded
            return answer(view, **args)

    def undo(self, count: int = 1) -> Json:
        with self._file.writing() as books:
            return recording.step(books, self._clock, UNDO, count)

    def redo(self, count: int = 1) -> Json:
        with self._file.writing() as books:
            return recording.step(books, self._clock, REDO, count)

    def _correct(self, judge: Callable[[Projections], "Judgement"], flags: dict[str, Any]) -> Json:
        from tracker.desk.correcting import Consent, commit

        consent = Consent(**flags)
        with self._file.writing(consent.dry_run) as books:
            return commit(books, self._clock, judge(books), consent)

    def correct(self, edits: Iterable[Sequence[Any]], reason: str, **consent: Any) -> Json:
        """Make one correction of edits like `("void", 17)` and `("amend", 9, "rest", {"days": 3})`.

        `consent` is `recompute`, `cascade`, `dry_run`, and `head`, which refuses unless that is
        still the last entry. Without the consent it needs, it raises `NeedsConsent`.
        """
        from tracker.desk.correcting import judge

        wanted = [_edit(given) for given in edits]
        return self._correct(lambda books: judge(books, wanted, reason), consent)

    def undo_session(self, number: int | str, reason: str | None = None, **consent: Any) -> Json:
        from tracker.desk.shortcuts import session_undone

        return self._correct(lambda books: session_undone(books, number, reason), consent)

    def choose_loss(self, loss: str, ship: str | None = None, **consent: Any) -> Json:
        """Amend a boarding's latest round, so that the loser gives up `"mast"` or someone named."""
        from tracker.desk.shortcuts import loss_chosen_again

        return self._correct(lambda books: loss_chosen_again(books, ship, loss), consent)

    def verify(self) -> Json:
        from tracker.store.verify import verify

        with self._file.transaction(write=False) as books:
            return verify(books)

    def rebuild(self) -> Json:
        """Write the projections afresh from the log, and put back any missing trigger."""
        with self._file.transaction(write=True) as books:
            books.log.restore_triggers()
            books.rebuild()
            return {"entries": books.log.last, "fingerprint": books.log.fingerprint}

    def backup(self, path: PathLike) -> Json:
        with self._file.copy(path) as copy, copy.transaction(write=False) as books:
            return {
                "file": str(path),
                "entries": books.log.last,
                "fingerprint": books.log.fingerprint,
            }

    def fork(self, path: PathLike, at: int | str | None = None) -> Json:
        """A new campaign file whose story stops at a point."""
        from tracker.desk.correcting import cut_off

        with self._file.copy(path) as copy, copy.writing() as books:
            view = View(books.log, books.state)
            point = view.point(at) if at is not None else view.latest
            reason = f"forked at {'the latest entry' if at is None else at}"
            cut_off(books, self._clock, point, reason)
            return {"file": str(path), "at": at, "entry": books.log.last}

    def export_log(self) -> Iterator[str]:
        """The log as lines of JSON, the last with its count and fingerprint."""
        from tracker.exchange.log_lines import log_lines

        with self._file.unlocked() as log:
            yield from log_lines(log)

    def _draft(self, id: str, answers: Json | None = None) -> Json:
        """Read, or keep, guided play's answers towards an entry."""
        with self._file.writing(dry_run=answers is None) as books:
            if answers is not None:
                books.keep_draft(id, answers)
            return books.draft(id)
