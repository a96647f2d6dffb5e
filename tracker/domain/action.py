"""Actions, what befalls each character: what is due, the outcome, and the end."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.boarding import BoardingEnded, opponent
from tracker.domain.captivity import take_prisoner
from tracker.domain.command import Args, Command, Voice
from tracker.domain.kinds import Outcome, Reason
from tracker.domain.losses import ShipCaptured
from tracker.domain.records import BOOK, RULES, Action, Book, Part, Person, now, without
from tracker.domain.scene import Event, Scene, status
from tracker.errors import Question, Refusal
from tracker.history.places import key_of, public
from tracker.history.state import State
from tracker.rules.rulebook import NOTHING
from tracker.text import listed, quote


class Member(Struct, frozen=True, gc=False):
    person: str
    attitude: str
    duty: str


def part_id(action: str, person: str) -> str:
    return f"part:{action[7:]}/{person[7:]}"  # each without its `action:` or `person:`


def due(action: Action, part: Part) -> str | None:
    """What a character does next: outcome, injury, event, resolve or nothing."""
    if part.lapsed or not action.open:
        return None
    if not action.outcome:
        return "outcome"
    if not part.injuries or part.further:
        return "injury"
    if not part.event:
        return "event"
    return "resolve" if part.event.row != NOTHING and not part.result else None


class ActionStarted(Event, frozen=True, tag="action_started.v1"):
    action: str
    ship: str
    party: tuple[Member, ...]
    enemy: str | None = None

    def evolve(self, state: State) -> None:
        id, book, parts = self.action, state[BOOK], []
        for member in self.party:
            part, person = part_id(id, member.person), state[member.person]
            state[part] = Part(part, member.person, id, member.attitude, member.duty)
            state[member.person] = replace(person, action=id, actions=person.actions + 1)
            parts.append(part)
        state[id] = Action(id, now(state), self.ship, self.enemy, tuple(parts))
        state[self.ship] = replace(state[self.ship], action=id)
        state[BOOK] = replace(book, actions=(*book.actions, id))


class OutcomeKnown(Event, frozen=True, tag="outcome_known.v1"):
    action: str
    outcome: str
    boarding: str | None = None

    def evolve(self, state: State) -> None:
        action: Action = state[self.action]
        state[self.action] = replace(
            action,
            outcome=self.outcome,
            outcome_entry=key_of(state.place),
            boarding=self.boarding,
            enemy=action.enemy or (self.boarding and opponent(state[self.boarding], action.ship)),
        )


class RollsLapsed(Event, frozen=True, tag="rolls_lapsed.v1"):
    action: str
    person: str
    why: str  # down, captive or dead

    def evolve(self, state: State) -> None:
        id = part_id(self.action, self.person)
        state[id] = replace(state[id], lapsed=True)


class ActionEnded(Event, frozen=True, tag="action_ended.v1"):
    action: str
    reason: str | None = None

    def evolve(self, state: State) -> None:
        action: Action = state[self.action]
        book: Book = state[BOOK]
        for id in action.parts:
            person = state[id].person
            state[person] = replace(state[person], action=None)
        state[self.action] = replace(action, open=False)
        state[action.ship] = replace(state[action.ship], action=None)
        state[BOOK] = replace(book, actions=without(book.actions, self.action))


def _outcome_from_boarding(scene: Scene, action: Action) -> None:
    taken = [event.ship for event in scene.events if isinstance(event, ShipCaptured)]
    for ended in [event for event in scene.events if isinstance(event, BoardingEnded)]:
        boarding = scene.state[ended.boarding]
        if action.ship in (boarding.attacker, boarding.defender):
            drawn = ended.result == "called-off"
            outcome = "defeat" if action.ship in taken else "draw" if drawn else "victory"
            scene.emit(OutcomeKnown(action.id, outcome, boarding.id))


def _seize(scene: Scene, part: Part) -> None:
    """Carry out a capture that was waiting for the character's last roll."""
    person: Person = scene.state[part.person]
    if part.seizure and not (person.dead or person.captivity):
        take_prisoner(scene, person.id, part.seizure.by, part.seizure.ransom, part.id)


def settle(scene: Scene) -> None:
    """Bring each open action up to date with whatever the command did."""
    state = scene.state
    for id in scene.book.actions:
        if not state[id].outcome:
            _outcome_from_boarding(scene, state[id])
        action: Action = state[id]
        waiting = False
        for part in map(state.__getitem__, action.parts):
            if due(action, part):
                # Whoever had a roll due was active until now, so only a change can stop them.
                changed = part.person in state or RULES in state
                condition = status(state[part.person], scene.rules) if changed else "active"
                if condition == "active":
                    waiting = True
                    continue
                scene.emit(RollsLapsed(id, part.person, condition))
            # Only as the last roll is made or lapses: someone freed since then stays free.
            if part.seizure and part.id in state:
                _seize(scene, part)
        if not waiting:
            scene.emit(ActionEnded(id))


def refuse_during_boarding(scene: Scene, id: str) -> None:
    if boarding := scene.state[id].boarding:
        raise Refusal(
            f"{scene.name(id)} is in boarding {public(boarding)}, and the outcome comes from "
            "there when it ends.",
            first=(f"board run {scene.word(id)}", f"board call-off {scene.word(id)}"),
        )


class _AboutAction(Command, frozen=True):
    action: str

    @classmethod
    def candidates(cls, actions: list[Action]) -> list[Action]:
        return actions

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        actions: list[Action] = [binder.state[id] for id in binder.book.actions]
        if "ship" in args:
            ship = binder.ship(args.pop("ship"))
            actions = [action for action in actions if action.ship == ship.id]
        amended = getattr(binder.amending, "action", None)
        actions = [a for a in actions if a.id == amended] or cls.candidates(actions) or actions
        if not actions:
            raise Refusal("No such action is open.", "To start one: tracker action start SHIP")
        if len(actions) > 1:
            ships = tuple(binder.state[action.ship].name for action in actions)
            flags = listed((f"--ship {quote(ship)}" for ship in ships), "or")
            raise Question(f"Several actions are open: add {flags}.", "ship", "Whose", ships)
        return {"action": actions[0].id}

    def typed(self, voice: Voice) -> Args:
        action: Action | None = voice.state[self.action]
        return {"ship": action and voice.name(action.ship)}


def under_way(scene: Scene, id: str) -> Action:
    action: Action = scene.get(id)
    if not action.open:
        raise Refusal(f"Action {public(id)} has ended, with nothing left to roll.")
    return action


class ActionOutcome(_AboutAction, frozen=True, tag="action outcome"):
    outcome: Outcome
    positional = ("outcome",)

    @classmethod
    def candidates(cls, actions: list[Action]) -> list[Action]:
        return [action for action in actions if not action.outcome]

    def decide(self, scene: Scene) -> None:
        action = under_way(scene, self.action)
        if action.outcome:
            raise Refusal(
                f"Action {public(action.id)} is already a {action.outcome}.",
                f"To change that, amend its entry: tracker show {action.outcome_entry}",
            )
        refuse_during_boarding(scene, action.ship)
        scene.emit(OutcomeKnown(action.id, self.outcome))


class ActionEnd(_AboutAction, frozen=True, tag="action end"):
    reason: Reason

    def decide(self, scene: Scene) -> None:
        action = under_way(scene, self.action)
        for id in action.parts:
            if due(action, scene.state[id]):
                _seize(scene, scene.state[id])
        scene.emit(ActionEnded(action.id, self.reason))
