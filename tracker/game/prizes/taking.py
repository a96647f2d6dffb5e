"""A prize between her capture and her division: who is on her muster, and what she has brought."""

from collections.abc import Iterator

from tracker.engine import names
from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, option, switch
from tracker.engine.kinds import AMOUNT, NEW_NAME, WHY, ByName
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId, PrizeId, ShipId
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.money.records import Account
from tracker.game.people.records import Person
from tracker.game.prizes.inputs import PRIZE
from tracker.game.prizes.muster import muster_of
from tracker.game.prizes.proceeds import prize_title, with_this_entry
from tracker.game.prizes.records import Forfeit, Muster, Prize
from tracker.game.ships.inputs import SHIP, afloat
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.presentation.suggestions import tip

THE_PRIZE = argument("prize", PRIZE, "The ship taken, or the number of the entry that took her.")


def _too_late(narrator: Narrator, id: PrizeId) -> Iterator[str]:
    """A change to a muster reads as if it changed who was paid."""
    prize = narrator.state[id]
    if prize.divisions:
        first = narrator.state[prize.divisions[0]].when.entry
        yield (
            f"{prize.title(narrator)} was divided at #{first}, and what was paid stands. "
            f"For this to count there, it needed inserting before {first}."
        )


class PrizeTaken(Event, frozen=True, tag="prize_taken.v1"):
    """A prize that is no ship."""

    prize: PrizeId
    name: str
    by: ShipId
    amount: int = 0

    def evolve(self, state: State) -> None:
        state[self.prize] = Prize(
            self.prize,
            self.name,
            now(state),
            ship=None,
            captor=self.by,
            ships=(self.by,),
            muster=muster_of(state, state[self.by]),
            proceeds=self.amount,
        )
        names.register(state, Prize, self.name, self.prize)  # a name means its latest bearer
        transfer(state, "proceeds", self.amount, to=self.by, memo=self.prize)

    def tell(self, narrator: Narrator) -> str:
        plunder = f", with {narrator.money(self.amount)}" if self.amount else ""
        return f"{narrator.name(self.by)} takes {self.name} as a prize{plunder}."


class PrizeJoined(Event, frozen=True, tag="prize_joined.v1"):
    prize: PrizeId
    ship: ShipId

    def evolve(self, state: State) -> None:
        prize = with_this_entry(state, self.prize)
        old, hers = prize.muster, muster_of(state, state[self.ship])
        # Someone who has changed ships since the capture is on it already, or has forfeited.
        known: set[str] = {each.person for each in old.company}
        known |= {each.account for each in old.stakes} | {each.who for each in prize.forfeits}
        muster = Muster(
            company=old.company + tuple(m for m in hers.company if m.person not in known),
            stakes=old.stakes + tuple(s for s in hers.stakes if s.account not in known),
            pieces=old.pieces + hers.pieces,
            hands=old.hands + hers.hands,
        )
        state[prize.id] = replace(prize, ships=(*prize.ships, self.ship), muster=muster)

    def tell(self, narrator: Narrator) -> str:
        title = prize_title(narrator, self.prize)
        return f"{narrator.name(self.ship)}'s company joins the muster for {title}."

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        return _too_late(narrator, self.prize)


class ShareForfeited(Event, frozen=True, tag="share_forfeited.v1"):
    prize: PrizeId
    who: HolderId
    reason: str

    def evolve(self, state: State) -> None:
        prize = with_this_entry(state, self.prize)
        muster = replace(
            prize.muster,
            company=tuple(each for each in prize.muster.company if each.person != self.who),
            stakes=tuple(each for each in prize.muster.stakes if each.account != self.who),
        )
        forfeit = Forfeit(self.who, self.reason, key_of(state.place))
        state[prize.id] = replace(prize, muster=muster, forfeits=(*prize.forfeits, forfeit))

    def tell(self, narrator: Narrator) -> str:
        title = prize_title(narrator, self.prize)
        return f"{narrator.name(self.who)} forfeits any share of {title}{aside(self.reason)}."

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        return _too_late(narrator, self.prize)


class PrizeClosed(Event, frozen=True, tag="prize_closed.v1"):
    prize: PrizeId
    captor: ShipId
    amount: int  # which was waiting

    def evolve(self, state: State) -> None:
        state[self.prize] = replace(with_this_entry(state, self.prize), closed=True, proceeds=0)

    def tell(self, narrator: Narrator) -> str:
        closed = f"The prize {prize_title(narrator, self.prize)} is closed"
        if not self.amount:
            return f"{closed}."
        return (
            f"{closed}: {narrator.money(self.amount)} stay in {purse_name(narrator, self.captor)}."
        )


class PrizeAdd(Command, frozen=True, tag="prize add"):
    """Record a prize that is no ship, such as a town. A captured ship is one already."""

    examples = ('prize add "Porto Bello" --by Zephyr --amount 5000',)
    inputs = (
        argument("name", NEW_NAME, "What was taken.", label="NAME"),
        option("by", SHIP, "The captor, whose company is its muster.", required=True),
        option("amount", AMOUNT, "The plunder. It waits in the captor's chest."),
    )

    name: str
    by: ShipId
    amount: int | None = None

    def decide(self, ctx: Context) -> None:
        ctx.emit(
            PrizeTaken(ctx.new_id(Prize), self.name, afloat(ctx, self.by).id, self.amount or 0)
        )


class PrizeJoin(Command, frozen=True, tag="prize join"):
    """Put a consort's company, as it is now, on a prize's muster."""

    examples = ('prize join "El Leon" Cub',)
    inputs = (THE_PRIZE, argument("ship", SHIP, "The consort."))

    prize: PrizeId
    ship: ShipId

    def decide(self, ctx: Context) -> None:
        prize, ship = ctx.get(self.prize), afloat(ctx, self.ship)
        if ship.id == prize.ship:
            raise Refusal(f"{ship.name} cannot share in her own capture.", "Name the consort.")
        if ship.id in prize.ships:
            raise Refusal(f"{ship.name}'s company is already on the muster for {prize.name}.")
        ctx.emit(PrizeJoined(prize.id, ship.id))


class PrizeForfeit(Command, frozen=True, tag="prize forfeit"):
    """Take someone off a prize's muster. The audit says why."""

    examples = ('prize forfeit "El Leon" Anne --reason "hid in the cable tier"',)
    inputs = (
        THE_PRIZE,
        argument("character", ByName("NAME", Person, Account), "A character or an account."),
        WHY,
    )

    prize: PrizeId
    character: HolderId
    reason: str

    def decide(self, ctx: Context) -> None:
        prize, name = ctx.get(self.prize), ctx.name(self.character)
        sharers = {m.person for m in prize.muster.company} | {
            s.account for s in prize.muster.stakes
        }
        if self.character not in sharers:
            raise Refusal(
                f"{name} is not on the muster for {prize.name}, so has no share to forfeit.",
                tip("To see who is", "prize pending", all=True),
            )
        ctx.emit(ShareForfeited(prize.id, self.character, self.reason))


class PrizeClose(Command, frozen=True, tag="prize close"):
    """Stop waiting to divide a prize. Her proceeds stay in the chest."""

    examples = ('prize close "El Leon"', "prize close --all")
    inputs = (
        THE_PRIZE._replace(required=False, many=True),
        switch("all", "Every prize that is pending."),
    )

    prize: tuple[PrizeId, ...]

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        everything = cls.switched_on(args, "all")
        if everything == ("prize" in args):
            raise Refusal("Name the prizes to close, or give --all, but not both.")
        if not everything:
            return {}
        if pending := resolver.state.select(Prize, pending=True):
            return {"prize": tuple(prize.id for prize in pending)}
        raise Refusal("No prize is pending.")

    def caution(self, ctx: Context) -> None:
        for prize in map(ctx.get, self.prize):
            if not prize.pending:
                raise Refusal(f"{prize.name} is already {prize.status}, with nothing waiting.")

    def decide(self, ctx: Context) -> None:
        for prize in map(ctx.get, dict.fromkeys(self.prize)):
            ctx.emit(PrizeClosed(prize.id, prize.captor, prize.proceeds))
