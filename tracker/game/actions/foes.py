"""The foe in a single combat: finding one by name, and taking an officer prisoner."""

from itertools import count

from tracker.engine import names
from tracker.engine.context import Context
from tracker.engine.resolver import Resolver
from tracker.game.actions.records import Action, Part
from tracker.game.captivity.prisoners import PrisonerHandedOver, take_prisoner
from tracker.game.captivity.ransoms import RansomDemanded
from tracker.game.ids import PersonId, ShipId
from tracker.game.people.characters import CharacterAdd
from tracker.game.people.inputs import living
from tracker.game.people.records import Person
from tracker.history.state import Id
from tracker.text import MAX_NAME, clean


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
