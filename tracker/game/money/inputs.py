"""What commands take that concerns money."""

from tracker.engine import names
from tracker.engine.context import Context
from tracker.engine.inputs import argument, option
from tracker.engine.kinds import AMOUNT, ByName
from tracker.engine.narrator import POWER, Narrator
from tracker.engine.records import kind_of
from tracker.engine.resolver import Resolver
from tracker.game.ids import HolderId
from tracker.game.people.inputs import character
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.text import name_key

OUTSIDE = "outside"


class Holder(ByName):
    """Whoever has a purse: a character, or a ship for her chest."""

    def __init__(self) -> None:
        super().__init__("WHO", Person, Ship)

    def record(self, resolver: Resolver, value: object) -> Person | Ship:
        found = resolver.any_named(value, self.kinds)
        assert isinstance(found, Person | Ship)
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
PAYER = option("from_", PURSE, "Who pays: a character, a ship or outside.")
PAYEE = option("to", PURSE, "Who is paid: a character, a ship or outside.")


def holder(ctx: Context, purse: HolderId | None) -> HolderId | None:
    """The purse that a command names, if it is still in the story; None for outside."""
    if purse is None or purse == OUTSIDE:
        return None
    record = ctx.get(purse)
    return character(ctx, record.id).id if isinstance(record, Person) else record.id
