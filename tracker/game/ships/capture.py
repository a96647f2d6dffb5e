"""Losing a ship, by capture or by sinking, and what becomes of her company."""

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import option
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import replace
from tracker.errors import Refusal
from tracker.game.captivity.prisoners import set_free, take_prisoner
from tracker.game.fleets.rigs import engage
from tracker.game.goods.records import seize_cargo
from tracker.game.goods.trading import lose_all
from tracker.game.ids import PersonId, ShipId
from tracker.game.money.accounts import StakeChanged
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.people.records import Person
from tracker.game.people.service import PersonPosted
from tracker.game.prizes.muster import prize_for_capture
from tracker.game.ships.inputs import SHIP, THE_SHIP, afloat
from tracker.game.ships.masts import cast_off, release_rammers
from tracker.game.ships.records import Ship
from tracker.history.state import State
from tracker.support.text import listed, plural


class ShipCaptured(Event, frozen=True, tag="ship_captured.v1"):
    ship: ShipId
    by: ShipId
    faction: str | None

    def evolve(self, state: State) -> None:
        engage(state, self.ship, self.by)
        ship, prize = state[self.ship], prize_for_capture(state, self.ship, self.by)
        state[prize.id] = prize
        state[ship.id] = replace(
            ship,
            faction=self.faction,
            captured_by=self.by,
            captures=ship.captures + 1,
            prize=prize.id,
            fleet=prize.fleet,
        )
        seize_cargo(state, ship.goods, prize.id)

    def tell(self, narrator: Narrator) -> str:
        colours = f", and now sails for the {self.faction} side" if self.faction else ""
        return f"{narrator.name(self.ship)} is captured by {narrator.name(self.by)}{colours}."


class ChestSeized(Event, frozen=True, tag="chest_seized.v1"):
    ship: ShipId
    by: ShipId
    amount: int

    def evolve(self, state: State) -> None:
        transfer(state, "plunder", self.amount, source=self.ship, to=self.by)
        if prize := state.find(state[self.ship].prize):
            state[prize.id] = replace(prize, proceeds=prize.proceeds + self.amount)

    def tell(self, narrator: Narrator) -> str:
        chest = purse_name(narrator, self.ship)
        return f"{narrator.name(self.by)} seizes {narrator.money(self.amount)} from {chest}."


class CompanyDisbanded(Event, frozen=True, tag="company_disbanded.v1"):
    """Nobody is left on her muster. Prisoners are still known as hers until they are freed."""

    ship: ShipId
    pieces: tuple[PersonId, ...] = ()
    hands: int = 0

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], people=(), hands=0)

    def tell(self, narrator: Narrator) -> str:
        gone = [narrator.name(id) for id in self.pieces]
        if self.hands:
            gone.append(plural(self.hands, "hand"))
        remark = aside(gone and f"{listed(gone)} off the books")
        return f"{narrator.name(self.ship)}'s company is broken up{remark}."


class ShipSunk(Event, frozen=True, tag="ship_sunk.v1"):
    ship: ShipId

    def evolve(self, state: State) -> None:
        engage(state, self.ship)
        state[self.ship] = replace(state[self.ship], sunk=True, masts=0)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} sinks."


def disband(ctx: Context, id: ShipId) -> None:
    """Her characters are left with no ship, and her owners with no shares in her."""
    ship = ctx.state[id]
    for account in ship.accounts:
        ctx.emit(StakeChanged(account, None, None))
    people = ctx.state.each(ship.people)
    for person in people:
        if not person.piece and (person.player or not person.captivity):
            ctx.emit(PersonPosted(person.id, None))
    if ctx.state[id].people or ship.hands:
        pieces = tuple(person.id for person in people if person.piece)
        ctx.emit(CompanyDisbanded(id, pieces, ship.hands))


def capture(ctx: Context, id: ShipId, by: ShipId) -> None:
    ship = ctx.state[id]
    ctx.emit(ShipCaptured(id, by, ctx.state[by].faction))
    release_rammers(ctx, id)
    if ship.purse > 0:
        ctx.emit(ChestSeized(id, by, ship.purse))
    free = [person for person in ctx.state.each(ship.people) if not person.captivity]
    jailers: list[Ship | Person] = [ship, *free]
    for jailer in jailers:
        for prisoner in jailer.prisoners:
            set_free(ctx, prisoner, "rescued")
    for person in free:
        if not (person.piece or person.player):
            take_prisoner(ctx, person.id, by)
    disband(ctx, id)


def sink(ctx: Context, id: ShipId) -> None:
    ctx.emit(ShipSunk(id))
    cast_off(ctx, id)
    lose_all(ctx, id, "gone down with her")
    disband(ctx, id)


class ShipCapture(Command, frozen=True, tag="ship capture"):
    """Record a capture or surrender, with no dice."""

    examples = ('ship capture "El Leon" --by Zephyr',)
    inputs = (THE_SHIP, option("by", SHIP, "Her captor.", required=True))

    ship: ShipId
    by: ShipId

    def decide(self, ctx: Context) -> None:
        ship, captor = afloat(ctx, self.ship), afloat(ctx, self.by)
        if ship is captor:
            raise Refusal(f"{ship.name} cannot capture herself.", "Name the captor with --by.")
        capture(ctx, ship.id, captor.id)


class ShipSink(Command, frozen=True, tag="ship sink"):
    """Record a sinking."""

    examples = ('ship sink "El Leon"',)
    inputs = (THE_SHIP,)

    ship: ShipId

    def decide(self, ctx: Context) -> None:
        sink(ctx, afloat(ctx, self.ship).id)
