"""Starting and ending game sessions."""

import datetime
from collections.abc import Iterator

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, option
from tracker.engine.kinds import DATE, Text
from tracker.engine.narrator import Narrator
from tracker.engine.records import HEADER, replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.calendar.records import Session
from tracker.game.people.records import WOUNDED
from tracker.history.state import State
from tracker.presentation.suggestions import suggest
from tracker.support.text import plural

GAME_DATE = option("date", DATE, "The date in the game, like 1668-04-12.")


def days_between(first: str, second: str) -> int:
    return (datetime.date.fromisoformat(second) - datetime.date.fromisoformat(first)).days


class SessionStarted(Event, frozen=True, tag="session_started.v1"):
    """It also closes a session that was left open."""

    number: int
    title: str | None = None
    date: str | None = None

    def evolve(self, state: State) -> None:
        header = state[HEADER]
        if header.session:
            left_open = state[Session.id_for(header.session)]
            state[left_open.id] = replace(left_open, end=state.place, superseded=True)
        id, date = Session.id_for(self.number), self.date or header.date
        state[id] = Session(
            id, self.number, self.title, date, previous=header.last_session, start=state.place
        )
        state[HEADER] = replace(
            header,
            session=self.number,
            last_session=self.number,
            highest_session=max(header.highest_session, self.number),
            date=date,
        )

    def tell(self, narrator: Narrator) -> str:
        date = f", {self.date}" if self.date else ""
        ending = f": {self.title}" if self.title else "."
        return f"Session {self.number} begins{date}{ending}"

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        last_date = before[HEADER].date
        days = days_between(last_date, self.date) if last_date and self.date else 0
        if days < 1:
            return self.tell(narrator)
        passed = f"{plural(days, 'day')} {'has' if days == 1 else 'have'} passed."
        unhealed = " Only a rest heals wounds." if WOUNDED.ids(before) else ""
        return f"{self.tell(narrator)}\n{passed}{unhealed}"

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        last_date = before[HEADER].date
        if self.date and last_date and self.date < last_date:
            yield (
                f"session {self.number} is dated {self.date}, before the last date in the log, "
                f"{last_date}."
            )


class SessionEnded(Event, frozen=True, tag="session_ended.v1"):
    number: int

    def evolve(self, state: State) -> None:
        id = Session.id_for(self.number)
        state[id] = replace(state[id], end=state.place)
        state[HEADER] = replace(state[HEADER], session=None)

    def tell(self, narrator: Narrator) -> str:
        return f"Session {self.number} ends."


class SessionStart(Command, frozen=True, tag="session start"):
    """Start a game session, closing any that was left open."""

    examples = ('session start "Off Tortuga" --date 1668-04-12',)
    inputs = (
        argument("title", Text("title"), "A name for the night.", label="TITLE", required=False),
        GAME_DATE,
    )

    number: int
    title: str | None = None
    date: str | None = None

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        if isinstance(resolver.amending, cls):
            return {"number": resolver.amending.number}
        # One that is inserted into the past must not take a number that a later session has.
        highest = max(resolver.header.highest_session, resolver.today[HEADER].highest_session)
        return {"number": highest + 1}

    def decide(self, ctx: Context) -> None:
        if ctx.state.find(Session.id_for(self.number)):
            raise Refusal(f"The story already has a session {self.number}.")
        ctx.emit(SessionStarted(self.number, self.title, self.date))


class SessionEnd(Command, frozen=True, tag="session end"):
    """End the game session."""

    examples = ("session end",)

    def decide(self, ctx: Context) -> None:
        if not ctx.header.session:
            raise Refusal("No game session is open.", first=[suggest("session start")])
        ctx.emit(SessionEnded(ctx.header.session))
