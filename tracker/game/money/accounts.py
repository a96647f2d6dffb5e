"""Accounts: opening one, and giving it shares in a ship."""

from tracker.engine import names
from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Arrival, Event
from tracker.engine.inputs import argument, option
from tracker.engine.kinds import NEW_NAME, ByName, OrNone, StandingShares
from tracker.engine.narrator import Narrator
from tracker.engine.records import now, replace, without
from tracker.errors import Refusal
from tracker.game.ids import AccountId, ShipId
from tracker.game.money.records import Account
from tracker.game.ships.inputs import SHIP, afloat
from tracker.history.state import State
from tracker.rules.terms import share_words

_STAKE = (
    option("ship", OrNone(SHIP), "The ship in whose divisions it takes part, or none."),
    option("shares", StandingShares(), "How many shares it has in her, like 3 or 1/2."),
)


class AccountOpened(Event, frozen=True, tag="account_opened.v1"):
    account: AccountId
    name: str

    def evolve(self, state: State) -> None:
        if account := state.find(self.account):  # so far it was known only to a secret entry
            state[account.id] = replace(account, when=now(state))
            return
        state[self.account] = Account(self.account, self.name, now(state))
        names.register(state, Account, self.name, self.account)

    def arrival(self) -> Arrival:
        return Arrival(self.account, "account", self.name)

    def tell(self, narrator: Narrator) -> str:
        return f"An account is opened for {self.name}."


class AccountRenamed(Event, frozen=True, tag="account_renamed.v1"):
    account: AccountId
    name: str
    was: str

    def evolve(self, state: State) -> None:
        names.rename(state, state[self.account], self.name)
        state[self.account] = replace(state[self.account], name=self.name)

    def tell(self, narrator: Narrator) -> str:
        return f"The account of {self.was} is now that of {self.name}."


class StakeChanged(Event, frozen=True, tag="stake_changed.v1"):
    account: AccountId
    ship: ShipId | None
    shares: str | None

    def evolve(self, state: State) -> None:
        account = state[self.account]
        if old := state.find(account.ship):
            state[old.id] = replace(old, accounts=without(old.accounts, account.id))
        if new := state.find(self.ship):
            state[new.id] = replace(new, accounts=(*new.accounts, account.id))
        state[account.id] = replace(account, ship=self.ship, shares=self.shares)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.account)
        if not (self.ship and self.shares):
            return f"The account of {name} no longer has shares in a ship."
        return (
            f"The account of {name} has {share_words(self.shares)} in {narrator.name(self.ship)}."
        )


def _change_stake(ctx: Context, id: AccountId, ship: ShipId | None, shares: str | None) -> None:
    """What is None stays as it is. An empty ship is none."""
    if ship is None and shares is None:
        return
    account = ctx.state[id]
    ship = account.ship if ship is None else ship or None
    if not ship and shares is not None:
        raise Refusal("Shares are shares in a ship.", "Name her with --ship.")
    shares = (shares or account.shares) if ship else None
    if ship and not shares:
        raise Refusal(f"How many shares has it in {ctx.name(ship)}?", "Say so with --shares N.")
    ctx.emit(StakeChanged(id, afloat(ctx, ship).id if ship else None, shares))


class AccountAdd(Command, frozen=True, tag="account add"):
    """Open an account: a purse for owners, the Crown or a moneylender."""

    examples = ('account add "the Crown"', 'account add "the owners" --ship Zephyr --shares 10')
    inputs = (argument("name", NEW_NAME, "Whose it is.", label="NAME"), *_STAKE)

    name: str
    ship: ShipId | None = None
    shares: str | None = None

    def decide(self, ctx: Context) -> None:
        self.open(ctx, ctx.new_id(Account))

    def open(self, ctx: Context, id: AccountId) -> None:
        names.require_free(ctx.state, Account, self.name)
        ctx.emit(AccountOpened(id, self.name))
        _change_stake(ctx, id, self.ship or None, self.shares)


class AccountEdit(Command, frozen=True, tag="account edit"):
    """Rename an account, or change its shares in a ship."""

    examples = ("account edit owners --shares 12", "account edit owners --ship none")
    inputs = (
        argument("account", ByName("ACCOUNT", Account), "Its name, or enough of it."),
        option("name", NEW_NAME, "Its new name."),
        *_STAKE,
    )

    account: AccountId
    name: str | None = None
    ship: ShipId | None = None
    shares: str | None = None

    def decide(self, ctx: Context) -> None:
        account = ctx.get(self.account)
        if self.name:
            names.require_free(ctx.state, Account, self.name, account.id)
            ctx.emit(AccountRenamed(account.id, self.name, was=account.name))
        _change_stake(ctx, account.id, self.ship, self.shares)
        if not ctx.events:
            raise Refusal("Nothing was given to change.", "Add --name, --ship or --shares.")
