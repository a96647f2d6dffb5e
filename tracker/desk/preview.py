"""What a correction would do, in game terms, and the further edits that would save later play."""

from collections.abc import Iterator

from tracker.domain.catalogue import COMMANDS, read_command
from tracker.domain.records import Boarding
from tracker.errors import Question, Refusal
from tracker.history.entries import Request, Revision
from tracker.history.places import exact_key, key_of, public, story_order
from tracker.history.rebase import Casualty, Rebase, Unfit
from tracker.history.state import Overlay
from tracker.history.story import Step
from tracker.queries.changes import changes
from tracker.queries.entries import edit_lines, typed_as
from tracker.queries.view import Json, View
from tracker.text import quote

MOST_TOLD = 20  # of the changed entries, and of the causes, are told in full


def _cures(refusal: Refusal) -> list[str]:
    """Single commands that would let a refused one stand."""
    return [line for line in refusal.first if " ".join(line.split()[:2]) in COMMANDS]


def unfit(error: Unfit) -> Refusal:
    """An edit that is not legal at its place, with a hint that fits a correction."""
    place = error.step.place if error.step.command else error.step.place[:-2]
    if cures := _cures(error.cause):
        hint = "It could stand with one of these edits before it, in one tracker correct FILE:\n"
        return Refusal(
            error.message, hint + "\n".join(f"  insert {exact_key(place)} -- {c}" for c in cures)
        )
    if isinstance(error.cause, Question) and error.cause.blank.endswith(">"):
        return Refusal(
            error.message, "A correction rolls no dice for an old entry: type them in it."
        )
    return Refusal(
        error.message, error.hint or f"To see that point: tracker status --at {exact_key(place)}"
    )


def _remedy(view: View, step: Step, refusal: Refusal) -> Iterator[str]:
    key = exact_key(step.place)
    if isinstance(refusal, Question):
        command = read_command(step.command)
        instead: dict[str, str | None] = {}
        for question in (refusal, *refusal.others):
            first, *rivals = command.flags_for(question.flag)
            instead |= {first: question.blank} | dict.fromkeys(rivals)
        yield f"amend {key} -- {typed_as(view, step.command, **instead)}"
    yield from (f"insert {key} -- {cure}" for cure in _cures(refusal)[:1])


def _endings(old: View, new: View) -> Iterator[str]:
    """For each boarding that no longer ends, entries that end it as played, or call it off."""
    for id in new.book.boardings:
        was: Boarding | None = old.state[id]
        if not was or not was.ended:
            continue
        end = old.place(was.ended)
        later = (s for s in old.story(end[0]) if story_order(s.place) > story_order(end))
        if following := next((step for step in later if not step.removed), None):
            attacker, defender = (quote(new.voice.name(s)) for s in (was.attacker, was.defender))
            pinned = new.state[was.attacker].pinned_to
            endings = {
                "attacker-won": f"ship capture {defender} --by {attacker}",
                "defender-won": f"ship capture {attacker} --by {defender}",
            }
            call_off = f"ship move {defender}" if pinned else f"board call-off {attacker}"
            for ending in filter(None, (endings.get(was.result), call_off)):
                yield f"insert {exact_key(following.place)} -- {ending}"


def _impossible(old: View, casualty: Casualty) -> Json:
    remedies = list(_remedy(old, casualty.step, casualty.refusal))
    return {
        "entry": public(key_of(casualty.step.place)),
        "lines": old.lines(casualty.step),
        "cause": casualty.refusal.message,
        "following": [public(key_of(step.place)) for step, _ in casualty.following],
        "remedies": remedies,
        "later_remedies": [
            remedy
            for step, refusal in casualty.following[:MOST_TOLD]
            for remedy in _remedy(old, step, refusal)
        ],
    }


def _told(old: View, new: View, revision: Revision) -> Json:
    was = None if revision.fate == "inserted" else old.log.step(revision.place)
    now = Step(revision.place, "", revision.events_text)
    return {
        "entry": public(key_of(revision.place)),
        "fate": revision.fate,
        "before": old.lines(was) if was and not was.removed else [],
        "after": new.lines(now) if revision.in_force else [],
    }


def preview(old: View, request: Request, rebase: Rebase) -> Json:
    new = View(old.log, rebase.state, old.state)
    revisions = list({revision.place: revision for revision in rebase.revisions}.values())
    fated: dict[str, list[Revision]] = {"recomputed": [], "dropped": [], "edited": []}
    for revision in revisions:
        fated.get(revision.fate, fated["edited"]).append(revision)
    keys = {fate: [public(key_of(r.place)) for r in each] for fate, each in fated.items()}
    told = (*fated["edited"][:MOST_TOLD], *fated["recomputed"][:MOST_TOLD])
    return {
        "entry": None,
        "events": [],
        "lines": [],
        "next": [],
        "head": old.log.last,
        "reason": request.reason,
        "edits": edit_lines(new, request.edits, revisions),
        **keys,
        "told": [_told(old, new, revision) for revision in told],
        "impossible": [_impossible(old, casualty) for casualty in rebase.casualties[:MOST_TOLD]],
        "endings": list(_endings(old, new)),
        "changes": changes(old, new, rebase.state if isinstance(rebase.state, Overlay) else None),
    }
