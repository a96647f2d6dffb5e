"""Deciding later entries again after an edit, as a rebase does with commits.

    old story   ... 16   17    18    19    20
    new story   ... 16   17'   18    19'   x
                         edit  |     |     impossible: refused now, so dropped
                               |     changed: gives other events, which are stored
                               untouched: keeps its stored events

An entry whose events differ from the stored ones is decided in the old story too. If today's code
gives the same answer in both, the difference comes from a newer release and not from the edit.

While the stories differ only in money, an entry that reads none is passed over undecided.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cache, partial
from heapq import merge
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Raw

from tracker.errors import Refusal
from tracker.history.conflicts import Blame, Conflict, Watched
from tracker.history.edits import Intent
from tracker.history.entries import Revision, to_json
from tracker.history.journal import Journal
from tracker.history.places import Place, key_of, story_order
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.history.suspects import Suspects

C = TypeVar("C")
E = TypeVar("E")


class Decision(NamedTuple, Generic[C, E]):
    """A command as it is stored, its events, and the records that they wrote."""

    command: C
    events: list[E]
    written: Overlay


AnyDecision = Decision[Any, Any]


class Game(Protocol):
    def type_in(
        self, order: Any, state: State, place: Place, amending: Sequence[Step]
    ) -> AnyDecision:
        """Resolve a newly typed command and decide it.

        `amending` holds every version of the entry that it replaces, the present one first.
        """

    def decide(self, command: str, state: State, place: Place) -> AnyDecision:
        """Decide a stored command with its stored dice."""

    def events(self, text: str) -> list[Any]: ...

    def evolve(self, state: State, place: Place, events: list[Any]) -> None: ...

    def tells_apart(self, ids: Iterable[str], old: State, new: State) -> bool:
        """Whether any of these records differs in something that a rule could read."""

    def differ_beyond_money(self, id: str, old: State, new: State) -> bool:
        """Whether this record differs in something that a moneyless entry could read."""

    def all_moneyless(self, events: list[Any], before: State) -> bool:
        """Whether the entry that gave these events was decided without reading any money."""

    def mirror(self, written: Overlay, other: State) -> None:
        """Make the writes of such an entry in the other story too."""


class Ids(Protocol):
    """Keeps a stored command about the same things, where a correction changes their ids."""

    @property
    def as_recorded(self) -> Callable[[int, Place], State]:
        """The state just before a place, when the log ended at some entry."""

    def unsettled_by(self, events: str) -> Iterable[str]:
        """The groups of ids that may change when an entry gains or loses these events."""

    def carried(
        self, stored: str, then: Callable[[], State], now: State, only: Container[str] = ...
    ) -> str:
        """A command or events that were written for one state, with the ids of another."""


class Rebase:
    """`state` starts as the state before the first step, and ends as the corrected state."""

    def __init__(
        self,
        game: Game,
        ids: Ids,
        state: State,
        old_state: State,
        versions: Callable[[Step], list[Step]],
    ) -> None:
        self.game = game
        self.ids = ids
        self.state = state
        self.revisions: list[Revision] = []
        self.conflicts: list[Conflict] = []  # the first `MOST_TOLD`
        self.renumbered: set[Place] = set()  # recomputed, but with nothing changed except ids
        self.only_money_differs = False  # at the end, history aside
        self._old = old_state
        self._versions = versions
        self._intents: dict[Place, Intent] = {}
        self._diverged = False
        self._unsettled: set[str] = set()  # the groups of ids that may have changed so far
        self._id_starts: set[str] = set()  # how their ids begin in stored text, like `"prize`
        self._behind: list[Step] = []  # the old story is folded only as far as it is needed
        self._blame = Blame(self.conflicts)
        self._folded: Step | None = None  # the last that was folded into it at once
        self._whole = isinstance(state, Journal)  # if so, all of the old story will be needed
        self._dropping = False  # whether the last entry decided was refused
        self._suspects = Suspects(game.differ_beyond_money)

    def run(self, story: Iterable[Step], intents: dict[Place, Intent]) -> None:
        self._intents = intents
        for step in _with_inserts(story, intents):
            self.take(step)
        self.only_money_differs = self._suspects.cleared(self._catch_up, self.state)
        if isinstance(self.state, Journal):
            self.state.compare(self._catch_up())
        # Only the outcome is wanted now, and the old story can be as large as the campaign.
        self._old, self._behind, self._blame = State(), [], Blame([])

    def take(self, step: Step) -> None:
        revised = len(self.revisions)
        if intent := self._intents.get(step.place):
            self._diverged = True
            self._carry_out(step, intent)
        elif step.removed:
            return
        elif self._diverged:
            if self._pass_over(step):
                return
            self.decide_again(step)
        else:
            self.state.update(self._written(self.state, step, self.game.events(step.events)))
        if len(self.revisions) > revised:
            old_and_new = step.events + self.revisions[-1].events_text
            for group in self.ids.unsettled_by(old_and_new):
                self._unsettled.add(group)
                self._id_starts.add(f'"{group.partition(":")[0]}')
        if not step.removed and step is not self._folded:
            self._behind.append(step)

    def _written(self, state: State, step: Step, events: list[Any]) -> Overlay:
        written = Overlay(state)
        self.game.evolve(written, step.place, events)
        return written

    def store(self, state: State, written: State) -> None:
        """Every write that may set the two stories apart goes through here."""
        state.update(written)
        self._suspects.add(written)

    def apply(self, state: State, step: Step, events: list[Any]) -> None:
        self.store(state, self._written(state, step, events))

    def _pass_over(self, step: Step) -> bool:
        """Apply an entry as it is to both stories, if nothing that it reads differs in them."""
        if not self._suspects.cleared(self._catch_up, self.state):
            return False
        events = self.game.events(step.events)
        if not self.game.all_moneyless(events, self.state):
            return False
        written = self._written(self.state, step, events)
        self.game.mirror(written, self._old)
        self.state.update(written)
        return True

    def _keep(
        self, effect: str, place: Place, decision: AnyDecision, inverse: bool = False
    ) -> None:
        self.store(self.state, decision.written)
        command, events = (Raw(to_json(p).encode()) for p in (decision.command, decision.events))
        self.revisions.append(Revision(effect, place, command, events, inverse))

    def _carry_out(self, step: Step, intent: Intent) -> None:
        place = step.place
        if intent.effect == "voided":
            self.revisions.append(Revision("voided", place, inverse=intent.inverse))
            return
        try:
            if intent.order:
                replaced = Step(place, intent.command or step.command, step.events)
                versions = self._versions(replaced) if step.command else []
                decision = self.game.type_in(intent.order, self.state, place, versions)
            else:
                then = cache(partial(self.ids.as_recorded, intent.typed_at, place))
                command = self.ids.carried(intent.command or step.command, then, self.state)
                decision = self.game.decide(command, self.state, place)
        except Refusal as refusal:
            if intent.inverse:
                return self.drop(step, refusal, self._read_by(step))
            where = f"before entry {key_of(place[:-2])}" if not step.command else "there"
            what = "The new entry" if not step.command else f"Entry {key_of(place)}"
            raise Unfit(f"{what} cannot stand {where}: " + refusal.worded, step, refusal) from None
        if intent.effect == "amended" and step.removed:
            self._keep("restored", place, decision)
        self._keep(intent.effect, place, decision, intent.inverse)
        return None

    def _carried(self, stored: str, state: State) -> str:
        for start in self._id_starts:  # most entries hold no such id, and this tells quickly
            if start in stored:
                return self.ids.carried(stored, self._catch_up, state, self._unsettled)
        return stored

    def attempt(self, step: Step, state: State) -> AnyDecision | Refusal:
        return self._decide(self._carried(step.command, state), state, step.place)

    def _decide(self, command: str, state: State, place: Place) -> AnyDecision | Refusal:
        try:
            return self.game.decide(command, state, place)
        except Refusal as refusal:
            # Its traceback holds it in a cycle with these frames, and the collector is paused.
            refusal.__context__ = refusal.__cause__ = None
            return refusal.with_traceback(None)

    def decide_again(self, step: Step) -> None:
        # Refusals come in runs. Watching is slower, but saves deciding a refused entry twice.
        seen = Watched(self.state) if self._dropping else self.state
        command = self._carried(step.command, seen)
        now = self._decide(command, seen, step.place)
        self._dropping = isinstance(now, Refusal)
        if isinstance(now, Refusal):
            self._refused(step, now, seen if isinstance(seen, Watched) else self._read_by(step))
            return
        events = to_json(now.events)
        # Comparing the text settles nearly every entry without reading its stored events.
        if events == step.events and command == step.command:
            self.store(self.state, now.written)
            if self._whole:  # these events need no decoding, and both stories share their parts
                self.apply(self._catch_up(), step, now.events)
                self._folded = step
            return
        if events == self._carried(step.events, self.state):
            self.renumbered.add(step.place)
        if step.place in self.renumbered or command != step.command:
            self._keep("recomputed", step.place, now)
            return
        stored = self.game.events(step.events)
        if now.events == stored or self._same_in_old_story(step, now, stored):
            self.apply(self.state, step, stored)
        else:
            self._keep("recomputed", step.place, now)

    def _catch_up(self) -> State:
        if self._behind:
            written = Overlay(self._old)
            for step in self._behind:
                self.game.evolve(written, step.place, self.game.events(step.events))
            self.store(self._old, written)
            self._behind.clear()
        return self._old

    def _same_in_old_story(self, step: Step, now: AnyDecision, stored: list[Any]) -> bool:
        """Whether an older release's events can stay, as nothing here comes of the edit."""
        before = self.attempt(step, self._catch_up())
        if not isinstance(before, Decision):
            return False
        if before.events == stored:  # as nearly always, and so the old story has taken this step
            self.store(self._old, before.written)
            self._folded = step
        if before.events != now.events:
            return False
        # They may concern a record that today's rules pass over, and that the edit has removed.
        needed = Watched(self._old)
        self._written(needed, step, stored)
        gone = (id for id in needed.unlike(self.state) if self.state.lookup(id) is None)
        return all(id in now.written for id in gone)

    def _read_by(self, step: Step) -> Watched:
        read = Watched(self.state)
        self.attempt(step, read)
        return read

    def _refused(self, step: Step, refusal: Refusal, read: Watched) -> None:
        """An entry stays if only a newer release refuses it, and the edit touches none of it."""
        old = self._catch_up()
        # In the old story it would read just the same, unless some record read here differs.
        # The last one read is the likeliest to, being most often why it was refused.
        if not self.game.tells_apart(reversed(read), old, self.state):
            stored, needed = self.game.events(step.events), Watched(old)
            written = self._written(needed, step, stored)
            if not self.game.tells_apart((*needed, *written), old, self.state):
                self.apply(self.state, step, stored)
                return
        self.drop(step, refusal, read)

    def drop(self, step: Step, refusal: Refusal, read: Watched) -> None:
        self.revisions.append(Revision("dropped", step.place))
        old = self._catch_up()
        written = self._written(old, step, [] if step.removed else self.game.events(step.events))
        self._blame.add(step, refusal, read.unlike(old), written)
        self.store(old, written)
        self._folded = step


class Unfit(Refusal):
    """One of the edits themselves is not legal at its place."""

    def __init__(self, message: str, step: Step, cause: Refusal) -> None:
        super().__init__(message, cause.advice, about=cause.about)
        self.step = step
        self.cause = cause


def _with_inserts(story: Iterable[Step], intents: dict[Place, Intent]) -> Iterator[Step]:
    places = sorted(
        (p for p, intent in intents.items() if intent.effect == "inserted"), key=story_order
    )
    blanks = [Step(place, "", "[]", removed="new") for place in places]
    return merge(story, blanks, key=lambda step: story_order(step.place)) if blanks else iter(story)
