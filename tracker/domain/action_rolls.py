"""A character's rolls in an action: for injury, and for a special event."""

from typing import ClassVar

from msgspec.structs import replace

from tracker.domain.action import due, part_id, under_way
from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, DiceFlag, required
from tracker.domain.kinds import LOCATION, CharacterId
from tracker.domain.records import Action, Part, Person, TableRoll
from tracker.domain.scene import Event, Scene
from tracker.domain.wounds import WoundTaken, wound
from tracker.errors import Refusal
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.rules.dice import Roll, parse_faces, parse_pair, parse_total
from tracker.rules.rulebook import GENERAL, Modifier, read
from tracker.text import listed, plural, whole


def _two_dice(purpose: str) -> dict[str, DiceFlag]:
    return {
        "dice": DiceFlag(purpose, lambda _, value: parse_pair(value)),
        "total": DiceFlag(purpose, lambda _, value: parse_total(value), "total"),
    }


_INJURY_DICE = _two_dice("injury") | {
    "damage_die": DiceFlag("damage", lambda _, value: parse_faces(value)),
    "location_die": DiceFlag("location", lambda _, v: Roll((whole(v, "a location die", 1, 100),))),
    "location": DiceFlag("location", lambda b, v: Roll(named=LOCATION.read(b, v)), "named"),
}


class InjuryRolled(Event, frozen=True, tag="injury_rolled.v1"):
    action: str
    person: str
    roll: TableRoll
    damage: int = 0
    damage_dice: Roll | None = None
    location_die: Roll | None = None
    location_stand_in: bool = False

    def evolve(self, state: State) -> None:
        id = part_id(self.action, self.person)
        part: Part = state[id]
        state[id] = replace(
            part,
            entries=(*part.entries, key_of(state.place)),
            injuries=(*part.injuries, (self.roll, self.damage)),
            further=part.further and part.further - 1,
        )


class EventRolled(Event, frozen=True, tag="event_rolled.v1"):
    action: str
    person: str
    table: str  # the outcome
    roll: TableRoll

    def evolve(self, state: State) -> None:
        id = part_id(self.action, self.person)
        part: Part = state[id]
        state[id] = replace(part, entries=(*part.entries, key_of(state.place)), event=self.roll)


class InAction(Command, frozen=True):
    """One step of one character's part."""

    character: CharacterId
    action: str
    step: ClassVar[str]
    positional: ClassVar[tuple[str, ...]] = ("character",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        person = binder.character(required(args, "character"))
        if not person.action:
            raise Refusal(
                f"{person.name} is in no open action, so has nothing to roll.",
                "To start one: tracker action start SHIP",
            )
        return {"action": person.action}

    def turn(self, scene: Scene) -> tuple[Action, Part, Person]:
        """The records involved, if this step is the one that is due."""
        action, person = under_way(scene, self.action), scene.get(self.character)
        part: Part | None = scene.state[part_id(action.id, person.id)]
        if not part:
            raise Refusal(f"{person.name} is not in the party.")
        step = due(action, part)
        if step == self.step:
            return action, part, person
        word, ship = scene.word(person.id), scene.word(action.ship)
        if step is None:
            why = "'s rolls have lapsed" if part.lapsed else " has nothing left to roll"
            raise Refusal(f"{person.name}{why}.", "To see what is due: tracker action show")
        if step == "outcome":
            boarding = scene.state[action.ship].boarding
            first = f"board run {ship}" if boarding else f"action outcome <outcome> --ship {ship}"
            raise Refusal("The outcome of the action is not known yet.", first=(first,))
        what = "the result of their event" if step == "resolve" else f"an {step} roll"
        line = f"action {step} {word}{' <won|lost>' if step == 'resolve' else ''}"
        raise Refusal(f"What {person.name} has due is {what}.", first=(line,))

    def throw(
        self, scene: Scene, person: Person, modifiers: tuple[Modifier, ...], table: str
    ) -> TableRoll:
        roll = scene.cup.take(
            self.step, 2, 6, lambda: f"{person.name} rolls 2 dice for {self.step}"
        )
        total = roll.value + sum(modifier.value for modifier in modifiers)
        row = read(scene.rules.tables[table], total)
        return TableRoll(roll.faces, roll.typed, modifiers, total, row)


class ActionInjury(InAction, frozen=True, tag="action injury"):
    step = "injury"
    dice_flags = _INJURY_DICE

    def caution(self, scene: Scene) -> None:
        """Check typed dice now. Refusing them after a roll would let the table roll again."""
        if scene.cup.seed is None:  # an amendment, which rolls nothing
            return
        typed, rules = self.rolls or {}, scene.rules
        sides = rules["action.location_die"]
        if (die := typed.get("location")) and die.value > sides:
            raise Refusal(f"For the location, a d{sides} has no face {die.value}.")
        counts = sorted({rules.injury(total).dice for total, _ in rules.tables["injury"]} - {0})
        if "damage" not in typed or not counts:
            return
        count = len(typed["damage"].faces)
        takes = f"A wound takes {listed((f'{n}d6' for n in counts), 'or')} for damage"
        if count not in counts:
            raise Refusal(f"{takes}, but the roll has {plural(count, 'die', 'dice')}.")
        if len(counts) > 1 and self.step not in typed:
            raise Refusal(
                f"{takes}, depending on the injury roll.",
                "Type that roll too, with --dice, or leave out --damage-die.",
            )

    def decide(self, scene: Scene) -> None:
        (action, part, person), rules = self.turn(scene), scene.rules
        stance = {"rank": person.rank, "duty": part.duty, "attitude": part.attitude}
        modifiers = (
            part.injuries[0][0].modifiers
            if part.injuries
            else rules.modifiers("injury", **stance, outcome=str(action.outcome))
        )
        roll = self.throw(scene, person, modifiers, "injury")
        injury = rules.injury(roll.total)
        cause = injury.name.replace("-", " ")
        extra = die = None
        if injury.dice:
            needs = f"{injury.dice if injury.dice > 1 else 'a '}d6"
            extra = scene.cup.take(
                "damage", injury.dice, 6, lambda: f"A {cause} takes {needs} for damage"
            )
        damage, location = injury.damage + (extra.value if extra else 0), GENERAL
        if damage and injury.located:
            sides = rules["action.location_die"]
            die = scene.cup.take(
                "location", 1, sides, lambda: f"A {cause} takes a d{sides} for its location"
            )
            location = die.named or read(rules.tables["location"], die.value)
        marked = bool(die and die.faces) and f"action.location.{location}" in rules.marked
        scene.emit(InjuryRolled(action.id, person.id, roll, damage, extra, die, marked))
        if damage:
            id = scene.new_id("wound")
            wound(scene, WoundTaken(id, person.id, damage, location, cause, part.id))


class ActionEvent(InAction, frozen=True, tag="action event"):
    step = "event"
    dice_flags = _two_dice("event")

    def decide(self, scene: Scene) -> None:
        action, part, person = self.turn(scene)
        modifiers = scene.rules.modifiers(
            "event", rank=person.rank, duty=part.duty, attitude=part.attitude
        )
        table = str(action.outcome)
        roll = self.throw(scene, person, modifiers, table)
        scene.emit(EventRolled(action.id, person.id, table, roll))
