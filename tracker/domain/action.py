"""Actions, what befalls each character: the party, the outcome, and the end."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.boarding import BoardingEnded, opponent
from tracker.domain.captivity import take_prisoner
from tracker.domain.command import Args, Command, Voice, required, several
from tracker.domain.kinds import DUTY, Outcome, Reason, ShipId
from tracker.domain.losses import ShipCaptured
from tracker.domain.names import CHARACTER, name_id
from tracker.domain.people import require_ruled
from tracker.domain.records import BOOK, RULES, Action, Book, Part, Person, now, without
from tracker.domain.scene import Event, Scene, status
from tracker.errors import Question, Refusal
from tracker.history.places import key_of, public
from tracker.history.state import State
from tracker.rules.rulebook import ATTITUDES, NOTHING
from tracker.text import choose, listed, quote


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


def _member(binder: Binder, typed: object) -> tuple[Person, str | None, str | None]:
    """`NAME[:ATTITUDE[:DUTY]]`, where the name may itself hold a colon."""
    parts = str(typed).split(":")
    known = (n for n in range(len(parts), 0, -1) if len(parts) - n <= 2)
    cut = next(
        (n for n in known if binder.state[name_id(CHARACTER, ":".join(parts[:n]))]),
        max(1, len(parts) - 2),
    )
    attitude, duty = [*(part.strip() for part in parts[cut:]), "", ""][:2]
    return (
        binder.character(":".join(parts[:cut])),
        choose(attitude, ATTITUDES, "attitude") if attitude else None,
        DUTY.read(binder, duty) if duty else None,
    )


def default_party(binder: Binder, ship: object) -> list[Person]:
    people = binder.people(binder.ship(ship))
    return [p for p in people if p.player and status(p, binder.rules) == "active"]


def _refuse_during_boarding(scene: Scene, id: str) -> None:
    if boarding := scene.state[id].boarding:
        raise Refusal(
            f"{scene.name(id)} is in boarding {public(boarding)}, and the outcome comes from "
            "there when it ends.",
            first=(f"board run {scene.word(id)}", f"board call-off {scene.word(id)}"),
        )


class ActionStart(Command, frozen=True, tag="action start"):
    ship: ShipId
    party: tuple[Member, ...]
    outcome: Outcome | None = None
    enemy: ShipId | None = None
    positional = ("ship",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        named = [_member(binder, typed) for typed in several(args.pop("party", None))]
        if len({person.id for person, _, _ in named}) < len(named):
            raise Refusal("Someone is named twice in --party.", "Name each character once.")
        named = named or [(p, None, None) for p in default_party(binder, required(args, "ship"))]
        for attitude in ("heroic", "cowardly"):
            named += [
                (binder.character(n), attitude, None) for n in several(args.pop(attitude, []))
            ]
        attitudes: dict[str, str] = {}
        duties: dict[str, str] = {}
        for person, stance, duty in named:
            duties.setdefault(person.id, duty or person.duty)
            if stance and attitudes.setdefault(person.id, stance) != stance:
                raise Refusal(f"{person.name} cannot be both {attitudes[person.id]} and {stance}.")
        if not duties:
            raise Refusal(
                f"No player's character aboard {binder.ship(args['ship']).name} can fight.",
                "Name the party with --party NAME, or give a character a player: "
                "tracker character edit NAME --player WHO",
            )
        party = (Member(id, attitudes.get(id, "average"), duty) for id, duty in duties.items())
        return {"party": tuple(party)}

    def typed(self, voice: Voice) -> Args:
        return {"party": [f"{voice.name(m.person)}:{m.attitude}:{m.duty}" for m in self.party]}

    def _require_free(self, scene: Scene, name: str, action: str | None) -> None:
        if action:
            ship = scene.word(scene.state[action].ship)
            raise Refusal(
                f"{name} is still in action {public(action)}.",
                "To finish it: tracker action run\n"
                f'To cut it short: tracker action end --ship {ship} --reason "..."',
                first=(f'action end --ship {ship} --reason "cut short"',),
            )

    def decide(self, scene: Scene) -> None:
        ship = scene.get(self.ship)
        self._require_free(scene, ship.name, ship.action)
        for member in self.party:
            person, word = scene.living(member.person), scene.word(member.person)
            self._require_free(scene, person.name, person.action)
            require_ruled(scene, "duty", member.duty)
            if (condition := status(person, scene.rules)) != "active":
                cure = f"prisoner free {word} --how escaped" if person.captivity else None
                raise Refusal(
                    f"{person.name} is {condition}, and can join no party.",
                    first=(cure or f"character heal {word}",),
                )
        if self.enemy and scene.get(self.enemy) is ship:
            raise Refusal(f"{ship.name} cannot be her own enemy.", "Name another with --enemy.")
        id = scene.new_id("action")
        enemy = self.enemy or (ship.boarding and opponent(scene.state[ship.boarding], ship.id))
        scene.emit(ActionStarted(id, ship.id, self.party, enemy))
        if self.outcome:
            _refuse_during_boarding(scene, ship.id)
            scene.emit(OutcomeKnown(id, self.outcome))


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
        _refuse_during_boarding(scene, action.ship)
        scene.emit(OutcomeKnown(action.id, self.outcome))


class ActionEnd(_AboutAction, frozen=True, tag="action end"):
    reason: Reason

    def decide(self, scene: Scene) -> None:
        action = under_way(scene, self.action)
        for id in action.parts:
            if due(action, scene.state[id]):
                _seize(scene, scene.state[id])
        scene.emit(ActionEnded(action.id, self.reason))
