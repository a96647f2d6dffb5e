"""The further edits that would save later play, each tried before it is offered."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tracker.engine.runner import Runner
from tracker.errors import Question, Refusal
from tracker.game.boardings.commands import breaking_off
from tracker.game.boardings.records import OPEN_BOARDINGS, Boarding
from tracker.game.catalogue import COMMANDS, read_command, runner
from tracker.history.conflicts import Watched
from tracker.history.edits import Plan
from tracker.history.entries import Revision
from tracker.history.places import Place, exact_key, story_order
from tracker.history.rebase import Rebase, Unfit
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.presentation.suggestions import SuggestedEdit, Suggestion, suggest
from tracker.queries.show import typed_as
from tracker.queries.view import View
from tracker.services.rewriting import Rewrite, dice_seed, plan_for
from tracker.store.projections import Projections
from tracker.store.timeline import counterparts

_MOST_CURES = 8  # inserted before one entry


class Remedy(NamedTuple):
    place: Place  # of the entry that needs it
    edit: SuggestedEdit


class LooseEnd(NamedTuple):
    """A boarding that no longer ends."""

    next_entry: Place  # after its end, as it was played
    as_played: Boarding


def amendment_for(view: View, step: Step, question: Question) -> SuggestedEdit:
    """The edit that gives an entry what it now lacks, with a blank for each die."""
    command = read_command(step.command)
    instead: dict[str, str | None] = dict.fromkeys(question.moot)
    for each in (question, *question.others):
        first, *rivals = command.inputs_for(each.key)
        instead |= {first: each.blank} | dict.fromkeys(rivals)
    return SuggestedEdit("amend", (exact_key(step.place),), typed_as(view, step, **instead))


def _insertion(before: Place, command: Suggestion) -> SuggestedEdit:
    return SuggestedEdit("insert", (exact_key(before),), command)


def _loose_ends(old: View, new_state: State) -> Iterator[LooseEnd]:
    for id in OPEN_BOARDINGS.ids(new_state):
        was = old.state.find(id)
        if was and was.ended:
            end = old.place(was.ended)
            later = (s for s in old.story(end[0]) if story_order(s.place) > story_order(end))
            if following := next((step for step in later if not step.removed), None):
                yield LooseEnd(following.place, was)


class RemedySearch(Rebase):
    """The correction once more, with an edit added wherever an entry can no longer stand.

    It adds none after a die or a choice that only the table can supply, since what follows
    depends on the answer. Until it inserts one, its story is that of the `first` pass.
    """

    game: Runner

    def __init__(
        self,
        old: View,
        states: tuple[State, State],
        plan: Plan,
        loose_ends: list[LooseEnd],
        first: Rebase,
    ) -> None:
        super().__init__(runner(today=old.state), counterparts(old.log), *states, plan.versions)
        self._suspects.give_up()  # it has a quicker way of its own, in `decide_again`
        self.view = old
        self.plan = plan
        self.loose_ends = loose_ends
        self.remedies: list[Remedy] = []
        self.endings: list[SuggestedEdit] = []  # of which the table picks one for each boarding
        self.waiting = False  # for the table's answer
        self.cascades = False  # some entry is dropped whatever is added
        self._inserts = plan.inserts
        self._first = {revision.place: revision for revision in first.revisions}
        # Here an only insert is numbered as one of several, so what it makes has other ids.
        self._same_ids = plan.inserts != 1
        dropped = (each.place for each in first.revisions if each.effect == "dropped")
        self._last_drop = max(map(story_order, dropped), default=())
        places = (*plan.intents, *(end.next_entry for end in loose_ends))
        self._last_stop = max(map(story_order, places), default=())  # an edit or a loose end

    @property
    def _retracing(self) -> bool:
        return self._same_ids and self._inserts == self.plan.inserts

    def goes_on_to(self, step: Step) -> bool:
        """Whether anything may still be found from this entry on."""
        order = story_order(step.place)
        if order <= self._last_stop:
            return True
        return not self.waiting and (not self._retracing or order <= self._last_drop)

    def decide_again(self, step: Step) -> None:
        revision = self._first.get(step.place)
        if not self._retracing or (revision and not revision.in_force):
            super().decide_again(step)
            return
        # Applying what the first pass decided is much quicker than deciding it.
        events = revision.events_text if revision else step.events
        self.apply(self.state, step, self.game.events(events))
        if revision:
            self.revisions.append(revision)

    def take(self, step: Step) -> None:
        for end in self.loose_ends:
            if end.next_entry == step.place:
                self._offer_endings(end)
        super().take(step)

    def _offer_endings(self, end: LooseEnd) -> None:
        now = self.state.find(end.as_played.id)
        if not now or now.ended:
            return
        attacker, defender = self.state[now.attacker].name, self.state[now.defender].name
        capture = {
            "attacker-won": suggest("ship capture", defender, by=attacker),
            "defender-won": suggest("ship capture", attacker, by=defender),
        }.get(end.as_played.result)
        for ending in filter(None, (capture, breaking_off(self.state, now, now.attacker))):
            if self._try_insert(ending, Overlay(self.state), end.next_entry, queued=0):
                self.endings.append(_insertion(end.next_entry, ending))
                self.waiting |= ending == capture

    def _try_insert(self, command: Suggestion, state: State, before: Place, queued: int) -> bool:
        """Apply a command as the next insert, after `queued` others not yet adopted."""
        if not (order := self.game.order_for(command)):
            return False
        index = self.plan.edits + len(self.remedies) + queued
        order = order._replace(seed=dice_seed(self.view.log.fingerprint, index), own_seed=True)
        place = (*before, self.plan.number, self._inserts + queued + 1)
        try:
            state.update(self.game.type_in(order, state, place).written)
        except Refusal:
            return False
        return True

    def _cure(self, step: Step, refusal: Refusal) -> bool:
        """Insert what the refusal asks for until the entry stands, or else change nothing."""
        trial = Overlay(self.state, step.place)
        inserts: list[SuggestedEdit] = []
        while True:
            if isinstance(refusal, Question):
                self._adopt(step, inserts, unanswered=amendment_for(self.view, step, refusal))
                return False
            first_steps = self.game.workable(refusal.first_steps, trial, step.place)
            cure = next((each for each in first_steps if each.command in COMMANDS), None)
            if not cure or len(inserts) == _MOST_CURES:
                return False
            if not self._try_insert(cure, trial, step.place, queued=len(inserts)):
                self._adopt(step, inserts, unanswered=_insertion(step.place, cure))
                return False
            inserts.append(_insertion(step.place, cure))
            outcome = self.attempt(step, trial)
            if not isinstance(outcome, Refusal):
                self._adopt(step, inserts)
                self.state.update(trial)
                return True
            refusal = outcome

    def _adopt(
        self, step: Step, inserts: list[SuggestedEdit], unanswered: SuggestedEdit | None = None
    ) -> None:
        self._inserts += len(inserts)
        for edit in inserts:
            self._add(step, edit)
        if unanswered:
            self._add(step, unanswered)
            self.waiting = True

    def _add(self, step: Step, edit: SuggestedEdit) -> None:
        self.remedies.append(Remedy(step.place, edit))
        self.endings.clear()  # this edit was tried without them

    def drop(self, step: Step, refusal: Refusal, read: Watched) -> None:
        inverse = step.place in self.plan.intents
        if not self.waiting and not inverse and self._cure(step, refusal):
            self.decide_again(step)
            return
        self.waiting |= bool(self.endings)  # one of those may be all that this entry needs
        if step.removed:
            self.cascades = True
        elif not self.waiting:
            self._add(step, SuggestedEdit("void", (exact_key(step.place),)))
        self.revisions.append(Revision("dropped", step.place))  # the first pass traced its cause


def search_for_remedies(projections: Projections, rewritten: Rewrite) -> RemedySearch | None:
    """None if the correction needs none, or if one would get in the way of its own edits."""
    old, anchor = View(projections.log, projections.state), rewritten.anchor
    loose_ends = list(_loose_ends(old, rewritten.rebase.state))
    if not (loose_ends or rewritten.rebase.conflicts):
        return None
    plan = plan_for(projections, rewritten.edits, more_inserts=True)
    search = RemedySearch(old, projections.before(anchor), plan, loose_ends, rewritten.rebase)
    story = projections.log.story(anchor, doing="Looking for remedies")
    try:
        search.run(takewhile(search.goes_on_to, story), plan.intents)
    except Unfit:
        return None
    return search
