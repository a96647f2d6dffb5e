"""Running a command: read what was typed, decide it, then apply what follows from any command."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tracker.engine import moneyless
from tracker.engine.blame import input_at_fault
from tracker.engine.bygones import differ_only_in_history
from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.identity import kept_ids
from tracker.engine.kinds import SEED
from tracker.engine.records import replace
from tracker.engine.registry import Registry
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal, blaming
from tracker.history.places import Place, key_of
from tracker.history.rebase import Decision
from tracker.history.state import Overlay, State
from tracker.history.story import Step
from tracker.presentation.suggestions import Blank, Suggestion
from tracker.rules.dice import DiceSource, Roll, TakenBack, other_dice

Hook = Callable[[Context], None]
Outcome = Decision[Command, Event]
_SUGGESTION_DEPTH = 3  # how far back to follow what a suggested command needs first


class Order(NamedTuple):
    """A command as typed, its names not yet resolved."""

    command: str
    args: Mapping[str, Any]
    seed: int | None = None
    ask_for: frozenset[str] = frozenset()  # dice and choices that are not to be rolled or assumed
    seats: tuple[str, ...] = ()  # where it was entered: `gm`, or `player:` and a name
    notes: list[str] | None = None  # on how its files and values were read; running it adds some
    own_seed: bool = False  # the program drew the seed, and nobody chose it
    taken_back: tuple[TakenBack, ...] = ()
    resolved: Command | None = None  # what `args` come to, if they have been read already


def new_seed() -> int:
    return secrets.randbits(62)


def _restated(old: dict[str, Roll], new: dict[str, Roll]) -> dict[str, Roll]:
    """Dice that are merely typed again stay on record as whoever rolled them."""
    same = {
        purpose for purpose, roll in old.items() if replace(roll, typed=True) == new.get(purpose)
    }
    return old | {purpose: roll for purpose, roll in new.items() if purpose not in same}


def _bare(command: Command) -> Command:
    """Without its dice, or anything else that was noted as it was recorded."""
    return replace(
        command, rolls=None, ids=None, seats=None, seeded=False, taken_back=(), abandoned=()
    )


class Runner:
    """The game as `history` sees it.

    `consequences` run after every command, in turn, until the last has nothing to add.
    `finish` then has the last word on the entry as a whole.
    `cautions` run after a newly typed one, and may refuse it.
    """

    def __init__(
        self,
        registry: Registry,
        consequences: Sequence[Hook],
        finish: Callable[[Context, Command], None],
        cautions: Sequence[Hook],
        today: State | None = None,
    ) -> None:
        self.registry = registry
        self.consequences = consequences
        self.finish = finish
        self.cautions = cautions
        self.today = today

    def events(self, text: str) -> list[Event]:
        return self.registry.read_events(text)

    def type_in(
        self, order: Order, state: State, place: Place, amending: Sequence[Step] = ()
    ) -> Outcome:
        """Resolve and decide a newly typed command.

        `amending` holds every version of the entry that it replaces, the present one first.
        """
        try:
            return self._type_in(order, state, place, amending)
        except Refusal as refusal:
            workable = self.workable(refusal.first_steps, state, place)
            if workable == refusal.first_steps:
                raise
            raise Refusal(refusal.worded, first=workable, about=refusal.about) from None

    def decide(self, command: str, state: State, place: Place) -> Outcome:
        """Decide a stored command with its stored dice."""
        stored = self.registry.read_command(command)
        ctx = Context(Overlay(state, place), DiceSource(stored.rolls or {}), stored.ids)
        self._play(stored, ctx)
        return Decision(stored, ctx.events, ctx.state)

    def evolve(self, state: State, place: Place, events: list[Event]) -> None:
        state.place = place
        for event in events:
            event.evolve(state)

    def tells_apart(self, ids: Iterable[str], old: State, new: State) -> bool:
        unlike = (id for id in ids if old.lookup(id) != new.lookup(id))
        return not all(differ_only_in_history(id, old, new) for id in unlike)

    differ_beyond_money = staticmethod(moneyless.differ_beyond_money)
    all_moneyless = staticmethod(moneyless.all_moneyless)
    mirror = staticmethod(moneyless.mirror)

    def order_for(self, suggestion: Suggestion) -> Order | None:
        """None if the suggestion has a blank to fill, or does not record exactly one entry."""
        command = self.registry.commands.get(suggestion.command)
        values = (*suggestion.arguments, *suggestion.options.values())
        if not command or any(isinstance(value, Blank) for value in values):
            return None
        return Order(suggestion.command, command.declaration().arguments_of(suggestion), seed=0)

    def workable(
        self,
        suggestions: Sequence[Suggestion],
        state: State,
        place: Place,
        depth: int = _SUGGESTION_DEPTH,
    ) -> tuple[Suggestion, ...]:
        """The suggestions, with any that would be refused replaced by what it needs first."""
        found: list[Suggestion] = []
        for suggestion in suggestions:
            steps: Sequence[Suggestion] = [suggestion]
            try:
                if order := self.order_for(suggestion):
                    self._type_in(order, state, place, ())
            except Refusal as refusal:
                steps = self.workable(refusal.first_steps, state, place, depth - 1) if depth else ()
            found += [step for step in steps if step not in found]
        return tuple(found)

    def _play(self, command: Command, ctx: Context) -> None:
        command.decide(ctx)
        settled = -1
        while settled != len(ctx.events):
            for consequence in self.consequences:
                settled = len(ctx.events)
                consequence(ctx)
        self.finish(ctx, command)

    def _type_in(
        self, order: Order, state: State, place: Place, versions: Sequence[Step]
    ) -> Outcome:
        old = self.registry.read_command(versions[0].command) if versions else None
        resolver = Resolver(state, self.today, amending=old)
        kind, command = self.registry.command_named(order.command), None
        try:
            command = order.resolved or kind.read(resolver, order.args)
            return self._decide_typed(command, order, resolver, place, versions)
        except Refusal as refusal:
            refusal.about = input_at_fault(refusal, kind.inputs, order.args, resolver, command)
            raise

    def _decide_typed(
        self,
        command: Command,
        order: Order,
        resolver: Resolver,
        place: Place,
        versions: Sequence[Step],
    ) -> Outcome:
        state, old = resolver.state, resolver.amending
        if order.notes is not None:
            warnings = dict.fromkeys(f"Warning: {doubt}" for doubt in resolver.doubts)
            order.notes.extend(each for each in warnings if each not in order.notes)
        if old:  # no die is ever rolled for an old entry
            dice = DiceSource(_restated(old.rolls or {}, command.rolls or {}))
        else:
            with blaming(SEED.name):
                seed = new_seed() if order.seed is None else SEED.kind.read(resolver, order.seed)
            dice = DiceSource(command.rolls or {}, seed, order.ask_for)
        # What already stands in the story can always be typed again as it is.
        cautious = not old or _bare(command) != _bare(old)
        ctx = Context(Overlay(state, place), dice)
        if cautious:
            command.caution(ctx)
        self._play(command, ctx)
        if old:
            earlier = [self.events(version.events) for version in versions]
            same_command = type(old) is type(command)
            if ids := kept_ids(key_of(place), ctx.events, earlier, self.today, same_command):
                ctx = Context(Overlay(state, place), dice, ids)
                self._play(command, ctx)
        if cautious:
            for caution in self.cautions:
                caution(ctx)
        # An amendment that leaves the dice alone leaves them with whoever entered them.
        seats = old.seats if old and old.rolls == (dice.rolls or None) else order.seats
        seeded = old.seeded if old else order.seed is not None and not order.own_seed
        taken_back = tuple(each for each in order.taken_back if other_dice(each.rolls, dice.rolls))
        stored = replace(
            command,
            rolls=dice.rolls or None,
            ids=ctx.ids,
            seats=seats or None,
            seeded=seeded and not all(roll.typed for roll in dice.rolls.values()),
            taken_back=old.taken_back if old and type(old) is type(command) else taken_back,
        )
        return Decision(stored, ctx.events, ctx.state)
