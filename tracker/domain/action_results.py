"""The result of a special event played out at the table: deeds, subdued officers, capture."""

import re
from fractions import Fraction
from itertools import count
from typing import Annotated

from msgspec.structs import replace

from tracker.domain import names
from tracker.domain.action import part_id
from tracker.domain.action_rolls import InAction
from tracker.domain.awards import DeedDone
from tracker.domain.binder import Binder
from tracker.domain.captivity import PrisonerHandedOver, RansomDemanded, take_prisoner
from tracker.domain.command import Args, Kind, Voice
from tracker.domain.kinds import MAX_HP, Amount, Captor, Location, NewName, number, one_of
from tracker.domain.names import CHARACTER
from tracker.domain.people import CharacterAdd
from tracker.domain.records import Action, Part, Person, Seizure, Ship
from tracker.domain.scene import POWER, Event, Scene
from tracker.domain.wounds import WoundTaken, wound
from tracker.errors import Refusal
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.rules.rulebook import GENERAL, SpecialEvent
from tracker.text import MAX_NAME, choose, clean, shown, slug

RESULTS = ("won", "lost", "captured", "subdued")


class EventResolved(Event, frozen=True, tag="event_resolved.v1"):
    action: str
    person: str
    kind: str
    result: str
    further: int = 0  # injury rolls
    foe: str | None = None
    feat: str | None = None
    seizure: Seizure | None = None

    def evolve(self, state: State) -> None:
        id = part_id(self.action, self.person)
        state[id] = replace(
            state[id],
            entries=(*state[id].entries, key_of(state.place)),
            result=self.result,
            further=self.further,
            foe=self.foe,
            feat=self.feat,
            seizure=self.seizure,
        )


def _hit_points(_: Binder, value: object) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(-?[0-9]{1,4})\s*/\s*([0-9]{1,4})\s*", str(value))
    if not found or not int(found[1]) <= int(found[2]) or not 1 <= int(found[2]) <= MAX_HP:
        raise Refusal(
            f"{shown(value)} is not the hit points left out of a maximum of 1 to {MAX_HP:,}.",
            "Type it like --foe-hp 4/12.",
        )
    return int(found[1]), int(found[2])


class ActionResolve(InAction, frozen=True, tag="action resolve"):
    result: Annotated[str, one_of("result", *RESULTS)]
    damage: Annotated[int, number("damage", 0, MAX_HP)] | None = None
    location: Location | None = None
    feat: Annotated[str, Kind(lambda _, value: slug(clean(value, "feat")))] | None = None
    foe: NewName | None = None
    foe_id: str | None = None  # when the foe is already a character
    foe_hp: Annotated[tuple[int, int], Kind(_hit_points, lambda _, v: f"{v[0]}/{v[1]}")] | None = (
        None
    )
    ransom: Amount | None = None
    by: Captor | None = None
    step = "resolve"
    positional = ("character", "result")

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        bound = super().bind(binder, args)
        if "foe" in args:
            typed, ours = clean(args["foe"], "name"), binder.state[bound["action"]].ship
            # Part of a name may mean an enemy, but never a shipmate.
            found = names.exact(binder.state, typed, [CHARACTER]) or [
                name
                for name in binder.matches(typed, CHARACTER)
                if binder.state[name.bearer].ship != ours and not binder.state[name.bearer].dead
            ]
            bound["foe_id"] = names.only(typed, found) if found else None
        return bound

    def typed(self, voice: Voice) -> Args:
        return {"foe": voice.name(self.foe_id)} if self.foe_id else {}

    def decide(self, scene: Scene) -> None:
        action, part, person = self.turn(scene)
        event = scene.rules.events[part.event.row if part.event else ""]
        captured = self.result == "captured" or (self.result == "lost" and event.capture_if_lost)
        self._check(scene, event, captured)
        subdued = self.result == "subdued"
        foe = scene.name(self.foe_id) if self.foe_id else self.foe
        foe = foe or (_officer_of(scene, action) if subdued else None)
        seizure = None
        if captured:
            seizure = Seizure(self.by or action.enemy or f"{POWER}the enemy", self.ransom)
            scene.name(seizure.by)
        feat = self.feat and choose(self.feat, event.feats, "feat")
        outcome = event.name, self.result, event.injury_rolls, foe, feat, seizure
        scene.emit(EventResolved(action.id, person.id, *outcome))
        if event.deed and self.result in ("won", "subdued"):
            scene.emit(DeedDone(scene.new_id("deed"), person.id, event.name, part.id))
        if subdued:
            self._subdue(scene, action, part, str(foe))
        if self.damage:
            cause = f"fighting {foe}" if foe else "hand-to-hand fighting"
            hurt = self.damage, self.location or GENERAL, cause, part.id
            wound(scene, WoundTaken(scene.new_id("wound"), person.id, *hurt))

    def _check(self, scene: Scene, event: SpecialEvent, captured: bool) -> None:
        name, subdued = scene.name(self.character), self.result == "subdued"
        if subdued and not event.subdue:
            raise Refusal(
                f"Only an officer can be subdued, and {name}'s event is {event.name}.",
                "Give the result as won, lost or captured.",
            )
        if subdued and self.foe_hp:
            limit = self.foe_hp[1] * Fraction(scene.rules["action.subdue_at"])
            if self.foe_hp[0] > limit:
                raise Refusal(
                    f"An officer with {self.foe_hp[1]} hit points can be subdued once down to "
                    f"{limit // 1}, and this one has {self.foe_hp[0]}.",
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

    def _subdue(self, scene: Scene, action: Action, part: Part, name: str) -> None:
        known = scene.state[names.name_id(CHARACTER, name)]
        id = known.bearer if known else scene.new_id("person")
        if not known:
            enemy: Ship | None = scene.state[action.enemy] if action.enemy else None
            lost = enemy and (enemy.sunk or enemy.captured_by == action.ship)
            hp = self.foe_hp[1] if self.foe_hp else None
            CharacterAdd(name, action.enemy, rank="first-officer", hp=hp).enlist(
                scene, id, not lost
            )
        officer: Person = scene.living(id)
        held = officer.captivity
        if held and scene.state[held].by == action.ship and id != part.person:
            # He was taken with his ship, but it was this character who beat him.
            scene.emit(PrisonerHandedOver(held, id, part.person, part.id))
            if self.ransom is not None:
                scene.emit(RansomDemanded(held, id, self.ransom))
        else:
            take_prisoner(scene, id, part.person, self.ransom, part.id)


def _officer_of(scene: Scene, action: Action) -> str:
    title = f"Officer of {scene.name(action.enemy)}" if action.enemy else "Enemy officer"
    options = (f"{title[: MAX_NAME - 8]} {n}".removesuffix(" 1") for n in count(1))
    return next(name for name in options if not scene.state[names.name_id(CHARACTER, name)])
