"""The guide joined to a campaign file: it keeps the answers, and records what they come to."""

import secrets
from typing import NamedTuple

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.engine.runner import Order, new_seed
from tracker.errors import NotDue, Refusal
from tracker.game.agenda import Task
from tracker.game.ids import PersonId
from tracker.guide import autoplay
from tracker.guide.flow import Flow
from tracker.guide.progress import Next, next_step, with_answer
from tracker.guide.questions import Answer, Ask
from tracker.guide.tasks import Draft, Due, all_due, flow_for_command, flow_for_table
from tracker.history.places import Place
from tracker.services.orders import order_for
from tracker.services.recorder import Recorder
from tracker.services.recording import RecordedJson
from tracker.store.projections import Projections

_OPENED = "opened "  # begins the id of a command that was put to the table


class Progress(NamedTuple):
    """Where a task stands. It is plain data, good after its transaction and in any thread."""

    id: str
    agenda: Task | None = None  # None if it began as a command
    heading: str = ""
    questions: tuple[Ask, ...] = ()
    answers: tuple[Answer, ...] = ()
    refused: tuple[Refusal, ...] = ()  # why an answer was dropped, or the task cannot go on
    command: str = ""  # the one that was recorded, or that the task leads to
    recorded: RecordedJson | None = None


def _place(now: Projections) -> Place:
    return (now.log.last + 1,)


def _progress(task: Due, step: Next) -> Progress:
    progress = Progress(task.id, task.agenda)
    if not task.flow:
        return progress
    return progress._replace(
        heading=task.flow.heading,
        questions=step.questions,
        answers=step.answers,
        refused=step.refused,
        command=step.order.command if step.order else task.flow.command,
    )


class Guide:
    """Each call is one transaction, so no lock is held while a question waits.

    Tasks and their answers are in the file, so any number of threads and programs may answer at
    once, each through its own `Campaign`. Only what `begin` starts is private to this object.
    """

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._file = recorder.file
        self._begun: dict[str, Draft] = {}

    def due(self) -> list[Progress]:
        """Every task with its open questions, in the order to ask them. It writes nothing.

        One with a `command` and no questions is refused, or lacks nothing: `resume` says which.
        """
        return self._file.read(lambda now: [self._look(now, task) for task in self._all(now)])

    def resume(self, id: str) -> Progress:
        """Drop any answers that no longer fit, and record the entry if it lacks nothing."""
        with self._recorder.writing() as now:
            task, flow, draft = self._find(now, id)
            step = next_step(flow, draft.answers, draft.seed, now.state, _place(now))
            return self._take(now, task, draft, step)

    def answer(self, id: str, key: str, text: str) -> Progress:
        """Answer an open question, and record the entry if it was the last.

        A bad answer comes back in `refused`, with its question open again. It raises `NotDue` if
        the task or the question has gone, and another `Refusal` if the task cannot go on.
        """
        with self._recorder.writing() as now:
            task, flow, draft = self._find(now, id)
            before = next_step(flow, draft.answers, draft.seed, now.state, _place(now))
            step = with_answer(flow, before, key, text, draft.seed, now.state, _place(now))
            return self._take(now, task, draft, step)

    def take_back(self, id: str, character: PersonId | None = None) -> Answer | None:
        """Remove a task's last answer, or the last that concerns a character. The seed stays."""
        with self._recorder.writing() as now:
            _, _, draft = self._find(now, id)
            for answer in reversed(draft.answers):
                if character in (None, answer.character):
                    rest = tuple(other for other in draft.answers if other is not answer)
                    self._keep(now, id, replace(draft, answers=rest))
                    return answer
        return None

    def begin(self, command: str, args: Args) -> Progress:
        """Record a typed command, or ask what it lacks. Until then, nothing is in the file."""
        order = order_for(command, args)
        seed = new_seed() if order.seed is None else order.seed
        id = f"begun {secrets.token_hex(4)}"
        self._begun[id] = Draft(seed, command=command, args=dict(order.args))
        return self.resume(id)

    def open(self, command: str, args: Args) -> Progress | None:
        """Put a command to the table, as a task. None if the table has no say in this one."""
        draft = Draft(new_seed(), command=command, args=args)
        with self._recorder.writing() as now:
            flow = flow_for_table(Narrator(now.state), command, args)
            if not flow:
                return None
            step = next_step(flow, (), draft.seed, now.state, _place(now))
            return self._take(now, Due(_OPENED + secrets.token_hex(4), flow), draft, step)

    def withdraw(self, id: str) -> None:
        """Forget what `open` or `begin` started. A task on the agenda keeps its dice."""
        with self._recorder.writing() as now:
            if id in self._begun or id.startswith(_OPENED):
                self._keep(now, id, None)

    def fight_out(self, ship: str | None, seeds: autoplay.Seeds) -> list[RecordedJson]:
        """Roll a boarding's rounds until no more is due."""
        results = []
        with self._recorder.writing() as now:
            while True:
                order = Order("board roll", {"ship": ship}, next(seeds))
                results.append(self._recorder.record(order))
                if not autoplay.fight_goes_on(Narrator(now.state), now.log.last):
                    return results

    def check_an_action_can_run(self, can_ask: bool) -> None:
        self._file.read(lambda now: autoplay.check_an_action_can_run(Narrator(now.state), can_ask))

    def roll_out(self, seeds: autoplay.Seeds) -> list[RecordedJson]:
        """Make every injury and event roll that is due."""
        results = []
        with self._recorder.writing() as now:
            while order := autoplay.next_roll(Narrator(now.state), seeds):
                results.append(self._recorder.record(order))
        return results

    def _all(self, now: Projections) -> list[Due]:
        return all_due(Narrator(now.state), now.drafts(_OPENED, Draft))

    def _draft(self, now: Projections, id: str) -> Draft:
        # A new seed need not be kept before the first answer, since nothing is rolled until then.
        return now.draft(id, Draft) or Draft(new_seed())

    def _look(self, now: Projections, task: Due) -> Progress:
        draft, step = self._draft(now, task.id), Next(())
        try:
            if task.flow:
                step = next_step(task.flow, draft.answers, draft.seed, now.state, _place(now))
        except Refusal as refusal:
            step = Next(draft.answers, refused=(refusal,))
        return _progress(task, step)

    def _find(self, now: Projections, id: str) -> tuple[Due, Flow, Draft]:
        if draft := self._begun.get(id):
            flow = flow_for_command(Narrator(now.state), draft.command, draft.args)
            return Due(id, flow), flow, draft
        for task in self._all(now):
            if task.id == id and task.flow:
                return task, task.flow, self._draft(now, id)
        raise NotDue("That is no longer due.", "Look at what is due now.")

    def _keep(self, now: Projections, id: str, draft: Draft | None) -> None:
        if id not in self._begun:
            now.keep_draft(id, draft)
        elif draft:
            self._begun[id] = draft
        else:
            del self._begun[id]

    def _take(self, now: Projections, task: Due, draft: Draft, step: Next) -> Progress:
        recorded = self._recorder.record(step.order) if step.order else None
        self._keep(now, task.id, replace(draft, answers=step.answers) if step.questions else None)
        return _progress(task, step)._replace(recorded=recorded)
