"""The result of a special event played out at the table: a deed, a subdued officer, capture."""

import re
from fractions import Fraction

from tracker.engine.commands import Args
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import Kind, argument, option
from tracker.engine.kinds import NEW_NAME, Choice, Number
from tracker.engine.narrator import POWER, Narrator, aside
from tracker.engine.records import replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.actions import foes
from tracker.game.actions.records import Action, Seizure, part_id
from tracker.game.actions.steps import ActionStep
from tracker.game.captivity.inputs import CAPTOR, RANSOM
from tracker.game.ids import ActionId, HolderId, PersonId
from tracker.game.money.deeds import DeedDone
from tracker.game.money.records import Deed
from tracker.game.people.inputs import MAX_HP, THE_CHARACTER, WHERE_WOUNDED
from tracker.game.people.records import Wound
from tracker.game.people.wounds import WoundTaken, inflict
from tracker.history.places import key_of
from tracker.history.state import Id, State
from tracker.rules.rulebook import GENERAL, SpecialEvent
from tracker.rules.terms import term
from tracker.support.text import choose, clean, plural, shown, slug

_VERBS = {"won": "wins", "lost": "loses", "captured": "is overpowered", "subdued": "subdues"}


class EventResolved(Event, frozen=True, tag="event_resolved.v1"):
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
                "Type it like --foe-hp 4/12.",
            )
        return int(found[1]), int(found[2])

    def spell(self, narrator: Narrator, stored: tuple[int, int]) -> str:
        return f"{stored[0]}/{stored[1]}"


class ActionResolve(ActionStep, frozen=True, tag="action resolve"):
    """Record how a special event was played out."""

    step = "resolve"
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
        option("foe_hp", _HitPointsLeft(), "An officer's hit points."),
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
            fields["foe_id"] = foes.known_foe(resolver, args["foe"], action.ship)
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
            foe = foes.name_for_officer(ctx, action)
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
            foes.subdue(ctx, action, part, str(foe), full_hp, self.ransom)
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
            )
        if subdued and self.foe_hp:
            left, full = self.foe_hp
            limit = full * Fraction(ctx.rules["action.subdue_at"])
            if left > limit:
                raise Refusal(
                    f"An officer with {full} hit points can be subdued once down to "
                    f"{limit // 1}, and this one has {left}.",
                    "Fight on, or give the result as won or lost.",
                )
        if self.character in (self.foe_id, self.by):
            raise Refusal(f"{name} cannot be their own foe or captor.")
        for given, fits, flag, needs in (
            (self.feat, event.feats, "--feat", "a heroic action"),
            (self.location, self.damage, "--location", "--damage"),
            (self.by, captured, "--by", "a capture"),
            (self.ransom is not None, captured or subdued, "--ransom", "a prisoner"),
        ):
            if given and not fits:
                raise Refusal(f"{flag} goes with {needs}, and there is none here.", "Leave it out.")
