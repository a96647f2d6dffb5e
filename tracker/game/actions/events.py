"""The events of an action: its party, its outcome, each roll and result, and its end."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator, aside, how_thrown
from tracker.engine.records import now, replace
from tracker.game.actions.records import (
    OPEN_ACTIONS,
    Action,
    Injury,
    Part,
    Seizure,
    TableRoll,
    part_id,
)
from tracker.game.boardings.records import Boarding
from tracker.game.ids import ActionId, BoardingId, PersonId, ShipId
from tracker.game.ships.records import engage
from tracker.history.places import key_of, public
from tracker.history.state import State
from tracker.rules.dice import Roll
from tracker.rules.rulebook import MARK, NOTHING
from tracker.rules.terms import term
from tracker.support.text import listed, plural

_OTHER_SIDE = {"victory": "defeat", "draw": "draw", "defeat": "victory"}
_VERBS = {"won": "wins", "lost": "loses", "captured": "is overpowered", "subdued": "subdues"}


def _one_fight(before: State, ours: Action, theirs: Action) -> bool:
    same_day = (ours.when.session, ours.when.date) == (theirs.when.session, theirs.when.date)
    if ours.ship == theirs.ship or not (theirs.open or same_day):
        return False
    if ours.enemy or theirs.enemy:
        return ours.enemy == theirs.ship or theirs.enemy == ours.ship
    return any(
        {latest.attacker, latest.defender} == {ours.ship, theirs.ship}
        and latest.when.session == ours.when.session
        for latest in before.select(Boarding, 1)
    )


def clashing_outcomes(before: State, ours: Action) -> Iterator[Action]:
    # The other side's action is still open, or else was one of the last two.
    latest = [action.id for action in before.select(Action, 2)]
    for theirs in before.each(dict.fromkeys((*OPEN_ACTIONS.ids(before), *latest))):
        clash = theirs.outcome and _OTHER_SIDE[theirs.outcome] != ours.outcome
        if clash and _one_fight(before, ours, theirs):
            yield theirs


class OutcomeKnown(Event, frozen=True, tag="outcome_known.v1"):
    moneyless = True

    action: ActionId
    outcome: str
    boarding: BoardingId | None = None

    def evolve(self, state: State) -> None:
        action = state[self.action]
        enemy = action.enemy
        if self.boarding and not enemy:
            enemy = state[self.boarding].opponent(action.ship)
        state[action.id] = replace(
            action,
            outcome=self.outcome,
            outcome_entry=key_of(state.place),
            boarding=self.boarding,
            enemy=enemy,
        )

    def tell(self, narrator: Narrator) -> str:
        origin = self.boarding and f"from boarding {public(self.boarding)}"
        return f"Action {public(self.action)} is a {self.outcome}{aside(origin)}."

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        if self.boarding:
            return
        ours = narrator.state[self.action]
        for theirs in clashing_outcomes(before, ours):
            us, them = narrator.name(ours.ship), narrator.name(theirs.ship)
            yield (
                f"{us} has a {ours.outcome}, but the other side, {them}, has a {theirs.outcome} "
                f"in action {public(theirs.id)}."
            )


class RollsLapsed(Event, frozen=True, tag="rolls_lapsed.v1"):
    moneyless = True

    action: ActionId
    person: PersonId
    why: str  # down, captive or dead

    def evolve(self, state: State) -> None:
        id = part_id(self.action, self.person)
        state[id] = replace(state[id], lapsed=True)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)}'s remaining rolls lapse ({self.why})."


class ActionEnded(Event, frozen=True, tag="action_ended.v1"):
    moneyless = True

    action: ActionId
    reason: str | None = None

    def evolve(self, state: State) -> None:
        action = state[self.action]
        for id in action.parts:
            person = state[id].person
            state[person] = replace(state[person], action=None)
        state[action.id] = replace(action, open=False)
        state[action.ship] = replace(state[action.ship], action=None)
        OPEN_ACTIONS.remove(state, action.id)

    def tell(self, narrator: Narrator) -> str:
        how = "cut short" if self.reason else "over"
        return f"Action {public(self.action)} is {how}{aside(self.reason)}."


class Member(Struct, frozen=True, gc=False):
    person: PersonId
    attitude: str
    duty: str


class ActionStarted(Event, frozen=True, tag="action_started.v1"):
    moneyless = True

    action: ActionId
    ship: ShipId
    party: tuple[Member, ...]
    enemy: ShipId | None = None

    def evolve(self, state: State) -> None:
        id, parts = self.action, []
        engage(state, self.ship, self.enemy)
        for member in self.party:
            part, person = part_id(id, member.person), state[member.person]
            state[part] = Part(part, person.id, id, member.attitude, member.duty)
            state[person.id] = replace(person, action=id, actions=person.actions + 1)
            parts.append(part)
        state[id] = Action(id, now(state), self.ship, self.enemy, tuple(parts))
        state[self.ship] = replace(state[self.ship], action=id)
        OPEN_ACTIONS.add(state, id)

    def tell(self, narrator: Narrator) -> str:
        members = listed(
            narrator.name(m.person) + aside(m.attitude, m.duty != NOTHING and term(m.duty))
            for m in self.party
        )
        against = f" against {narrator.name(self.enemy)}" if self.enemy else ""
        return f"{narrator.name(self.ship)}'s party goes into action{against}: {members}."


class EventResolved(Event, frozen=True, tag="event_resolved.v1"):
    moneyless = True

    action: ActionId
    person: PersonId
    kind: str
    result: str
    further: int = 0  # injury rolls
    foe: str | None = None
    feat: str | None = None
    seizure: Seizure | None = None

    def evolve(self, state: State) -> None:
        part = state[part_id(self.action, self.person)]
        state[part.id] = replace(
            part,
            entries=(*part.entries, key_of(state.place)),
            result=self.result,
            further=self.further,
            foe=self.foe,
            feat=self.feat,
            seizure=self.seizure,
        )

    def tell(self, narrator: Narrator) -> str:
        if self.result == "subdued":
            remarks = f" {self.foe}"
        else:
            feat, foe = self.feat and term(self.feat), self.foe and f"against {self.foe}"
            remarks = aside(term(self.kind), feat, foe)
        more = f" {plural(self.further, 'further injury roll')} to come." if self.further else ""
        return f"{narrator.name(self.person)} {_VERBS[self.result]}{remarks}.{more}"


def roll_sum(roll: TableRoll, how: str = "") -> str:
    """`6+5, marines +2, heroic +3† = 16`. Stand-ins of zero follow, so as not to clutter it."""
    thrown = roll.total - sum(modifier.value for modifier in roll.modifiers)
    parts, notes = ["+".join(map(str, roll.dice)) or f"{thrown} on 2d6"], []
    for modifier in roll.modifiers:
        if modifier.value:
            mark = MARK if modifier.stand_in else ""
            parts.append(f"{term(modifier.name)} {modifier.value:+}{mark}")
        else:
            notes.append(f"{term(modifier.name)} 0{MARK}")
    notes.append(how or how_thrown(roll.typed, seeded=False))
    return f"{', '.join(parts)} = {roll.total} ({', '.join(notes)})"


class InjuryRolled(Event, frozen=True, tag="injury_rolled.v1"):
    moneyless = True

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
            details.append(f"damage {base} + {dice} ({narrator.how(extra.typed)}) = {self.damage}")
        if (die := self.location_die) and die.faces:
            mark = MARK if self.location_stand_in else ""
            details.append(f"location die {die.value}{mark} ({narrator.how(die.typed)})")
        if details:
            result += f": {', '.join(details)}"
        working = roll_sum(self.roll, narrator.how(self.roll.typed))
        return f"{narrator.name(self.person)} rolls for injury:\n  {working}\n{result}."


class EventRolled(Event, frozen=True, tag="event_rolled.v1"):
    moneyless = True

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
        working = roll_sum(self.roll, narrator.how(self.roll.typed))
        return f"{name} rolls on the {self.table} table:\n  {working}\n{result}."
