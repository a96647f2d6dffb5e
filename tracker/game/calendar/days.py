"""Time passing: turns at the table, and days of rest in the game."""

import datetime

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument
from tracker.engine.kinds import Number
from tracker.engine.narrator import Narrator
from tracker.engine.records import HEADER, replace
from tracker.errors import Refusal
from tracker.game.actions.records import OPEN_ACTIONS
from tracker.game.people.records import WOUNDED
from tracker.game.people.wounds import heal
from tracker.history.state import State
from tracker.suggestions import suggest
from tracker.text import plural

MAX_DAYS = 36_500


class TurnPassed(Event, frozen=True, tag="turn_passed.v1"):
    def evolve(self, state: State) -> None:
        state[HEADER] = replace(state[HEADER], turn=state[HEADER].turn + 1)

    def tell(self, narrator: Narrator) -> str:
        return "A new turn."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        return f"{self.tell(narrator)}\nIt is turn {narrator.header.turn}."


def _after(date: str, days: int) -> str:
    return (datetime.date.fromisoformat(date) + datetime.timedelta(days)).isoformat()


class DaysRested(Event, frozen=True, tag="days_rested.v1"):
    days: int

    def evolve(self, state: State) -> None:
        header = state[HEADER]
        if header.date:
            state[HEADER] = replace(header, date=_after(header.date, self.days))

    def tell(self, narrator: Narrator) -> str:
        return f"{plural(self.days, 'day')} of rest."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        date = narrator.header.date
        return self.tell(narrator) + (f"\nIt is now {date}." if date else "")


class Turn(Command, frozen=True, tag="turn"):
    """Begin the next turn. It matters under boarding.one_roll_per_turn."""

    examples = ("turn",)

    def decide(self, ctx: Context) -> None:
        ctx.emit(TurnPassed())


class Rest(Command, frozen=True, tag="rest"):
    """Let days pass. Everyone heals, and the game date moves on."""

    examples = ("rest 7",)
    inputs = (
        argument("days", Number("days of rest", 1, MAX_DAYS), "How many days pass.", label="DAYS"),
    )

    days: int

    def caution(self, ctx: Context) -> None:
        for action in OPEN_ACTIONS.records(ctx.state):
            if any(part.injuries for part in ctx.state.each(action.parts)):
                ship = ctx.name(action.ship)
                raise Refusal(
                    f"There is no rest in the middle of {ship}'s action.",
                    first=[suggest("action run"), suggest("action end", ship=ship, reason="...")],
                )

    def decide(self, ctx: Context) -> None:
        try:
            _after(ctx.header.date or "0001-01-01", self.days)
        except OverflowError:
            raise Refusal("That rest would take the game date past the year 9999.") from None
        ctx.emit(DaysRested(self.days))
        for id in WOUNDED.ids(ctx.state):
            heal(ctx, ctx.state[id], self.days * ctx.rules["healing.per_day"])
