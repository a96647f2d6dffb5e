"""The further edits that would save later play, each tried before it is offered."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.domain.catalogue import read_command
from tracker.domain.records import Boarding
from tracker.domain.referee import Order, Referee
from tracker.domain.suggestions import command_in, read_suggestion
from tracker.errors import Question, Refusal
from tracker.history.edits import Plan
from tracker.history.places import Place, exact_key, story_order
from tracker.history.rebase import Rebase
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.queries.entries import typed_as
from tracker.queries.view import View
from tracker.text import quote

_MOST_CURES = 8  # inserted before one entry


def dice_seed(fingerprint: str, index: int) -> int:
    """An insert rolls once: until the log moves, its preview and its writing get the same dice."""
    return int(fingerprint[:15], 16) + index


def amendment_for(view: View, step: Step, question: Question) -> str:
    """The edit that gives an entry what it now lacks, with a blank for each die."""
    command = read_command(step.command)
    instead: dict[str, str | None] = {}
    for each in (question, *question.others):
        first, *rivals = command.flags_for(each.flag)
        instead |= {first: each.blank} | dict.fromkeys(rivals)
    return f"amend {exact_key(step.place)} -- {typed_as(view, step, **instead)}"


def loose_ends(old: View, new: View) -> Iterator[tuple[Place, Boarding]]:
    """Each boarding that no longer ends, as it was played, with the entry that came next."""
    for id in new.book.boardings:
        was: Boarding | None = old.state[id]
        if was and was.ended:
            end = old.place(was.ended)
            later = (s for s in old.story(end[0]) if story_order(s.place) > story_order(end))
            if following := next((step for step in later if not step.removed), None):
                yield following.place, was


class Remedy(NamedTuple):
    place: Place  # of the entry that needs it
    line: str


class Mending(Rebase):
    """The correction once more, with an edit added wherever an entry can no longer stand.

    It adds none after a die or a choice that only the table can supply, since what follows
    depends on the answer.
    """

    game: Referee

    def __init__(
        self,
        old: View,
        states: tuple[State, State],
        plan: Plan,
        ends: list[tuple[Place, Boarding]],
    ) -> None:
        super().__init__(Referee(old.state), *states, plan.versions)
        self.view = old
        self.plan = plan
        self.ends = ends
        self.remedies: list[Remedy] = []
        self.endings: list[str] = []  # of which the table picks one for each boarding
        self.waiting = False  # for the table's answer
        self.cascades = False  # some entry is dropped whatever is added
        self._inserts = plan.inserts

    def take(self, step: Step) -> None:
        for place, played in self.ends:
            if place == step.place:
                self._offer_endings(place, played)
        super().take(step)

    def _offer_endings(self, place: Place, played: Boarding) -> None:
        now: Boarding | None = self.state[played.id]
        if not now or now.ended:
            return
        attacker, defender = (quote(self.state[s].name) for s in (now.attacker, now.defender))
        capture = {
            "attacker-won": f"ship capture {defender} --by {attacker}",
            "defender-won": f"ship capture {attacker} --by {defender}",
        }.get(played.result)
        pinned = self.state[now.attacker].pinned_to
        call_off = f"ship move {defender}" if pinned else f"board call-off {attacker}"
        for ending in filter(None, (capture, call_off)):
            if self._insert(ending, Overlay(self.state), place, 0):
                self.endings.append(f"insert {exact_key(place)} -- {ending}")
                self.waiting |= ending == capture

    def _insert(self, line: str, state: State, before: Place, queued: int) -> bool:
        """Try a line as the correction's next insert, after `queued` others not yet adopted."""
        if not (suggestion := read_suggestion(line)):
            return False
        index = self.plan.edits + len(self.remedies) + queued
        order = Order(*suggestion, seed=dice_seed(self.view.log.fingerprint, index))
        place = (*before, self.plan.number, self._inserts + queued + 1)
        try:
            state.update(self.game.type_in(order, state, place).written)
        except Refusal:
            return False
        return True

    def _cure(self, step: Step, refusal: Refusal) -> bool:
        """Insert what the refusal asks for until the entry stands, or else change nothing."""
        trial, key = Overlay(self.state), exact_key(step.place)
        lines: list[str] = []
        while True:
            if isinstance(refusal, Question):
                self._adopt(step, lines, amendment_for(self.view, step, refusal))
                return False
            cures = [
                c for c in self.game.workable(refusal.first, trial, step.place) if command_in(c)
            ]
            if not cures or len(lines) == _MOST_CURES:
                return False
            if not self._insert(cures[0], trial, step.place, len(lines)):
                self._adopt(step, lines, f"insert {key} -- {cures[0]}")
                return False
            lines.append(f"insert {key} -- {cures[0]}")
            outcome = self.attempt(step, trial)
            if not isinstance(outcome, Refusal):
                self._adopt(step, lines)
                self.state.update(trial)
                return True
            refusal = outcome

    def _adopt(self, step: Step, inserts: list[str], question: str | None = None) -> None:
        self._inserts += len(inserts)
        self._add(step, *inserts)
        if question:
            self._add(step, question)
            self.waiting = True

    def _add(self, step: Step, *lines: str) -> None:
        for line in lines:
            self.remedies.append(Remedy(step.place, line))
            self.endings.clear()  # this line was tried without them

    def drop(self, step: Step, refusal: Refusal) -> None:
        inverse = step.place in self.plan.wishes
        if not self.waiting and not inverse and self._cure(step, refusal):
            self.decide_again(step)
            return
        self.waiting |= bool(self.endings)  # one of those may be all that this entry needs
        if step.removed:
            self.cascades = True
        elif not self.waiting:
            self._add(step, f"void {exact_key(step.place)}")
        super().drop(step, refusal)
