"""Judging a correction against the story, and writing it."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.desk.preview import preview, unfit
from tracker.desk.recording import Clock, append, what_next
from tracker.desk.remedies import Mending, dice_seed, loose_ends
from tracker.domain.referee import Referee
from tracker.errors import NeedsConsent, Refusal
from tracker.history.edits import Edit, Plan, find
from tracker.history.entries import CORRECTION, CorrectionRevised, Request, Revision
from tracker.history.places import Place, exact_key, key_of, public, story_order
from tracker.history.rebase import Rebase, Unfit
from tracker.queries.entries import consent_flags, control_lines, events_json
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
    edits: Sequence[Edit]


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
    if edit.verb != "insert" or edit.order.seed is not None:
        return edit
    return edit._replace(order=edit.order._replace(seed=dice_seed(fingerprint, index)))


def _plan(books: Projections, edits: Sequence[Edit], more_inserts: bool = False) -> Plan:
    log = books.log
    plan = Plan(log.last + 1, log.amendments(_first_anchor(books, edits)), log.get, log.step)
    seeded = [_seeded(edit, log.fingerprint, index) for index, edit in enumerate(edits)]
    plan.add(seeded, more_inserts)
    return plan


@bulk_work()
def judge(books: Projections, edits: Sequence[Edit], reason: object) -> Judgement:
    log, why = books.log, clean(reason, "reason", MAX_NOTE)
    if not edits:
        raise Refusal("The correction holds no edit.", "Write one on each line, like: void 17")
    plan = _plan(books, edits)
    anchor = min((place[0] for place in plan.wishes), default=log.last)
    referee = Referee(books.state)
    rebase = Rebase(referee, *books.before(anchor), plan.versions)
    try:
        rebase.run(log.story(anchor, doing="Deciding what follows again"), plan.wishes)
    except Unfit as error:
        raise unfit(error, referee, rebase.state) from None
    request = Request(CORRECTION, why, edits=tuple((edit.verb, edit.target) for edit in edits))
    return Judgement(request, anchor, rebase, plan.verdicts, edits)


def _mending(books: Projections, judged: Judgement) -> Mending | None:
    """The further edits that would save what the correction drops."""
    old = View(books.log, books.state)
    ends = list(loose_ends(old, View(books.log, judged.rebase.state, books.state)))
    if not (ends or judged.rebase.casualties):
        return None
    plan = _plan(books, judged.edits, more_inserts=True)
    mending = Mending(old, books.before(judged.anchor), plan, ends)
    try:
        mending.run(books.log.story(judged.anchor, doing="Looking for remedies"), plan.wishes)
    except Unfit:  # a remedy would get in the way of one of the correction's own edits
        return None
    return mending


def _left_dropped(books: Projections, judged: Judgement) -> list[Place]:
    """The entries that were dropped along with what this correction restores, and stay so."""
    amendments = books.log.amendments(_first_anchor(books, judged.edits))
    restored = [r.place for r in judged.rebase.revisions if r.fate == "restored" and not r.inverse]
    removals = {amendments.removed_by(place) for place in restored}
    for number, fate in judged.verdicts.items():
        if fate == "restored":
            removals.update(by for by, _ in amendments.verdicts[number])
    revised = {revision.place for revision in judged.rebase.revisions}
    dropped = (
        place
        for place, revisions in amendments.revisions.items()
        if revisions[-1][0] in removals and revisions[-1][1].fate == "dropped"
    )
    return sorted((place for place in dropped if place not in revised), key=story_order)


def _way_back(books: Projections, dropped: list[Place], reason: str) -> str | None:
    """The command that restores these entries, as far as the first that cannot stand."""
    while dropped:
        keys = [exact_key(place) for place in dropped]
        plan = _plan(books, [Edit("restore", key) for key in keys])
        rebase = Rebase(Referee(books.state), *books.before(dropped[0][0]), plan.versions)
        try:
            rebase.run(books.log.story(dropped[0][0]), plan.wishes)
        except Unfit as error:
            dropped = dropped[: dropped.index(error.step.place)]
            continue
        fates = {revision.fate for revision in rebase.revisions}
        return f"tracker restore {' '.join(keys)} {consent_flags(reason, fates)}"
    return None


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
    # Whoever has agreed to the drops needs no remedies, which take another pass to find.
    agreed = consent.cascade and consent.recompute and not consent.dry_run
    mending = None if agreed else _mending(books, judged)
    left = _left_dropped(books, judged)
    result = preview(View(books.log, books.state), judged.request, judged.rebase, mending)
    result |= {"still_dropped": [public(key_of(place)) for place in left], "way_back": None}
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
        "way_back": _way_back(books, left, judged.request.reason),
        "next": what_next(View(books.log, books.state), touched),
    }


@bulk_work()
def cut_off(books: Projections, clock: Clock, point: Point, reason: str) -> None:
    """Remove all that follows a point. Nothing follows that, so there is nothing to judge."""
    after = (step for step in books.log.story(point.place[0]) if not point.covers(step.place))
    events = [Revision("voided", step.place) for step in after if not step.removed]
    append(books, clock, CORRECTION, books.state, Request("fork", reason), events)
    books.retell(point.place[0])
