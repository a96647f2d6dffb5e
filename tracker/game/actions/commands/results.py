"""The result of a special event played out at the table: a deed, a subdued officer, capture."""

import re
from fractions import Fraction
from itertools import count

from tracker.engine import names
from tracker.engine.commands import Args
from tracker.engine.context import Context
from tracker.engine.counterparts import counterpart, finds_counterpart
from tracker.engine.inputs import Kind, argument, option
from tracker.engine.kinds import NEW_NAME, Choice, Number
from tracker.engine.narrator import POWER, Narrator
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.actions.commands.course import ActionStep
from tracker.game.actions.events import _VERBS, EventResolved
from tracker.game.actions.records import Action, Part, Seizure
from tracker.game.captivity.commands import take_prisoner
from tracker.game.captivity.events import PrisonerHandedOver, RansomDemanded
from tracker.game.captivity.inputs import CAPTOR, RANSOM
from tracker.game.captivity.records import Captivity
from tracker.game.ids import CaptivityId, HolderId, PersonId, ShipId
from tracker.game.money.events import DeedDone
from tracker.game.money.records import Deed
from tracker.game.people.commands.characters import CharacterAdd
from tracker.game.people.commands.wounds import inflict
from tracker.game.people.events import WoundTaken
from tracker.game.people.inputs import MAX_HP, THE_CHARACTER, WHERE_WOUNDED, living
from tracker.game.people.records import Person, Wound
from tracker.history.state import Id, State
from tracker.presentation.messages import Mention, message
from tracker.rules.rulebook import GENERAL, SpecialEvent
from tracker.support.text import MAX_NAME, choose, clean, shown, slug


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


class _Feat(Kind):
    """It is checked against the event's own feats once the event is known."""

    choices = ("rigging", "magazine", "ungrapple")
    label = "|".join(choices)

    def read(self, resolver: Resolver, value: object) -> str:
        return slug(clean(value, "feat"))


class _HitPointsLeft(Kind):
    label = "LEFT/MAX"

    def read(self, resolver: Resolver, value: object) -> tuple[int, int]:
        found = re.fullmatch(r"\s*(-?[0-9]{1,4})\s*/\s*([0-9]{1,4})\s*", str(value))
        if not found or int(found[1]) > int(found[2]) or not 1 <= int(found[2]) <= MAX_HP:
            raise Refusal(
                f"{shown(value)} is not the hit points left out of a maximum of 1 to {MAX_HP:,}.",
                message("Type it like {foe_hp 4/12}."),
            )
        return int(found[1]), int(found[2])

    def spell(self, narrator: Narrator, stored: tuple[int, int]) -> str:
        return f"{stored[0]}/{stored[1]}"


class ActionResolve(ActionStep, frozen=True, tag="action resolve"):
    """Record how a special event was played out."""

    step = "resolve"
    form_title = "Settle a special event"
    examples = (
        "action resolve Anne won --damage 2 --feat rigging",
        'action resolve Anne subdued --foe "Don Diego" --foe-hp 4/12 --ransom 500',
    )
    inputs = (
        THE_CHARACTER,
        argument("result", Choice("result", *_VERBS), "How it came out."),
        option("damage", Number("damage", 0, MAX_HP), "Damage taken in the fight."),
        WHERE_WOUNDED,
        option("feat", _Feat(), "For a heroic action."),
        option("foe", NEW_NAME, "Whom they fought.", label="NAME"),
        option("foe_hp", _HitPointsLeft(), "An officer's hit points.", title="Foe's hit points"),
        RANSOM,
        option("by", CAPTOR, "The captor, or a power. Default: the enemy."),
    )

    result: str
    damage: int | None = None
    location: str | None = None
    feat: str | None = None
    foe: str | None = None
    foe_id: PersonId | None = None  # when the foe is already a character
    foe_hp: tuple[int, int] | None = None
    ransom: int | None = None
    by: HolderId | None = None

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        fields = super().resolve(resolver, args)
        if "foe" in args:
            action: Action = resolver.state[fields["action"]]
            fields["foe_id"] = known_foe(resolver, args["foe"], action.ship)
        return fields

    def retyped(self, narrator: Narrator) -> Args:
        return {"foe": narrator.name(self.foe_id)} if self.foe_id else {}

    def decide(self, ctx: Context) -> None:
        action, part, person = self.when_due(ctx)
        event = ctx.rules.events[str(part.event)]
        captured = self.result == "captured" or (self.result == "lost" and event.capture_if_lost)
        self._check(ctx, event, captured)
        foe = ctx.name(self.foe_id) if self.foe_id else self.foe
        if self.result == "subdued" and not foe:
            foe = name_for_officer(ctx, action)
        seizure = None
        if captured:
            seizure = Seizure(self.by or action.enemy or Id(f"{POWER}the enemy"), self.ransom)
            ctx.name(seizure.by)  # refuses a captor who has left the story
        resolved = EventResolved(
            action.id,
            person.id,
            event.name,
            self.result,
            further=event.injury_rolls,
            foe=foe,
            feat=self.feat and choose(self.feat, event.feats, "feat"),
            seizure=seizure,
        )
        ctx.emit(resolved)
        if event.deed and self.result in ("won", "subdued"):
            ctx.emit(DeedDone(ctx.new_id(Deed), person.id, event.name, part.id))
        if self.result == "subdued":
            full_hp = self.foe_hp[1] if self.foe_hp else None
            subdue(ctx, action, part, str(foe), full_hp, self.ransom)
        if self.damage:
            cause = f"fighting {foe}" if foe else "hand-to-hand fighting"
            id, location = ctx.new_id(Wound), self.location or GENERAL
            inflict(ctx, WoundTaken(id, person.id, self.damage, location, cause, part.id))

    def _check(self, ctx: Context, event: SpecialEvent, captured: bool) -> None:
        name, subdued = ctx.name(self.character), self.result == "subdued"
        if subdued and not event.subdue:
            raise Refusal(
                f"Only an officer can be subdued, and {name}'s event is {event.name}.",
                "Give the result as won, lost or captured.",
                about="result",
            )
        if subdued and self.foe_hp:
            left, full = self.foe_hp
            limit = full * Fraction(ctx.rules["action.subdue_at"])
            if left > limit:
                raise Refusal(
                    f"An officer with {full} hit points can be subdued once down to "
                    f"{limit // 1}, and this one has {left}.",
                    "Fight on, or give the result as won or lost.",
                    about="foe_hp",
                )
        if self.character in (self.foe_id, self.by):
            raise Refusal(
                f"{name} cannot be their own foe or captor.",
                about="foe" if self.character == self.foe_id else "by",
            )
        for given, fits, unfit, needs in (
            (self.feat, event.feats, "feat", "a heroic action"),
            (self.location, self.damage, "location", message("{damage}")),
            (self.by, captured, "by", "a capture"),
            (self.ransom is not None, captured or subdued, "ransom", "a prisoner"),
        ):
            if given and not fits:
                raise Refusal(
                    message("{} goes with {}, and there is none here.", Mention(unfit), needs),
                    "Leave it out.",
                    about=unfit,
                )
