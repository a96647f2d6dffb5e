"""An entry's events as the lines of a ship's log. A line that starts with a space is laid out."""

from collections.abc import Iterable

from tracker.domain import voyage
from tracker.domain.scene import Event
from tracker.domain.wounds import DaysRested
from tracker.history.state import State
from tracker.narration import fights, money, people, ships
from tracker.narration.figures import with_figures
from tracker.narration.voice import Narrator
from tracker.rules.rulebook import MARK
from tracker.text import plural


def _voyage(event: Event) -> str | None:
    match event:
        case voyage.CampaignFounded(name, currency, date):
            kept = f"The books are kept in {currency.replace('-', ' ')}."
            return f"Here begins the log of {name}{f', {date}' if date else ''}. {kept}"
        case voyage.RulesChanged(values, stand_ins):
            rules = (
                f"{k} = {voyage.setting(v)}{MARK * (k in stand_ins)}" for k, v in values.items()
            )
            return f"House rules from here on: {'; '.join(rules) or 'as they were'}."
        case voyage.SessionStarted(number, title, date):
            return f"Session {number} begins{f', {date}' if date else ''}" + (
                f": {title}" if title else "."
            )
        case voyage.SessionEnded(number):
            return f"Session {number} ends."
        case voyage.NoteWritten(text):
            return f"Note: {text}"
        case voyage.TurnPassed():
            return "A new turn."
        case DaysRested(days):
            return f"{plural(days, 'day')} of rest."
    return None


def narrate(
    voice: Narrator, key: str, events: Iterable[Event], before: State | None = None
) -> list[str]:
    """`before` is the books that a new entry found, and is never given for an old one."""
    lines: list[str] = []
    for event in events:
        said = (
            fights.say(voice, event, key)
            or people.say(voice, event)
            or money.say(voice, event)
            or ships.say(voice, event)
            or _voyage(event)
        )
        if not said:
            raise NotImplementedError(f"{type(event).__name__} has no sentence")
        if before is not None:
            said = with_figures(voice, before, event, said)
        lines += said.split("\n")
    return lines
