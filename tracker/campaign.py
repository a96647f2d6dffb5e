"""The Python API. The front ends are built on it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, TypedDict, cast, overload

from tracker.engine.records import HEADER
from tracker.engine.runner import Order
from tracker.errors import NeedsConsent
from tracker.game.catalogue import runner
from tracker.history.entries import GAME
from tracker.history.state import State
from tracker.presentation.messages import Message, plain
from tracker.queries import secrecy
from tracker.queries.catalogue import checked_query
from tracker.queries.view import View
from tracker.services import recording, undoing
from tracker.services.orders import edits_for, order_for, rules_text
from tracker.services.recorder import Recorder
from tracker.services.recording import Clock, DividedJson, RecordedJson, system_clock
from tracker.services.undoing import SteppedJson
from tracker.store import copies, damage
from tracker.store.file import CampaignFile
from tracker.store.log import Progress
from tracker.store.projections import Projections
from tracker.support.decoding import Decoder, noted_on_errors
from tracker.support.files import PathLike
from tracker.support.text import true_or_false, whole

if TYPE_CHECKING:
    from tracker.queries.signatures import Asking
    from tracker.services.guide import Guide
    from tracker.services.preview import CorrectionJson
    from tracker.services.recovering import RecoveredJson
    from tracker.services.rewriting import Rewrite
    from tracker.services.rosters import RosterJson
    from tracker.store.verify import VerifiedJson
else:
    Asking = object  # it only tells type checkers what each query answers with


class HeadJson(TypedDict):
    entries: int
    fingerprint: str


class CopiedJson(HeadJson):
    file: str


class ForkedJson(TypedDict):
    file: str
    at: int | str | None
    entry: int


def _quietly(doing: str, done: int, total: int) -> None:
    pass


class Campaign(Asking):
    """One campaign file. It holds a lock only during a call, or inside `batch`.

    Results are the values that the command line prints with `--json`. Whatever cannot be done
    raises a `TrackerError`, and writes nothing.
    """

    notes: Sequence[str] = ()  # from `create`: how a rules file that is not Unicode was read
    # A result may hold a `Message`, which some encoders refuse, so programs get plain strings.
    _finished = staticmethod(plain)

    def __init__(
        self, path: PathLike, *, clock: Clock = system_clock, progress: Progress = _quietly
    ) -> None:
        self._file = CampaignFile.open(path, progress)
        self._clock = clock
        self._recorder = Recorder(self._file, clock)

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
        encoding: str | None = None,
        clock: Clock = system_clock,
    ) -> Self:
        """Found a campaign in a new file."""
        args = {"name": name, "currency": currency, "articles": articles, "date": date}
        decoder = Decoder(encoding)
        with noted_on_errors(decoder.notes):
            args["rules"] = None if rules is None else rules_text(rules, decoder)
            command, events, state = runner().type_in(Order("init", args), State(), (1,))
        with copies.create(path, _quietly) as projections:
            recording.append(projections, clock, GAME, state, command, events)
        campaign = cls(path, clock=clock)
        campaign.notes = cls._finished(decoder.notes)
        return campaign

    @classmethod
    def import_log(
        cls,
        export: PathLike,
        path: PathLike,
        *,
        encoding: str | None = None,
        progress: Progress = _quietly,
    ) -> Self:
        """Make a new campaign file from what `export_log` wrote."""
        from tracker.formats.log_lines import read_log

        with copies.create(path, progress) as projections:
            projections.log.extend(read_log(export, progress, encoding))
        return cls(path, progress=progress)

    @classmethod
    def recover(
        cls,
        damaged: PathLike,
        path: PathLike,
        with_: PathLike | Iterable[PathLike] = (),
        *,
        encoding: str | None = None,
        progress: Progress = _quietly,
    ) -> "RecoveredJson":
        """Make a new campaign file from all that the hash chain proves, and say what was `lost`.

        It reads the damaged file, its safety copy, and the backups and exports in `with_`.
        """
        from tracker.services.recovering import recover

        others = [with_] if isinstance(with_, str | os.PathLike) else list(with_)
        return cls._finished(recover(Path(damaged), path, others, progress, encoding))

    def close(self) -> None:
        self._file.handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def currency(self) -> str:
        with self._file.reading() as projections:
            return projections.state[HEADER].currency

    @cached_property
    def guide(self) -> "Guide":
        """What is due, as questions to answer. It is for the front ends, and may change."""
        from tracker.services.guide import Guide

        return Guide(self._recorder)

    @overload
    def record(
        self, command: Literal["prize divide"], /, *, dry_run: bool = False, **args: Any
    ) -> DividedJson: ...

    @overload
    def record(self, command: str, /, *, dry_run: bool = False, **args: Any) -> RecordedJson: ...

    def record(self, command: str, /, *, dry_run: bool = False, **args: Any) -> RecordedJson:
        """Write one entry: `record("board roll", attacker="6311", defender=[4, 3, 3])`."""
        order, dry_run = order_for(command, args), true_or_false(dry_run, "dry_run")
        if command == "import roster" and "file" in args:
            from tracker.services.rosters import with_reading

            return self._finished(
                with_reading(order, lambda: self._recorder.record(order, dry_run))
            )
        return self._finished(self._recorder.record(order, dry_run))

    def import_roster(
        self,
        file: PathLike,
        *,
        columns: Mapping[str, str] | None = None,
        sheet: str | Sequence[str] | None = None,
        add_ranks: bool = False,
        masts: int | None = None,
        holder: str | None = None,
        add_ship: Mapping[str, int] | None = None,
        encoding: str | None = None,
        dry_run: bool = False,
    ) -> "RosterJson":
        """Bring a spreadsheet over in one entry. `columns` maps a heading to a field, or "skip".

        The result's `columns` say how each was read, and so do those of a `Refusal` of its content.
        """
        choices: dict[str, Any] = {"columns": columns, "sheet": sheet, "encoding": encoding}
        choices |= {"add_ranks": add_ranks, "masts": masts, "holder": holder, "add_ship": add_ship}
        return cast(
            "RosterJson", self.record("import roster", file=file, dry_run=dry_run, **choices)
        )

    def import_fleets(
        self,
        file: PathLike,
        cards: PathLike | None = None,
        *,
        fleet: str | None = None,
        encoding: str | None = None,
        cards_encoding: str | None = None,
        dry_run: bool = False,
    ) -> RecordedJson:
        """Add the fleets in a posted list, in one entry. Its last event names each choice made."""
        choices = {"fleet": fleet, "encoding": encoding, "cards_encoding": cards_encoding}
        return self.record("import fleets", file=file, cards=cards, dry_run=dry_run, **choices)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Write several entries in one transaction: all of them or none, and much faster."""
        with self._recorder.writing():
            yield

    def _ask(
        self,
        query: str,
        /,
        *,
        at: int | str | None = None,
        as_recorded: bool = False,
        recent: int | None = None,
        seen_by: str | None = None,
        _collect: Callable[[Iterable[Any]], Any] = list,
        **args: Any,
    ) -> Any:
        """Answer a query: `ask("ship show", ship="Zephyr")`. `recent` cuts histories short.

        `seen_by` is a player's name or `"table"`, and leaves out what is secret from them.
        """
        answer = checked_query(query, args).answer
        as_recorded = true_or_false(as_recorded, "as_recorded")
        recent = None if recent is None else whole(recent, "recent", 0, 2**62)

        def ask(projections: Projections) -> Any:
            view = secrecy.present(projections, seen_by).at(at, as_recorded)
            view.recent, view.as_recorded, view.collect = recent, as_recorded, _collect
            return answer(view, **args)

        made, found = Message.made, self._file.read(ask)
        # Searching a long answer is slow, and a query makes its messages as it runs.
        return found if Message.made == made else self._finished(found)

    if not TYPE_CHECKING:  # type checkers see the signatures of `Asking` instead
        ask = _ask

    def undo(self, count: int = 1) -> SteppedJson:
        with self._file.writing() as projections:
            return self._finished(undoing.undo(projections, self._clock, count))

    def redo(self, count: int = 1) -> SteppedJson:
        with self._file.writing() as projections:
            return self._finished(undoing.redo(projections, self._clock, count))

    def _correct(
        self, rewrite: Callable[[Projections], "Rewrite"], keywords: dict[str, Any]
    ) -> "CorrectionJson":
        from tracker.services.correcting import Consent, commit

        consent = Consent.read(keywords)

        def correct(projections: Projections) -> "CorrectionJson":
            try:
                return self._finished(
                    commit(projections, self._clock, rewrite(projections), consent)
                )
            except NeedsConsent as needed:
                self._finished(needed.preview)
                raise

        if consent.dry_run:
            return self._file.read(correct)
        with self._file.writing() as projections:
            return correct(projections)

    def correct(
        self, edits: Iterable[Sequence[Any]], reason: str | None = None, **consent: Any
    ) -> "CorrectionJson":
        """Make one correction of edits like `("void", 17)` and `("amend", 9, "rest", {"days": 3})`.

        `consent` is `recompute`, `cascade`, `dry_run`, and `head`, which refuses unless that is
        still the last entry. Without the consent it needs, it raises `NeedsConsent`.
        A dry run needs no `reason`, and an insert may be at `"session:3"`.
        """
        from tracker.services.rewriting import rewrite

        wanted = edits_for(edits)
        dry_run = true_or_false(consent.get("dry_run"), "dry_run")
        return self._correct(lambda now: rewrite(now, wanted, reason, dry_run), consent)

    def undo_session(
        self, number: int | str, reason: str | None = None, **consent: Any
    ) -> "CorrectionJson":
        from tracker.services.common_corrections import session_undone

        return self._correct(lambda now: session_undone(now, number, reason), consent)

    def choose_loss(self, loss: str, ship: str | None = None, **consent: Any) -> "CorrectionJson":
        """Amend a boarding's latest round, so that the loser gives up `"mast"` or someone named."""
        from tracker.services.common_corrections import loss_chosen_again

        return self._correct(lambda now: loss_chosen_again(now, ship, loss), consent)

    def verify(self, against: PathLike | None = None) -> "VerifiedJson":
        """`against` is an earlier chronicle, whose history the log must still hold."""
        from tracker.services.comparing import read_chronicle
        from tracker.services.review import verify_and_review

        report = verify_and_review(self._file, None if against is None else read_chronicle(against))
        if report["first_bad_entry"]:
            damage.remember(self._file.handle.location, report["first_bad_entry"])
        return self._finished(report)

    def rebuild(self) -> HeadJson:
        """Write the projections afresh from the log, and put back any missing trigger."""
        log = copies.rebuild(self._file)
        return {"entries": log.last, "fingerprint": log.fingerprint}

    def backup(self, path: PathLike) -> CopiedJson:
        with copies.copy(self._file, path) as projections:
            log = projections.log
            return {"file": str(path), "entries": log.last, "fingerprint": log.fingerprint}

    def fork(self, path: PathLike, at: int | str | None = None) -> ForkedJson:
        """A new campaign file whose story stops at a point."""
        from tracker.services.correcting import cut_off

        with copies.copy(self._file, path) as projections:
            view = View(projections.log, projections.state)
            point = view.point(at) if at is not None else view.latest
            reason = f"forked at {'the latest entry' if at is None else at}"
            cut_off(projections, self._clock, point, reason)
            return {"file": str(path), "at": at, "entry": projections.log.last}

    def export_workbook(
        self, *, at: int | str | None = None, as_recorded: bool = False, seen_by: str | None = None
    ) -> bytes:
        """The books as an .xlsx file, with a sheet for each table."""
        from tracker.formats.books import all_records
        from tracker.formats.workbook_export import as_workbook

        tables = all_records(self._ask, at=at, as_recorded=as_recorded, seen_by=seen_by)
        return as_workbook(tables, self.currency)

    def export_log(self) -> Iterator[str]:
        """The log as lines of JSON, the last with its count and fingerprint."""
        from tracker.formats.log_lines import log_lines

        with self._file.unlocked() as log:
            yield from log_lines(log)
