"""Answers that are not yet an entry: when each was given, and which an undo takes back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.engine.records import replace
from tracker.guide.questions import Answer
from tracker.guide.tasks import Draft, Due
from tracker.history.state import State


class Unrecorded(NamedTuple):
    task: str
    answers: tuple[Answer, ...]
    what: str
    after: int  # the log's last entry when the latest of them was given


def with_answers(
    draft: Draft, answers: tuple[Answer, ...], last_entry: int, others: Iterable[Draft]
) -> Draft:
    if answers == draft.answers:
        return draft
    count = max((count for each in others for _, count in each.given_at.values()), default=0)
    given_at = {a.key: draft.given_at.get(a.key, (last_entry, count + 1)) for a in answers}
    return replace(draft, answers=answers, given_at=given_at, recorded_as=0)


def without(draft: Draft, gone: Sequence[Answer]) -> Draft:
    rest = tuple(answer for answer in draft.answers if answer not in gone)
    return replace(
        draft,
        answers=rest,
        given_at={a.key: draft.given_at[a.key] for a in rest if a.key in draft.given_at},
        taken_back=(*draft.taken_back, *(answer.character for answer in gone)),
        recorded_as=0,
    )


def latest(state: State, begun: Iterable[tuple[Due, Draft]]) -> Unrecorded | None:
    """A whole round or roll, as its entry would have been, or else one attitude."""
    given = [
        (draft.given_at[answer.key], task, draft, answer)
        for task, draft in begun
        for answer in draft.answers
        if answer.key in draft.given_at
    ]
    if not given:
        return None
    (after, _), task, draft, answer = max(given, key=lambda each: each[0])
    if task.agenda:
        return Unrecorded(task.id, draft.answers, task.agenda.what, after)
    person = state.find(answer.character)
    return Unrecorded(task.id, (answer,), f"{person.name} is to choose." if person else "", after)
