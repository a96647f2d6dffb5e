"""The events of the campaign itself: founding, sessions, time, notes, rolls and rules."""

from collections.abc import Iterator

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import HEADER, RULES, Header, replace
from tracker.game.calendar.days import days_between, news_of_days, pass_days, set_date
from tracker.game.calendar.records import Session
from tracker.game.fleets.reckonings import reckon
from tracker.game.people.records import WOUNDED
from tracker.game.prizes.cuts import secret_payees
from tracker.history.state import State
from tracker.presentation.messages import message
from tracker.rules import articles, house_rules
from tracker.rules.added_keys import with_added_keys
from tracker.rules.rule_keys import told
from tracker.rules.rulebook import Rulebook, Values
from tracker.support.text import plural, shown


class TurnPassed(Event, frozen=True, tag="turn_passed.v1"):
    moneyless = True

    def evolve(self, state: State) -> None:
        state[HEADER] = replace(state[HEADER], turn=state[HEADER].turn + 1)

    def tell(self, narrator: Narrator) -> str:
        return "A new turn."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        return f"{self.tell(narrator)}\nIt is turn {narrator.header.turn}."


class DaysRested(Event, frozen=True, tag="days_rested.v1"):
    moneyless = True

    days: int

    def evolve(self, state: State) -> None:
        pass_days(state, self.days)

    def tell(self, narrator: Narrator) -> str:
        return f"{plural(self.days, 'day')} of rest."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        date = narrator.header.date
        today = f"\nIt is now {date}." if date else ""
        return self.tell(narrator) + today + news_of_days(narrator, before)


class CampaignFounded(Event, frozen=True, tag="campaign_founded.v1"):
    name: str
    currency: str
    date: str | None
    rules: Values
    stand_ins: tuple[str, ...]

    def evolve(self, state: State) -> None:
        state[HEADER] = Header(self.name, self.currency, self.date)
        state[RULES] = with_added_keys(Rulebook(self.rules, self.stand_ins))

    def tell(self, narrator: Narrator) -> str:
        date = f", {self.date}" if self.date else ""
        currency = self.currency.replace("-", " ")
        return f"Here begins the log of {self.name}{date}. The books are kept in {currency}."


class RulesChanged(Event, frozen=True, tag="rules_changed.v1"):
    values: Values
    stand_ins: tuple[str, ...] = ()

    def evolve(self, state: State) -> None:
        state[RULES] = house_rules.changed(state[RULES], self.values, self.stand_ins)

    def tell(self, narrator: Narrator) -> str:
        changes = told(self.values, self.stand_ins) or "as they were"
        return message("House rules from here on: {}.", changes)

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        yield from articles.doubts_of_change(before[RULES], self.values)
        for name, _ in secret_payees(before, self.values):
            yield f"{shown(name)} is a secret, and everyone can now read that name in the articles."


class NoteWritten(Event, frozen=True, tag="note_written.v1"):
    moneyless = True

    text: str

    def tell(self, narrator: Narrator) -> str:
        return f"Note: {self.text}"


class SessionStarted(Event, frozen=True, tag="session_started.v1"):
    """It also closes a session that was left open."""

    number: int
    title: str | None = None
    date: str | None = None

    def evolve(self, state: State) -> None:
        if self.date:
            set_date(state, self.date)
        header = state[HEADER]
        if header.session:
            left_open = state[Session.id_for(header.session)]
            state[left_open.id] = replace(left_open, end=state.place, superseded=True)
        id, date = Session.id_for(self.number), header.date
        state[id] = Session(
            id, self.number, self.title, date, previous=header.last_session, start=state.place
        )
        state[HEADER] = replace(
            header,
            session=self.number,
            last_session=self.number,
            highest_session=max(header.highest_session, self.number),
        )
        reckon(state, self.number)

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
        return f"{self.tell(narrator)}\n{passed}{unhealed}{news_of_days(narrator, before)}"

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
