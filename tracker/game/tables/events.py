"""Tables coming and going, and rolls on them."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from tracker.engine.events import Arrival, Event
from tracker.engine.names import register
from tracker.engine.narrator import Narrator
from tracker.engine.records import now, replace
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.secrets.records import secret_behind
from tracker.game.tables.chances import percent, row_chances
from tracker.game.tables.records import (
    CALL,
    IN_USE,
    RandomTable,
    Row,
    TableId,
    TableResult,
    table_named,
)
from tracker.history.state import State
from tracker.rules.dice import Roll
from tracker.rules.notation import Notation, Thrown
from tracker.support.text import plural

MAX_DEPTH = 10
MAX_FURTHER = 100  # rolls in one entry, after its first


class _TableWritten(Event, frozen=True):
    table: TableId
    name: str
    dice: str
    rows: tuple[Row, ...]

    @property
    def extent(self) -> str:
        return f"{self.dice}, {plural(len(self.rows), 'row')}"

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        width = max(len(row.span) for row in self.rows)
        rows = (
            f"  {row.span:>{width}}  {percent(chance):>6}  {row.text}"
            for row, chance in zip(self.rows, row_chances(self.dice, self.rows), strict=True)
        )
        return "\n".join([self.tell(narrator), *rows])

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        state = narrator.state
        calls = (call.strip() for row in self.rows for call in CALL.findall(row.text))
        for call in dict.fromkeys(calls):
            if dice_in(call):
                continue
            if not (other := table_named(state, call)):
                yield f"{self.name} calls for a table named {call}, and there is none yet."
            elif secret_behind(state, other) and not secret_behind(state, state[self.table]):
                yield (
                    f"the players can read {self.name}, and a row of it names {other.name}, "
                    "which is a secret. A roll that reaches that row will be a secret too."
                )

    def report(self, result: dict[str, Any]) -> None:
        tables = result.setdefault("tables", [])
        rows = [{"low": row.low, "high": row.high, "text": row.text} for row in self.rows]
        replaces = isinstance(self, TableReplaced)
        tables.append({"name": self.name, "dice": self.dice, "rows": rows, "replaces": replaces})


def dice_in(call: str) -> Notation | None:
    """What `[[call]]` rolls, unless it is the name of a table."""
    try:
        return Notation.parse(call)
    except Refusal:
        return None


class TableAdded(_TableWritten, frozen=True, tag="table_added.v1"):
    def evolve(self, state: State) -> None:
        state[self.table] = RandomTable(self.table, self.name, now(state), self.dice, self.rows)
        register(state, RandomTable, self.name, self.table)
        IN_USE.add(state, self.table)

    def tell(self, narrator: Narrator) -> str:
        return f"The table {self.name} is added ({self.extent})."

    def arrival(self) -> Arrival:
        return Arrival(self.table, "table", self.name)


class TableReplaced(_TableWritten, frozen=True, tag="table_replaced.v1"):
    with_secrets = "joins"

    def evolve(self, state: State) -> None:
        table = state[self.table]
        state[self.table] = replace(table, name=self.name, dice=self.dice, rows=self.rows)
        register(state, RandomTable, self.name, self.table)  # its capitals may have changed

    def tell(self, narrator: Narrator) -> str:
        return f"The table {self.name} has a new version, for rolls from now on ({self.extent})."


class TableRemoved(Event, frozen=True, tag="table_removed.v1"):
    table: TableId

    def evolve(self, state: State) -> None:
        table = state[self.table]
        state[table.id] = replace(table, removed=True)
        state[table.name_id(table.name)] = None
        IN_USE.remove(state, table.id)

    def tell(self, narrator: Narrator) -> str:
        return f"The table {narrator.name(self.table)} is put away. Its rolls stay in the log."


class Further(Struct, frozen=True, omit_defaults=True, gc=False):
    """A roll that a text called for: of dice alone, or on a table."""

    depth: int
    dice: str
    faces: tuple[int, ...]
    total: int
    typed: bool
    table: TableId | None = None
    gap: bool = False  # no row has its total


class Unrolled(Struct, frozen=True, gc=False):
    """A call that stays in the text as it was written."""

    text: str
    why: Literal["missing", "deep", "many"]

    def __str__(self) -> str:
        return (
            f"[[{self.text}]] is not rolled: "
            + {
                "missing": f"there is no table named {self.text}.",
                "deep": f"tables may call on each other only {MAX_DEPTH} deep.",
                "many": f"one roll may lead to only {MAX_FURTHER} more, and to only so much text.",
            }[self.why]
        )


def _worked(roll: "Further | TableRolled", narrator: Narrator, modifier: int = 0) -> str:
    """Such as `6+5, -1 = 10 (typed)`. There are no faces if only their total was typed."""
    dice = Notation.parse(roll.dice)
    thrown = Thrown(dice._replace(modifier=dice.modifier + modifier), Roll(roll.faces))
    alone = f"{roll.total - modifier}, {modifier:+} = " * bool(modifier) + str(roll.total)
    return f"{thrown.working if roll.faces else alone} ({narrator.how(roll.typed)})"


class TableRolled(Event, frozen=True, tag="table_rolled.v1"):
    """`results` are the texts that came up, with the `further` rolls written into them."""

    moneyless = True
    with_secrets = "follows"

    table: TableId
    dice: str
    faces: tuple[int, ...]
    total: int  # with the modifier
    typed: bool
    results: tuple[str, ...]
    modifier: int = 0
    roller: HolderId | None = None
    further: tuple[Further, ...] = ()
    unrolled: tuple[Unrolled, ...] = ()

    def evolve(self, state: State) -> None:
        when = now(state)
        id = TableResult.id_for(when.entry)
        state[id] = TableResult(
            id, when, self.table, self.roller, self.dice, self.faces, self.total, self.results
        )

    def tell(self, narrator: Narrator) -> str:
        who = f"{narrator.name(self.roller)} rolls" if self.roller else "A roll of"
        total = _worked(self, narrator, self.modifier)
        lines = [f"{who} {self.dice} on {narrator.name(self.table)}: {total}."]
        lines += self.results or [f"The table has no row for {self.total}."]
        for roll in self.further:
            on = f" on {narrator.name(roll.table)}" if roll.table else ""
            total = _worked(roll, narrator)
            gap = ", which has no row" if roll.gap else ""
            lines.append(f"{'  ' * roll.depth}{roll.dice}{on}: {total}{gap}")
        return "\n".join([*lines, *map(str, self.unrolled)])

    def report(self, result: dict[str, Any]) -> None:
        result.update(total=self.total, results=list(self.results))
