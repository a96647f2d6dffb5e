"""Time passing: turns at the table, and days of rest in the game."""

import datetime

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, option
from tracker.engine.kinds import DATE, Number
from tracker.engine.narrator import Narrator
from tracker.engine.records import HEADER, replace
from tracker.errors import Question, Refusal
from tracker.game.actions.records import OPEN_ACTIONS
from tracker.game.calendar.sessions import days_between
from tracker.game.people.records import WOUNDED
from tracker.game.people.wounds import heal
from tracker.history.state import State
from tracker.presentation.suggestions import Blank, suggest, tip
from tracker.support.text import plural

MAX_DAYS = 36_500
_DAYS = Number("days of rest", 1, MAX_DAYS)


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

    examples = ("rest 7", "rest --until 1668-06-01")
    inputs = (
        argument("days", _DAYS, "How many days pass.", label="DAYS", required=False),
        option("until", DATE, "The date in the game to rest until, instead."),
    )

    days: int | None = None
    until: str | None = None

    def _days(self, ctx: Context) -> int:
        today = ctx.header.date
        if self.days and self.until:
            raise Refusal("Give the days or --until, not both.")
        if not self.until:
            if not self.days:
                raise Question("rest needs DAYS, or --until.", "days", "Days")
            return self.days
        if not today:
            raise Refusal(
                "The campaign has no date yet, so the days cannot be counted.",
                tip("To give it one", "session start", date=Blank("DATE")),
            )
        days = days_between(today, self.until)
        if not 1 <= days <= MAX_DAYS:
            how = f"over {MAX_DAYS:,} days off" if days > 0 else "no later"
            raise Refusal(f"It is {today} in the game, and {self.until} is {how}.")
        return days

    def caution(self, ctx: Context) -> None:
        for action in OPEN_ACTIONS.records(ctx.state):
            if any(part.injuries for part in ctx.state.each(action.parts)):
                ship = ctx.name(action.ship)
                raise Refusal(
                    f"There is no rest in the middle of {ship}'s action.",
                    first=[suggest("action run"), suggest("action end", ship=ship, reason="...")],
                )

    def decide(self, ctx: Context) -> None:
        days = self._days(ctx)
        try:
            _after(ctx.header.date or "0001-01-01", days)
        except OverflowError:
            raise Refusal("That rest would take the game date past the year 9999.") from None
        ctx.emit(DaysRested(days))
        for id in WOUNDED.ids(ctx.state):
            heal(ctx, ctx.state[id], days * ctx.rules["healing.per_day"])
