"""The foe in a single combat: finding one by name, and taking an officer prisoner."""

from itertools import count

from tracker.engine import names
from tracker.engine.context import Context
from tracker.engine.counterparts import counterpart, finds_counterpart
from tracker.engine.resolver import Resolver
from tracker.game.actions.records import Action, Part
from tracker.game.captivity.prisoners import PrisonerHandedOver, take_prisoner
from tracker.game.captivity.ransoms import RansomDemanded
from tracker.game.captivity.records import Captivity
from tracker.game.ids import CaptivityId, PersonId, ShipId
from tracker.game.people.characters import CharacterAdd
from tracker.game.people.inputs import living
from tracker.game.people.records import Person
from tracker.history.state import Id, State
from tracker.support.text import MAX_NAME, clean


def known_foe(resolver: Resolver, value: object, our_ship: ShipId) -> PersonId | None:
    """The character who is meant, if any. Part of a name may mean an enemy, never a shipmate."""
    typed, state = clean(value, "name"), resolver.state
    found = names.exact(state, typed, [Person])
    if not found:
        for name in resolver.matches(typed, [Person]):
            person = state[Id[Person](name.bearer)]
            if person.ship != our_ship and not person.dead:
                found.append(name)
    return Id(names.only(typed, found)) if found else None


def name_for_officer(ctx: Context, action: Action) -> str:
    title = f"Officer of {ctx.name(action.enemy)}" if action.enemy else "Enemy officer"
    options = (f"{title[: MAX_NAME - 8]} {n}".removesuffix(" 1") for n in count(1))
    return next(name for name in options if not names.is_taken(ctx.state, Person, name))


def _officer(ctx: Context, action: Action, name: str, hp: int | None) -> PersonId:
    """The character of that name, who is entered in the books if need be."""
    if known := ctx.state.find(Person.name_id(name)):
        return Id(known.bearer)
    id, enemy = ctx.new_id(Person), ctx.state.find(action.enemy)
    ship_lost = enemy is not None and (enemy.sunk or enemy.captured_by == action.ship)
    officer = CharacterAdd(name, action.enemy, rank="first-officer", hp=hp)
    officer.enlist(ctx, id, mustered=not ship_lost)
    return id


def _captivity_id(entry: str, person: str) -> CaptivityId:
    return Captivity.id_for(f"{entry}/{person.partition(':')[2]}")


def _subdued_at(state: State, entry: str, person: PersonId) -> bool:
    captivity = state.find(_captivity_id(entry, person))
    return bool(captivity and captivity.part)


@finds_counterpart(Person, made_by="character_added")
def _same_officer(person: Person, then: State, now: State) -> str:
    """One story enters him in the books as he is subdued, and the other has him there already."""
    named = now.find(Person.name_id(person.name))
    if not named or then.lookup(named.bearer):
        return person.id
    other = now[Id[Person](named.bearer)]
    same = _subdued_at(now, person.when.entry, other.id) or _subdued_at(
        then, other.when.entry, person.id
    )
    return other.id if same else person.id


@finds_counterpart(Captivity, made_by="character_added")
def _same_captivity(captivity: Captivity, then: State, now: State) -> str:
    """Its id holds its prisoner's."""
    return _captivity_id(captivity.when.entry, counterpart(captivity.person, lambda: then, now))


def subdue(
    ctx: Context, action: Action, part: Part, name: str, hp: int | None, ransom: int | None
) -> None:
    officer = living(ctx, _officer(ctx, action, name, hp))
    held = ctx.state.find(officer.captivity)
    if held and held.held_by == action.ship and officer.id != part.person:
        # He was taken with his ship, but it was this character who beat him.
        ctx.emit(PrisonerHandedOver(held.id, officer.id, part.person, part.id))
        if ransom is not None:
            ctx.emit(RansomDemanded(held.id, officer.id, ransom))
    else:
        take_prisoner(ctx, officer.id, part.person, ransom, part.id)
