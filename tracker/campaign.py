"""The Python API. The `tracker` command is built on it."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tracker.desk import recording
from tracker.desk.recording import Clock, system_clock
from tracker.domain.records import BOOK
from tracker.domain.referee import Order, Referee
from tracker.errors import FileProblem, Refusal
from tracker.files import PathLike, read_text
from tracker.history.edits import VERBS, Edit
from tracker.history.entries import GAME, REDO, UNDO
from tracker.history.places import parse_key
from tracker.history.state import State
from tracker.queries import query_named
from tracker.queries.view import Json, View
from tracker.rules.rule_files import MAX_RULES_FILE
from tracker.store import copies, damage
from tracker.store.file import CampaignFile
from tracker.store.log import Progress
from tracker.store.projections import Projections
from tracker.text import choose, shown, whole

if TYPE_CHECKING:
    from tracker.desk.correcting import Consent, Judgement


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


def _switch(name: str, value: object) -> bool:
    """Python would take "false" and "no" for true."""
    if value not in (True, False, None):
        raise Refusal(f"{name} must be True or False, not {shown(value)}.")
    return bool(value)


def _consent(given: dict[str, Any]) -> "Consent":
    from tracker.desk.correcting import Consent

    for name in given:
        if name not in Consent._fields:
            known = ", ".join(Consent._fields)
            raise Refusal(f"A correction takes no {shown(name)}.", f"Choose from: {known}.")
    head = given.get("head")
    return Consent(
        recompute=_switch("recompute", given.get("recompute")),
        cascade=_switch("cascade", given.get("cascade")),
        dry_run=_switch("dry_run", given.get("dry_run")),
        head=None if head is None else whole(head, "head", 0, 2**62),
    )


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
        self._session_notes: list[str] | None = None  # of a write whose safety copy is still due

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
        with copies.create(path, _quietly) as books:
            recording.append(
                books, clock, GAME, founding.written, founding.command, founding.events
            )
        return cls(path, clock=clock)

    @classmethod
    def import_log(cls, export: PathLike, path: PathLike, *, progress: Progress = _quietly) -> Self:
        """Make a new campaign file from what `export_log` wrote."""
        from tracker.exchange.log_lines import read_log

        with copies.create(path, progress) as books:
            books.log.extend(read_log(export, progress))
        return cls(path, progress=progress)

    @classmethod
    def recover(
        cls,
        damaged: PathLike,
        path: PathLike,
        with_: PathLike | Iterable[PathLike] = (),
        *,
        progress: Progress = _quietly,
    ) -> Json:
        """Make a new campaign file from all that the hash chain proves, and say what was `lost`.

        It reads the damaged file, its safety copy, and the backups and exports in `with_`.
        """
        from tracker.exchange.recovering import recover

        others = [with_] if isinstance(with_, str | os.PathLike) else list(with_)
        return recover(Path(damaged), path, others, progress)

    def close(self) -> None:
        self._file.handle.close()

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
        dry_run, order = _switch("dry_run", dry_run), _order(command, args)
        notes: list[str] = []  # in a batch, the safety copy adds to it as the batch ends
        if dry_run:
            result = self._file.read(
                lambda books: recording.record(books, self._clock, order, True)
            )
        else:
            with self._writing() as books:
                session = books.state[BOOK].session
                result = recording.record(books, self._clock, order, False)
                if session and session != books.state[BOOK].session:
                    self._session_notes = notes
        notes[:0] = [*result.get("notes", ()), *getattr(order.args.get("roster"), "notes", ())]
        return result | {"notes": notes}

    @contextmanager
    def _writing(self) -> Iterator[Projections]:
        """If a session ends inside, the safety copy follows the outermost commit."""
        if not self._file.in_transaction:
            self._session_notes = None
        with self._file.writing() as books:
            yield books
        if self._session_notes is not None and not self._file.in_transaction:
            self._session_notes += self._keep_safety_copy()

    def _keep_safety_copy(self) -> list[str]:
        """The entry is committed by now, so a failure here is a note and never an error."""
        from tracker.exchange import safety_copy

        try:
            with self._file.transaction(write=True) as books:
                return safety_copy.keep(self._file.handle.location, books.log)
        except FileProblem as problem:
            return [
                f"This is recorded, but the safety copy is not up to date. {problem.message} "
                "The next session's end tries again."
            ]

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Write several entries in one transaction: all of them or none, and much faster."""
        with self._writing():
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
        signature = inspect.signature(answer)
        try:
            signature.bind(None, **args)
        except TypeError as error:
            raise Refusal(f"{query}: {error}.") from None
        for name, parameter in signature.parameters.items():
            if isinstance(parameter.default, bool):
                _switch(name, args.get(name))
        as_recorded = _switch("as_recorded", as_recorded)
        recent = None if recent is None else whole(recent, "recent", 0, 2**62)

        def ask(books: Projections) -> Any:
            view = View(books.log, books.state).at(at, as_recorded)
            view.recent, view.as_recorded = recent, as_recorded
            return answer(view, **args)

        return self._file.read(ask)

    def undo(self, count: int = 1) -> Json:
        with self._file.writing() as books:
            return recording.step(books, self._clock, UNDO, count)

    def redo(self, count: int = 1) -> Json:
        with self._file.writing() as books:
            return recording.step(books, self._clock, REDO, count)

    def _correct(self, judge: Callable[[Projections], "Judgement"], flags: dict[str, Any]) -> Json:
        from tracker.desk.correcting import commit

        consent = _consent(flags)
        if consent.dry_run:
            return self._file.read(lambda books: commit(books, self._clock, judge(books), consent))
        with self._file.writing() as books:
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

        report = self._file.examine(verify)
        if report["first_bad_entry"]:
            damage.remember(self._file.handle.location, report["first_bad_entry"])
        return report

    def rebuild(self) -> Json:
        """Write the projections afresh from the log, and put back any missing trigger."""
        log = copies.rebuild(self._file)
        return {"entries": log.last, "fingerprint": log.fingerprint}

    def backup(self, path: PathLike) -> Json:
        with copies.copy(self._file, path) as books:
            log = books.log
            return {"file": str(path), "entries": log.last, "fingerprint": log.fingerprint}

    def fork(self, path: PathLike, at: int | str | None = None) -> Json:
        """A new campaign file whose story stops at a point."""
        from tracker.desk.correcting import cut_off

        with copies.copy(self._file, path) as books:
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
        with self._file.reading() if answers is None else self._file.writing() as books:
            if answers is not None:
                books.keep_draft(id, answers)
            return books.draft(id)
