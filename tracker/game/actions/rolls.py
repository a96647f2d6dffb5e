"""A character's rolls as they fell, for injury and for a special event, and how they are told."""

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.game.actions.records import Injury, TableRoll, part_id
from tracker.game.ids import ActionId, PersonId
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.rules.dice import Roll
from tracker.rules.rulebook import MARK, NOTHING
from tracker.rules.terms import term


def _how(roll: Roll | TableRoll) -> str:
    return "typed" if roll.typed else "rolled"


def roll_sum(roll: TableRoll) -> str:
    """`6+5, marines +2, heroic +3† = 16`. Stand-ins of zero follow, so as not to clutter it."""
    thrown = roll.total - sum(modifier.value for modifier in roll.modifiers)
    parts, notes = ["+".join(map(str, roll.dice)) or f"{thrown} on 2d6"], []
    for modifier in roll.modifiers:
        if modifier.value:
            mark = MARK if modifier.stand_in else ""
            parts.append(f"{term(modifier.name)} {modifier.value:+}{mark}")
        else:
            notes.append(f"{term(modifier.name)} 0{MARK}")
    return f"{', '.join(parts)} = {roll.total} ({', '.join([*notes, _how(roll)])})"


class InjuryRolled(Event, frozen=True, tag="injury_rolled.v1"):
    action: ActionId
    person: PersonId
    roll: TableRoll
    damage: int = 0
    damage_dice: Roll | None = None
    location_die: Roll | None = None
    location_stand_in: bool = False

    def evolve(self, state: State) -> None:
        part = state[part_id(self.action, self.person)]
        state[part.id] = replace(
            part,
            entries=(*part.entries, key_of(state.place)),
            injuries=(*part.injuries, Injury(self.roll, self.damage)),
            further=part.further - 1 if part.further else 0,
        )

    def tell(self, narrator: Narrator) -> str:
        result = "Unhurt" if self.roll.row == NOTHING else term(self.roll.row).capitalize()
        details = []
        if extra := self.damage_dice:
            dice, base = "+".join(map(str, extra.faces)), self.damage - extra.value
            details.append(f"damage {base} + {dice} ({_how(extra)}) = {self.damage}")
        if (die := self.location_die) and die.faces:
            mark = MARK if self.location_stand_in else ""
            details.append(f"location die {die.value}{mark} ({_how(die)})")
        if details:
            result += f": {', '.join(details)}"
        return f"{narrator.name(self.person)} rolls for injury:\n  {roll_sum(self.roll)}\n{result}."


class EventRolled(Event, frozen=True, tag="event_rolled.v1"):
    action: ActionId
    person: PersonId
    table: str  # the outcome
    roll: TableRoll

    def evolve(self, state: State) -> None:
        part = state[part_id(self.action, self.person)]
        entries = (*part.entries, key_of(state.place))
        state[part.id] = replace(part, entries=entries, event_roll=self.roll)

    def tell(self, narrator: Narrator) -> str:
        row = self.roll.row
        result = term(row).capitalize()
        if row == NOTHING:
            result = "No special event"
        elif known := narrator.rules.events.get(row):
            result += f": {known.played_as}"
        name = narrator.name(self.person)
        return f"{name} rolls on the {self.table} table:\n  {roll_sum(self.roll)}\n{result}."
