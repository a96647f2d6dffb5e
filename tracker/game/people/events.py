"""The events of a life: joining, service, wounds, terms and death."""

import re
from collections import Counter
from collections.abc import Iterator

from tracker.engine import names
from tracker.engine.events import Arrival, Event
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace, without
from tracker.game.boardings.sides import exposed
from tracker.game.calendar.days import left_or_returned
from tracker.game.ids import HolderId, MaimingId, PartId, PersonId, ShipId, WoundId
from tracker.game.money.ledger import transfer
from tracker.game.people.records import ESTATES, WOUNDED, Maiming, Milestone, Person, Wound
from tracker.game.ships.events import new_abilities, with_card
from tracker.game.ships.records import Ship, engage
from tracker.history.places import key_of, public
from tracker.history.state import Id, State
from tracker.presentation.messages import message
from tracker.presentation.suggestions import suggest
from tracker.rules.articles import LIMBS, PAIRS, tariff_for
from tracker.rules.rulebook import GENERAL, NOTHING
from tracker.rules.terms import share_words, term
from tracker.support.text import listed, name_key, plural, with_article

Fields = tuple[tuple[str, str], ...]


def add_milestone(
    state: State, person: PersonId, kind: str, detail: str | None, ship: ShipId | None
) -> None:
    when = now(state)
    id = Milestone.id_for(f"{when.entry}/{kind}/{person}")
    state[id] = Milestone(id, person, when, kind, detail, ship)


def sign_on(state: State, person: PersonId, id: ShipId | None) -> None:
    if id:
        ship = state[id]
        state[id] = replace(ship, people=(*ship.people, person))


class CharacterAdded(Event, frozen=True, tag="character_added.v1"):
    person: PersonId
    name: str
    ship: ShipId | None
    rank: str
    duty: str
    hp: int
    player: str | None = None
    abilities: tuple[str, ...] = ()
    card: str | None = None
    mustered: bool = True  # False for an officer whose ship is already lost

    def evolve(self, state: State) -> None:
        state[self.person] = Person(
            self.person,
            self.name,
            now(state),
            piece=False,
            ship=self.ship,
            abilities=self.abilities,
            card=self.card,
            player=self.player,
            rank=self.rank,
            duty=self.duty,
            max_hp=self.hp,
        )
        names.register(state, Person, self.name, self.person)
        if self.mustered:
            sign_on(state, self.person, self.ship)
        add_milestone(state, self.person, "joined", detail=self.rank, ship=self.ship)

    def arrival(self) -> Arrival:
        return Arrival(self.person, "character", self.name)

    def tell(self, narrator: Narrator) -> str:
        post = term(self.rank) + (f" of {narrator.name(self.ship)}" if self.ship else "")
        remarks = aside(
            self.player and f"played by {self.player}",
            self.duty != NOTHING and f"duty: {term(self.duty)}",
            f"{self.hp} hit points",
            ", ".join(self.abilities),
        )
        return with_card(f"{self.name} enters the books as {post}{remarks}.", self.card)


class CharacterEdited(Event, frozen=True, tag="character_edited.v1"):
    """Only what is given changes. An empty player is none."""

    person: PersonId
    name: str | None = None
    duty: str | None = None
    hp: int | None = None
    player: str | None = None
    abilities: tuple[str, ...] | None = None
    was: str | None = None  # the old name, when there is a new one

    def evolve(self, state: State) -> None:
        old = state[self.person]
        if self.name:
            names.rename(state, old, self.name)
            add_milestone(state, old.id, "renamed", detail=old.name, ship=old.ship)
        state[old.id] = replace(
            old,
            name=self.name or old.name,
            duty=self.duty or old.duty,
            max_hp=self.hp or old.max_hp,
            player=old.player if self.player is None else self.player or None,
            abilities=old.abilities if self.abilities is None else self.abilities,
        )

    def tell(self, narrator: Narrator) -> str:
        changes = []
        if self.name:
            changes.append(f"is now called {self.name}")
        if self.duty:
            changes.append(f"takes the duty: {term(self.duty)}")
        if self.hp:
            changes.append(f"has {self.hp} hit points when whole")
        if self.player is not None:
            changes.append(f"is played by {self.player or 'the game master'}")
        if self.abilities is not None:
            changes.append(new_abilities(self.abilities))
        return f"{self.was or narrator.name(self.person)} {listed(changes)}."


class CrewAdded(Event, frozen=True, tag="crew_added.v1"):
    moneyless = True

    person: PersonId
    name: str
    ship: ShipId
    abilities: tuple[str, ...] = ()
    card: str | None = None

    def evolve(self, state: State) -> None:
        state[self.person] = Person(
            self.person,
            self.name,
            now(state),
            piece=True,
            ship=self.ship,
            abilities=self.abilities,
            card=self.card,
        )
        sign_on(state, self.person, self.ship)

    def arrival(self) -> Arrival:
        return Arrival(self.person, "piece", self.name, self.ship)

    def tell(self, narrator: Narrator) -> str:
        joins = f"{self.name} joins {narrator.name(self.ship)}{aside(', '.join(self.abilities))}."
        return with_card(joins, self.card)


def sign_off(state: State, person: Person) -> None:
    if person.ship:
        ship = state[person.ship]
        state[ship.id] = replace(ship, people=without(ship.people, person.id))


class PersonKilled(Event, frozen=True, tag="person_killed.v1"):
    person: PersonId
    ship: ShipId | None
    cause: str | None = None

    def is_moneyless(self, before: State) -> bool:
        person = before.find(self.person)
        return bool(person and person.piece)  # a character may leave an estate

    def evolve(self, state: State) -> None:
        person = state[self.person]
        if person.piece:
            engage(state, self.ship)
        sign_off(state, person)
        state[person.id] = replace(person, dead=True)
        if not person.piece:
            left_or_returned(state, person.id)
            WOUNDED.remove(state, person.id)
            add_milestone(state, person.id, "died", detail=self.cause, ship=person.ship)
            if person.heir:
                ESTATES.add(state, person.id)
            if boarding := state.find(state[self.ship].boarding if self.ship else None):
                state[boarding.id] = replace(boarding, fallen=(*boarding.fallen, person.id))

    def tell(self, narrator: Narrator) -> str:
        of_ship = f" of {narrator.name(self.ship)}" if self.ship else ""
        return f"{narrator.name(self.person)}{of_ship} is dead{aside(self.cause)}."

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        person = before.find(self.person)
        if (
            self.ship
            and person
            and person.piece
            and person not in exposed(before, before[self.ship])
        ):
            yield f"an ability keeps {person.name} from being eliminated unless the ship sinks."


class FieldsSet(Event, frozen=True, tag="fields_set.v1"):
    owner: Id[Ship | Person]
    fields: Fields  # an empty value clears its field

    def evolve(self, state: State) -> None:
        owner = state[self.owner]
        by_key = {name_key(key): (key, value) for key, value in (*owner.fields, *self.fields)}
        state[owner.id] = replace(owner, fields=tuple(pair for pair in by_key.values() if pair[1]))

    def tell(self, narrator: Narrator) -> str:
        told = (f"{key}: {value}" if value else f"{key} is cleared" for key, value in self.fields)
        return f"For {narrator.name(self.owner)}, {'; '.join(told)}."

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        """A signed value may be meant as text, as `dex=+2` is, but hardly over a plain number."""
        owner = before.find(self.owner)
        had = {name_key(key): value for key, value in owner.fields} if owner else {}
        for key, value in self.fields:
            was = had.get(name_key(key), "")
            if owner and re.fullmatch("[0-9]{1,9}", was) and re.fullmatch("[+-][0-9]{1,9}", value):
                whose, start = f"{owner.called()}:{owner.name}", int(was) + int(value)
                yield message(
                    'a field is text, so {} is now "{}", not {}. A counter can do sums ({}).',
                    *(key, value, f"{start:,}"),
                    suggest("counter add", key, of=whose, start=start),
                )


def inherit(state: State, dead: PersonId, heir: HolderId, amount: int) -> None:
    """Move the money. An heir who is a character has it in their career."""
    transfer(state, "inheritance", amount, source=dead, to=heir)
    if amount and isinstance(person := state[heir], Person):
        when = now(state)
        id = Milestone.id_for(f"{when.entry}/inherited/{heir}/{dead}")
        amount += earlier.amount if (earlier := state.find(id)) else 0
        state[id] = Milestone(id, person.id, when, "inherited", dead, person.ship, amount)


class PurseInherited(Event, frozen=True, tag="purse_inherited.v1"):
    person: PersonId
    heir: HolderId
    amount: int

    def evolve(self, state: State) -> None:
        inherit(state, self.person, self.heir, self.amount)

    def tell(self, narrator: Narrator) -> str:
        heir, dead = narrator.name(self.heir), narrator.name(self.person)
        return f"{heir} inherits {narrator.money(self.amount)} from {dead}."


class CharacterMaimed(Event, frozen=True, tag="character_maimed.v1"):
    maiming: MaimingId
    person: PersonId
    part: str
    cause: str | None = None

    def evolve(self, state: State) -> None:
        id, person = self.maiming, state[self.person]
        state[id] = Maiming(id, person.id, now(state), self.part, self.cause)
        state[person.id] = replace(person, maimings=(*person.maimings, id))

    def tell(self, narrator: Narrator) -> str:
        part = term(self.part)
        if self.part not in PAIRS:
            part = f"the {part}" if self.part in LIMBS else with_article(part)
        return f"{narrator.name(self.person)} loses {part}{aside(self.cause)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        maimings = narrator.state.each(narrator.state[self.person].maimings)
        unpaid = Counter(each.part for each in maimings if each.amount is None)
        for pair, parts in PAIRS.items():
            both = self.part in parts and Counter(parts) <= unpaid
            if both and (amount := tariff_for(narrator.rules, narrator.currency, pair)):
                pay = f"The articles pay {narrator.money(amount)} for {term(pair)}"
                return f"{self.tell(narrator)}\n{pay}, in their next division."
        if amount := tariff_for(narrator.rules, narrator.currency, self.part):
            pay = f"The articles pay {narrator.money(amount)} for it, in their next division."
            return f"{self.tell(narrator)}\n{pay}"
        return f"{self.tell(narrator)}\nThe articles pay nothing for it."


class MaimingSettled(Event, frozen=True, tag="maiming_settled.v1"):
    """One that was suffered and paid for before these books, so that no division pays for it."""

    maiming: MaimingId
    person: PersonId
    part: str
    cause: str | None = None

    def evolve(self, state: State) -> None:
        CharacterMaimed(self.maiming, self.person, self.part, self.cause).evolve(state)
        state[self.maiming] = replace(state[self.maiming], amount=0)

    def tell(self, narrator: Narrator) -> str:
        lost = f"{narrator.name(self.person)}'s lost {term(self.part)}"
        return f"{lost} is already paid for{aside(self.cause)}."


class PersonPosted(Event, frozen=True, tag="person_posted.v1"):
    person: PersonId
    ship: ShipId | None

    def evolve(self, state: State) -> None:
        person = state[self.person]
        sign_off(state, person)
        sign_on(state, person.id, self.ship)
        state[person.id] = replace(person, ship=self.ship)
        if not person.piece:
            add_milestone(state, person.id, "posted", detail=person.ship, ship=self.ship)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.person)
        if not self.ship:
            return f"{name} is left with no ship."
        return f"{name} joins {narrator.name(self.ship)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        person = before.find(self.person)
        if not person or person.ship in (None, self.ship):
            return self.tell(narrator)
        leaving = f"{narrator.name(self.person)} leaves {narrator.name(person.ship)}."
        return f"{leaving}\n{self.tell(narrator)}"


class CharacterRanked(Event, frozen=True, tag="character_ranked.v1"):
    person: PersonId
    rank: str

    def evolve(self, state: State) -> None:
        person = state[self.person]
        state[person.id] = replace(person, rank=self.rank)
        add_milestone(state, person.id, "ranked", detail=self.rank, ship=person.ship)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} is made {term(self.rank)}."


class SharesAgreed(Event, frozen=True, tag="shares_agreed.v1"):
    person: PersonId
    shares: str | None

    def evolve(self, state: State) -> None:
        state[self.person] = replace(state[self.person], own_shares=self.shares)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.person)
        if self.shares is None:
            return f"{name} has the shares of their rank."
        return f"{name} has {share_words(self.shares)}, whatever their rank."


class HeirNamed(Event, frozen=True, tag="heir_named.v1"):
    person: PersonId
    heir: HolderId | None

    def evolve(self, state: State) -> None:
        person = state[self.person]
        state[person.id] = replace(person, heir=self.heir)
        if person.dead and person.id not in ESTATES.ids(state):
            ESTATES.add(state, person.id)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.person)
        return (
            f"{name}'s heir is {narrator.name(self.heir)}." if self.heir else f"{name} has no heir."
        )


class WoundTaken(Event, frozen=True, tag="wound_taken.v1"):
    moneyless = True

    wound: WoundId
    person: PersonId
    damage: int
    location: str
    cause: str | None = None
    part: PartId | None = None

    def evolve(self, state: State) -> None:
        person = state[self.person]
        state[self.wound] = Wound(
            self.wound, person.id, now(state), self.damage, self.location, self.cause, self.part
        )
        if not person.open_wounds:
            WOUNDED.add(state, person.id)
        state[person.id] = replace(
            person,
            damage=person.damage + self.damage,
            open_wounds=(*person.open_wounds, self.wound),
            wounds=person.wounds + 1,
        )

    def tell(self, narrator: Narrator) -> str:
        where = "" if self.location == GENERAL else f" to the {term(self.location)}"
        return f"{narrator.name(self.person)} takes {self.damage} damage{where}{aside(self.cause)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        hurt = narrator.state[self.person]
        return f"{self.tell(narrator)}\n{hurt.name} has {hurt.hp} of {hurt.max_hp} hit points left."


class CharacterDowned(Event, frozen=True, tag="character_downed.v1"):
    moneyless = True

    person: PersonId

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} is down."


class WoundHealed(Event, frozen=True, tag="wound_healed.v1"):
    moneyless = True
    incidental_to = "person"

    wound: WoundId
    person: PersonId
    points: int

    def evolve(self, state: State) -> None:
        wound, person = state[self.wound], state[self.person]
        healed, still_open = wound.healed + self.points, person.open_wounds
        healed_by = (*wound.healed_by, key_of(state.place))
        state[wound.id] = replace(wound, healed=healed, healed_by=healed_by)
        if healed >= wound.damage:
            still_open = without(still_open, wound.id)
            if not still_open:
                WOUNDED.remove(state, person.id)
        damage = person.damage - self.points
        state[person.id] = replace(person, damage=damage, open_wounds=still_open)

    def tell(self, narrator: Narrator) -> str:
        points = plural(self.points, "point")
        return f"{narrator.name(self.person)} heals {points} of wound {public(self.wound)}."
