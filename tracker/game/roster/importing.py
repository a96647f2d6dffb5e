"""A whole roster of ships and characters, entered in one entry."""

from itertools import count

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.inputs import Kind, argument, option, supplied, switch
from tracker.engine.kinds import DRY_RUN, ENCODING, FILE, Pairs
from tracker.engine.records import replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.money.inputs import WHO
from tracker.game.roster.entering import enter
from tracker.game.roster.rows import Party, Roster, RosterDebt
from tracker.game.ships.inputs import MASTS
from tracker.presentation.suggestions import Blank, tip

COLUMN = Pairs("HEADING=FIELD", example="Men=hands")
ADD_SHIP = Pairs("NAME=MASTS", example="Petrel=2")


class _Holder(Kind):
    """Kept as typed, since the roster itself may bring them."""

    label, names = WHO.label, WHO.names


def _numbered(
    debts: tuple[RosterDebt, ...], former: tuple[RosterDebt, ...]
) -> tuple[RosterDebt, ...]:
    """In an amendment, a debt between the same two keeps its number, wherever its row now is."""
    parts: dict[tuple[Party, Party], list[RosterDebt]] = {}
    for debt in former:
        parts.setdefault((debt.debtor, debt.creditor), []).append(debt)
    kept: dict[int, int] = {}
    for same_amount in (True, False):
        for index, debt in enumerate(debts):
            waiting = parts.get((debt.debtor, debt.creditor), [])
            fits = (old for old in waiting if old.amount == debt.amount or not same_amount)
            if index not in kept and (old := next(fits, None)):
                waiting.remove(old)
                kept[index] = old.part
    spare = count(max((debt.part for debt in former), default=0) + 1)
    return tuple(
        replace(debt, part=kept.get(index) or next(spare)) for index, debt in enumerate(debts)
    )


class ImportRoster(Command, frozen=True, tag="import roster"):
    """Bring ships and characters over from a spreadsheet, in one entry.

    Ships:      name, masts, faction, fleet, hands, crew, abilities, chest
    Characters: name, ship, player, rank, duty, hp, damage, purse, shares, heir
    Both:       goods, owes
    Any other column is kept as a field.
    """

    examples = (
        "import roster campaign.xlsx --dry-run",
        "import roster crew.ods --sheet Officers --add-ranks",
        "import roster ships.csv --column Souls=hands --column Notes=skip",
        "import roster loot.csv --holder Petrel --add-ship Petrel=2",
    )
    inputs = (
        argument("file", FILE, "CSV, xlsx, ods or a Markdown table."),
        option("column", COLUMN, "Read a column as this; skip leaves it out.", many=True),
        option("sheet", Kind(), "Only this sheet; repeat for several.", label="NAME", many=True),
        switch("add_ranks", "Add unknown ranks and duties to the rules."),
        option("masts", MASTS, "For each ship whose row gives none."),
        option("holder", _Holder(), "Who has the goods whose row names nobody."),
        option(
            "add_ship", ADD_SHIP, "Add a ship that the rows name, and the books lack.", many=True
        ),
        ENCODING,
        DRY_RUN,
        supplied("roster", Kind()),
    )

    roster: Roster
    file: str
    # How the file was read. They change nothing here, and are kept so that it can be typed again.
    column: tuple[str, ...] = ()
    sheet: tuple[str, ...] = ()
    add_ranks: bool = False
    masts: int | None = None
    holder: str | None = None
    add_ship: tuple[str, ...] = ()

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        """`roster` is a function that checks the file's rows against the campaign."""
        check = args.pop("roster", None)
        if not callable(check):
            raise Refusal(
                "A roster is read from a file.", tip("Use", "import roster", Blank("FILE"))
            )
        roster: Roster = check(resolver)
        amending = resolver.amending
        former = amending.roster.debts if isinstance(amending, ImportRoster) else ()
        return {"roster": replace(roster, debts=_numbered(roster.debts, former))}

    def decide(self, ctx: Context) -> None:
        enter(ctx, self.roster)
