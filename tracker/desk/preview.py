"""What a correction would do, in game terms."""

from tracker.desk.remedies import Mending, amendment_for
from tracker.domain.referee import Referee
from tracker.domain.suggestions import command_in
from tracker.errors import Question, Refusal
from tracker.history.entries import Request, Revision
from tracker.history.places import exact_key, key_of, public, story_order
from tracker.history.rebase import Casualty, Rebase, Unfit
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.queries.changes import changes
from tracker.queries.entries import consent_flags, edit_lines
from tracker.queries.view import Json, View

MOST_TOLD = 20  # of the changed entries, and of the causes, are told in full


def unfit(error: Unfit, referee: Referee, state: State) -> Refusal:
    """An edit that is not legal at its place, with a hint that fits a correction."""
    place = error.step.place if error.step.command else error.step.place[:-2]
    first = referee.workable(error.cause.first, state, error.step.place)
    if cures := [line for line in first if command_in(line)]:
        hint = "It could stand with one of these edits before it, in one tracker correct FILE:\n"
        return Refusal(
            error.message, hint + "\n".join(f"  insert {exact_key(place)} -- {c}" for c in cures)
        )
    if isinstance(error.cause, Question) and error.cause.blank.endswith(">"):
        return Refusal(
            error.message, "A correction rolls no dice for an old entry: type them in it."
        )
    if error.hint and not error.cause.first:  # a command typed today would not help the past
        return Refusal(error.message, error.hint)
    return Refusal(error.message, f"To see that point: tracker status --at {exact_key(place)}")


def _impossible(old: View, casualty: Casualty, remedies: list[str]) -> Json:
    later = (
        amendment_for(old, step, refusal)
        for step, refusal in casualty.following[:MOST_TOLD]
        if isinstance(refusal, Question)
    )
    return {
        "entry": public(key_of(casualty.step.place)),
        "lines": old.lines(casualty.step),
        "cause": casualty.refusal.message,
        "following": [public(key_of(step.place)) for step, _ in casualty.following],
        "remedies": remedies,
        "later_remedies": [line for line in later if line not in remedies],
    }


def _causes(old: View, rebase: Rebase, mending: Mending | None) -> list[Json]:
    """Each with the remedies from its entry up to the next cause's, so they stay in order."""
    casualties = rebase.casualties[:MOST_TOLD]
    starts = [story_order(casualty.step.place) for casualty in casualties[1:]]
    remedies: list[list[str]] = [[] for _ in casualties]
    for place, line in mending.remedies if mending and casualties else ():
        remedies[sum(start <= story_order(place) for start in starts)].append(line)
    return [_impossible(old, *group) for group in zip(casualties, remedies, strict=True)]


def _voids_joined(lines: list[str]) -> list[str]:
    joined: list[str] = []
    for line in lines:
        if joined and joined[-1].startswith("void ") and line.startswith("void "):
            joined[-1] += line.removeprefix("void")
        else:
            joined.append(line)
    return joined


def _mended(old: View, request: Request, mending: Mending | None) -> Json | None:
    """The command and the file that make the correction with its remedies."""
    if not mending or not (mending.remedies or mending.endings):
        return None
    new = View(old.log, mending.state, old.state)
    fates = {"recomputed", "dropped"} if mending.cascades else {"recomputed"}
    edits = edit_lines(new, request.edits, mending.revisions)
    return {
        "command": f"tracker correct FILE {consent_flags(request.reason, fates)}",
        "lines": [*_voids_joined(edits), *_voids_joined([r.line for r in mending.remedies])],
        "complete": not mending.waiting,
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


def preview(old: View, request: Request, rebase: Rebase, mending: Mending | None) -> Json:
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
        "impossible": _causes(old, rebase, mending),
        "endings": mending.endings if mending else [],
        "mended": _mended(old, request, mending),
        "changes": changes(old, new, rebase.state if isinstance(rebase.state, Overlay) else None),
    }
