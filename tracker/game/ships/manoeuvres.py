"""Moving and shooting, recorded as the table reports them."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, option
from tracker.engine.kinds import Dice, Number
from tracker.engine.narrator import Narrator, aside
from tracker.errors import Question, Refusal
from tracker.game.fleets.rigs import engage
from tracker.game.ids import ShipId
from tracker.game.ships.capture import sink
from tracker.game.ships.inputs import SHIP, THE_SHIP, afloat
from tracker.game.ships.masts import lose_masts, release_rammers
from tracker.game.ships.records import Ship
from tracker.game.ships.reminders import reminder_lines
from tracker.game.ships.words import faces
from tracker.history.state import State
from tracker.presentation.suggestions import flag, suggest
from tracker.rules.abilities import SEA_MONSTER
from tracker.rules.dice import parse_faces
from tracker.support.text import plural

TARGET = argument("target", SHIP, "The ship attacked.", label="TARGET")
REPORTED = option(
    "dice", Dice("reported", parse_faces), "The dice rolled, for the record.", label="D"
)


class ShipMoved(Event, frozen=True, tag="ship_moved.v1"):
    ship: ShipId

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} moves."


class ShotsFired(Event, frozen=True, tag="shots_fired.v1"):
    ship: ShipId
    target: ShipId
    hits: int
    dice: tuple[int, ...] = ()

    def evolve(self, state: State) -> None:
        engage(state, self.ship, self.target)

    def tell(self, narrator: Narrator) -> str:
        ship, target = narrator.name(self.ship), narrator.name(self.target)
        harm = f"scores {plural(self.hits, 'hit')}" if self.hits else "misses"
        return f"{ship} fires on {target}{aside(faces(self.dice))} and {harm}."


class AttackUnreported(Event, frozen=True, tag="attack_unreported.v1"):
    """Shots or a ram, entered with their dice but not with what they did."""

    ship: ShipId
    target: ShipId
    ram: bool
    dice: tuple[int, ...]

    def evolve(self, state: State) -> None:
        engage(state, self.ship, self.target)

    def tell(self, narrator: Narrator) -> str:
        ship, target = narrator.name(self.ship), narrator.name(self.target)
        verb = "rams" if self.ram else "fires on"
        return f"{ship} {verb} {target}{aside(faces(self.dice))}; the result is not recorded."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        reminders = reminder_lines(before, self.ship, self.target) if self.ram else []
        return "\n".join([self.tell(narrator), *reminders])

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        yield (
            f"dice alone take no mast from {narrator.name(self.target)}. For a result, it needed "
            f"{flag('masts' if self.ram else 'hits')}, even if that is 0."
        )


def refuse_if_locked(ctx: Context, ship: Ship, doing: str) -> None:
    if not ship.boarding or not ctx.rules["boarding.lock_ships"]:
        return
    if doing == "shoot" or ship.id == ctx.state[ship.boarding].defender:
        raise Refusal(
            f"{ship.name} cannot {doing} during a boarding (boarding.lock_ships).",
            first=[suggest("board run", ship.name), suggest("board call-off", ship.name)],
        )


def move(ctx: Context, ship: Ship) -> None:
    refuse_if_locked(ctx, ship, "move")
    if ship.pinned_to:
        rammed = ctx.name(ship.pinned_to)
        by_monster = SEA_MONSTER in ctx.state[ship.pinned_to].abilities
        cause = "a ram" if by_monster else "her own ram"
        raise Refusal(
            f"{ship.name} is pinned to {rammed} by {cause}, until {rammed} moves, "
            "loses her last mast, sinks or is captured.",
            first=[suggest("ship move", rammed)],
        )
    ctx.emit(ShipMoved(ship.id))
    release_rammers(ctx, ship.id)


class ShipMove(Command, frozen=True, tag="ship move"):
    """Move a ship. It frees her rammers, and calls off her boarding."""

    examples = ('ship move "El Leon"',)
    inputs = (THE_SHIP,)

    ship: ShipId

    def decide(self, ctx: Context) -> None:
        move(ctx, afloat(ctx, self.ship))


class Attack(Command, frozen=True):
    """Its dice are only for the record. What they did is for the table to say."""

    result: ClassVar[str]  # the input that says so
    prompt: ClassVar[str]

    ship: ShipId
    target: ShipId

    @classmethod
    def unsaid(cls, typed: Mapping[str, Any]) -> Question | None:
        if not typed.get("dice") or typed.get(cls.result) is not None:
            return None
        return Question("Say what the dice did, even if that is 0.", cls.result, cls.prompt)

    @property
    def lacks_result(self) -> bool:
        return bool(self.dice) and getattr(self, self.result) is None

    def ships(self, ctx: Context, verb: str) -> tuple[Ship, Ship]:
        ship, target = afloat(ctx, self.ship), afloat(ctx, self.target)
        if ship is target:
            raise Refusal(f"{ship.name} cannot {verb} herself.", "Name the ship, then her target.")
        return ship, target

    @property
    def dice(self) -> tuple[int, ...]:
        roll = (self.rolls or {}).get("reported")
        return roll.faces if roll else ()


class ShipShoot(Attack, frozen=True, tag="ship shoot"):
    """Record shots. Each hit takes a mast; a hit on a derelict sinks her."""

    result, prompt = "hits", "How many hits (0 for a miss)"
    examples = ('ship shoot Zephyr "El Leon" --dice 5,2 --hits 1',)
    inputs = (
        THE_SHIP,
        TARGET,
        REPORTED,
        option("hits", Number("hits", 0, 100), "Default, without --dice: none."),
    )

    hits: int | None = None

    def decide(self, ctx: Context) -> None:
        ship, target = self.ships(ctx, "shoot")
        refuse_if_locked(ctx, ship, "shoot")
        if self.lacks_result:
            ctx.emit(AttackUnreported(ship.id, target.id, False, self.dice))
            return
        hits = self.hits or 0
        ctx.emit(ShotsFired(ship.id, target.id, hits, self.dice))
        lose_masts(ctx, target.id, min(hits, target.masts))
        if hits > target.masts:
            sink(ctx, target.id)
