"""What commands take that concerns money."""

from tracker.engine import names
from tracker.engine.context import Context
from tracker.engine.inputs import argument, option
from tracker.engine.kinds import AMOUNT, ByName
from tracker.engine.narrator import POWER, Narrator
from tracker.engine.records import kind_of
from tracker.engine.resolver import Resolver
from tracker.game.ids import HolderId
from tracker.game.money.records import Account
from tracker.game.people.inputs import character
from tracker.game.people.records import Person
from tracker.game.ships.inputs import unsold
from tracker.game.ships.records import Ship
from tracker.support.text import name_key

OUTSIDE = "outside"
AnyHolder = Person | Ship | Account


class Holder(ByName):
    """Whoever has a purse: a character, an account, or a ship for her chest."""

    def __init__(self) -> None:
        super().__init__("WHO", Person, Ship, Account)

    def record(self, resolver: Resolver, value: object) -> AnyHolder:
        found = resolver.any_named(value, self.kinds)
        assert isinstance(found, AnyHolder)
        return found

    def spell(self, narrator: Narrator, stored: str) -> str:
        """The name, with its kind in front where the name alone would not do."""
        if stored == OUTSIDE or stored.startswith(POWER):
            return stored
        own, name = kind_of(stored), narrator.name(stored)
        others = [kind for kind in self.kinds if kind is not own]
        clash = names.exact(narrator.state, name, others) or name_key(name) == OUTSIDE
        return f"{own.called()}:{name}" if clash else name


class _HolderOrOutside(Holder):
    def read(self, resolver: Resolver, value: object) -> str:
        return OUTSIDE if name_key(str(value)) == OUTSIDE else super().read(resolver, value)


WHO, PURSE = Holder(), _HolderOrOutside()
THE_AMOUNT = argument("amount", AMOUNT, "Like 120, 1,200 or 120/5/6.")
PAYER = option("from_", PURSE, "Who pays: a character, ship or account, or outside.")
PAYEE = option("to", PURSE, "Who is paid: a character, ship or account, or outside.")


def usable(ctx: Context, id: HolderId) -> AnyHolder:
    """A holder that a command names, if they are still in the story and can hold things."""
    record = ctx.get(id)
    if isinstance(record, Person):
        return character(ctx, record.id)
    return unsold(ctx, record.id) if isinstance(record, Ship) else record


def holder(ctx: Context, purse: HolderId | None) -> HolderId | None:
    """As `usable`, where the outside world will do too, and is None."""
    return None if purse is None or purse == OUTSIDE else usable(ctx, purse).id
