"""A ram: the damage that the table reports, the pin, and the abilities that change either."""

from tracker.engine.commands import Args
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import Kind, option, switch
from tracker.engine.narrator import Narrator, aside
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.boardings.sides import exposed, fighters, side
from tracker.game.fleets.rigs import engage
from tracker.game.ids import HolderId, ShipId
from tracker.game.people.picks import Pick, one_of
from tracker.game.people.records import Person
from tracker.game.ships.casualties import lose_person
from tracker.game.ships.inputs import MASTS, THE_SHIP
from tracker.game.ships.manoeuvres import (
    REPORTED,
    TARGET,
    Attack,
    AttackUnreported,
    move,
    refuse_if_locked,
)
from tracker.game.ships.masts import ShipPinned, lose_masts, release_rammers
from tracker.game.ships.records import Ship
from tracker.game.ships.reminders import reminder_lines
from tracker.game.ships.words import faces
from tracker.history.state import State
from tracker.presentation.suggestions import tip
from tracker.rules.abilities import (
    CREW_PROTECTED,
    NEVER_PINNED,
    PROTECTED,
    RAM_KILLS_CREW,
    RAM_PROOF,
    RAM_TAKES_MAST,
    SEA_MONSTER,
    SUBMARINE,
    is_stand_in,
)
from tracker.rules.pools import Side, default_loss
from tracker.rules.rulebook import MARK

_EFFECTS = {
    "no-damage": "{ship} loses no mast to a ram",
    "not-pinned": "{ship} cannot be pinned",
    "does-not-pin": "{ship} pins no ship that rams her",
    "pins": "{ship} pins the ship that she rams",
    "kills": "{ship}'s ram kills one of the enemy's crew",
    "spares-players": "{ship}'s ram would kill, but a player's character is for you to wound",
    "saves-crew": "{ship}'s crew cannot be eliminated",
    "takes-mast": "{ship}'s ram takes a further mast",
}


class ShipRammed(Event, frozen=True, tag="ship_rammed.v1"):
    ship: ShipId
    target: ShipId
    masts: int
    dice: tuple[int, ...] = ()

    def evolve(self, state: State) -> None:
        engage(state, self.ship, self.target)

    def tell(self, narrator: Narrator) -> str:
        ship, target = narrator.name(self.ship), narrator.name(self.target)
        harm = "" if self.masts else " for no damage"
        return f"{ship} rams {target}{aside(faces(self.dice))}{harm}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        return "\n".join([self.tell(narrator), *reminder_lines(before, self.ship, self.target)])


class RamChanged(Event, frozen=True, tag="ram_changed.v1"):
    """Why a ram went otherwise than usual. The events after it carry that out."""

    ship: ShipId
    bearer: HolderId  # the ship herself, or someone aboard
    ability: str
    effect: str  # a key of _EFFECTS
    stand_in: bool = False

    def tell(self, narrator: Narrator) -> str:
        whose = "" if self.bearer == self.ship else f"{narrator.name(self.bearer)}'s "
        ability = f"{whose}{self.ability}{MARK if self.stand_in else ''}"
        return f"{_EFFECTS[self.effect].format(ship=narrator.name(self.ship))} ({ability})."


def _applies(ctx: Context, id: ShipId, effect: str, *abilities: str) -> bool:
    """Whether the ship has any of these abilities. If so, the log says what it does."""
    ship = ctx.state[id]
    held = side(ctx.state, ship).abilities
    ability = next((ability for ability in abilities if ability in held), None)
    if not ability:
        return False
    bearers = (person.id for person in fighters(ctx.state, ship) if ability in person.abilities)
    bearer: HolderId = next(bearers, id)
    ctx.emit(RamChanged(id, bearer, ability, effect, is_stand_in(ctx.rules, ability)))
    return True


def _takes_no_damage(ctx: Context, id: ShipId) -> bool:
    return not {RAM_PROOF, SUBMARINE}.isdisjoint(side(ctx.state, ctx.state[id]).abilities)


def _cannot_be_pinned(ctx: Context, id: ShipId) -> bool:
    return _applies(ctx, id, "not-pinned", NEVER_PINNED, SEA_MONSTER, SUBMARINE)


def _pin(ctx: Context, ship: ShipId, target: ShipId) -> bool:
    """Pin whichever ship the ram pins. True if that is the rammer."""
    if SEA_MONSTER in side(ctx.state, ctx.state[ship]).abilities:
        release_rammers(ctx, ship)
        if not ctx.state[target].pinned_to and not _cannot_be_pinned(ctx, target):
            _applies(ctx, ship, "pins", SEA_MONSTER)
            ctx.emit(ShipPinned(target, ship))
        return False
    if _cannot_be_pinned(ctx, ship) or _applies(ctx, target, "does-not-pin", SUBMARINE):
        return False
    release_rammers(ctx, ship)  # she moved to ram, so two never pin each other
    ctx.emit(ShipPinned(ship, target))
    return True


class ShipRam(Attack, frozen=True, tag="ship ram"):
    """Record a ram. It pins the rammer."""

    result, prompt = "masts", "How many masts does the target lose (0 for none)"
    examples = (
        'ship ram Zephyr "El Leon" --dice 2 --masts 0',
        'ship ram Zephyr "El Leon" --masts 1 --no-pin',
    )
    inputs = (
        THE_SHIP,
        TARGET,
        REPORTED,
        option("masts", MASTS, "Masts that the target loses, unless an ability saves them."),
        switch("no_pin", "The rammer is not pinned."),
        option("crew", Kind(), "Whom ram-kills-crew kills. Default: the plainest.", label="NAME"),
    )

    masts: int | None = None
    no_pin: bool = False
    crew: Pick | None = None

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        if "crew" not in args:
            return {}
        target = resolver.named(args["target"], Ship)
        people = fighters(resolver.state, target)
        person = one_of(resolver, args.pop("crew"), people, f"aboard {target.name}")
        return {"crew": Pick(target.id, person.id, person.name)}

    def retyped(self, narrator: Narrator) -> Args:
        return {"crew": self.crew.spelt(narrator) if self.crew else None}

    def decide(self, ctx: Context) -> None:
        ship, target = self.ships(ctx, "ram")
        refuse_if_locked(ctx, ship, "ram")
        # To reach a third ship she must leave the one she is fighting or pinned to.
        if ship.boarding not in (None, target.boarding) or ship.pinned_to not in (None, target.id):
            move(ctx, ship)
        proof = _takes_no_damage(ctx, target.id)
        masts = 0 if proof else self.masts or 0
        if self.lacks_result and not proof:
            ctx.emit(AttackUnreported(ship.id, target.id, True, self.dice))
        else:
            ctx.emit(ShipRammed(ship.id, target.id, masts, self.dice))
        unharmed = _applies(ctx, target.id, "no-damage", RAM_PROOF, SUBMARINE)
        lose_masts(ctx, target.id, masts)
        may_pin = ctx.state[target.id].masts and not self.no_pin and not ship.pinned_to
        pinned = bool(may_pin) and _pin(ctx, ship.id, target.id)
        if pinned and RAM_KILLS_CREW in side(ctx.state, ship).abilities:
            self._kill(ctx, ship.id, ctx.state[target.id])
        elif self.crew:
            raise Refusal(
                f"Only a ship with {RAM_KILLS_CREW} kills by ramming, and only as she is pinned.",
                tip("Leave out --crew, then", "ship casualty", target.name, crew=self.crew.name),
            )
        if pinned and not unharmed and _applies(ctx, ship.id, "takes-mast", RAM_TAKES_MAST):
            lose_masts(ctx, target.id, 1)

    def _kill(self, ctx: Context, ship: ShipId, target: Ship) -> None:
        at_risk = exposed(ctx.state, target)
        if victim := self._victim(ctx, target, at_risk):
            _applies(ctx, ship, "kills", RAM_KILLS_CREW)
            lose_person(ctx, target, victim, "killed in a ram")
        elif at_risk:
            _applies(ctx, ship, "spares-players", RAM_KILLS_CREW)
        elif fighters(ctx.state, target):
            _applies(ctx, target.id, "saves-crew", CREW_PROTECTED, PROTECTED)

    def _victim(self, ctx: Context, target: Ship, at_risk: list[Person]) -> Person | None:
        if self.crew:
            if chosen := self.crew.among(at_risk):
                return chosen
            raise Refusal(f"{self.crew.name} of {target.name} cannot be killed by this ram.")
        mortal = tuple(person for person in at_risk if not person.player)
        index = default_loss(Side(0, mortal), ctx.rules["boarding.default_loss"])
        return None if index is None else mortal[index]
