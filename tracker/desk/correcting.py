"""Judging a correction against the story, and writing it."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.desk.preview import preview, unfit
from tracker.desk.recording import Clock, append, what_next
from tracker.domain.referee import Referee
from tracker.errors import NeedsConsent, Refusal
from tracker.history.edits import Edit, Plan, find
from tracker.history.entries import CORRECTION, CorrectionRevised, Request, Revision
from tracker.history.rebase import Rebase, Unfit
from tracker.queries.entries import control_lines, events_json
from tracker.queries.view import Json, Point, View
from tracker.store.projections import Projections, bulk_work
from tracker.text import MAX_NOTE, clean, listed, plural


class Consent(NamedTuple):
    recompute: bool = False
    cascade: bool = False
    dry_run: bool = False
    head: int | None = None  # the last entry when the preview was shown


class Judgement(NamedTuple):
    request: Request
    anchor: int
    rebase: Rebase
    verdicts: dict[int, str]


def _first_anchor(books: Projections, edits: Sequence[Edit]) -> int:
    anchors = []
    for edit in edits:
        entry, place = find(edit.target, books.log.get)
        anchors.append(place[0] if place else entry.number)
        if entry.kind == CORRECTION and edit.target == str(entry.number):
            # Voiding one correction can bring another back, so all of them bear on it.
            return 1
    return min(anchors)


def _seeded(edit: Edit, fingerprint: str, index: int) -> Edit:
    """An insert rolls once: until the log moves, its preview and its writing get the same dice."""
    if edit.verb != "insert" or edit.order.seed is not None:
        return edit
    return edit._replace(order=edit.order._replace(seed=int(fingerprint[:15], 16) + index))


@bulk_work()
def judge(books: Projections, edits: Sequence[Edit], reason: object) -> Judgement:
    log, why = books.log, clean(reason, "reason", MAX_NOTE)
    if not edits:
        raise Refusal("The correction holds no edit.", "Write one on each line, like: void 17")
    plan = Plan(log.last + 1, log.amendments(_first_anchor(books, edits)), log.get, log.step)
    plan.add([_seeded(edit, log.fingerprint, index) for index, edit in enumerate(edits)])
    anchor = min((place[0] for place in plan.wishes), default=log.last)
    rebase = Rebase(Referee(books.state), *books.before(anchor))
    try:
        rebase.run(log.story(anchor, doing="Deciding what follows again"), plan.wishes)
    except Unfit as error:
        raise unfit(error) from None
    request = Request(CORRECTION, why, edits=tuple((edit.verb, edit.target) for edit in edits))
    return Judgement(request, anchor, rebase, plan.verdicts)


def _require_consent(result: Json, consent: Consent) -> None:
    effects = {
        "--recompute": (result["recomputed"], consent.recompute, "change"),
        "--cascade": (result["dropped"], consent.cascade, "drop"),
    }
    missing = {flag: e for flag, e in effects.items() if e[0] and not e[1]}
    result["needs"] = list(missing)
    if missing and not consent.dry_run:
        would = listed(
            f"{verb} {plural(len(keys), 'later entry', 'later entries')}"
            for keys, _, verb in missing.values()
        )
        raise NeedsConsent(
            f"This correction would {would}, so nothing was written.",
            f"To go ahead, type it again with {' '.join(missing)}.",
            result,
        )


@bulk_work()
def commit(books: Projections, clock: Clock, judged: Judgement, consent: Consent) -> Json:
    if consent.head not in (None, books.log.last):
        raise Refusal(
            "The log has moved on since that preview, so nothing was written.",
            "Type the correction again to see what it would do now.",
        )
    result = preview(View(books.log, books.state), judged.request, judged.rebase)
    _require_consent(result, consent)
    if consent.dry_run:
        return result
    verdicts = [CorrectionRevised(fate, number) for number, fate in judged.verdicts.items()]
    events = [*verdicts, *judged.rebase.revisions]
    entry = append(books, clock, CORRECTION, books.state, judged.request, events)
    touched = books.retell(judged.anchor)
    return result | {
        "entry": entry.number,
        "events": events_json(entry.events),
        "lines": control_lines(entry),
        "next": what_next(View(books.log, books.state), touched),
    }


@bulk_work()
def cut_off(books: Projections, clock: Clock, point: Point, reason: str) -> None:
    """Remove all that follows a point. Nothing follows that, so there is nothing to judge."""
    after = (step for step in books.log.story(point.place[0]) if not point.covers(step.place))
    events = [Revision("voided", step.place) for step in after if not step.removed]
    append(books, clock, CORRECTION, books.state, Request("fork", reason), events)
    books.retell(point.place[0])
