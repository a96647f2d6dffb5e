"""Turning what was typed into the ids and values that a command stores."""

from typing import Any

from tracker.domain import names
from tracker.domain.names import CHARACTER, SHIP
from tracker.domain.records import Name, Person, Reader, Ship
from tracker.domain.scene import POWER
from tracker.errors import Refusal
from tracker.history.places import parse_key
from tracker.history.state import State
from tracker.text import MAX_NAME, clean, listed, quote, shown

_LISTS = {"deed": "deed list", "award": "audit", "boarding": "board list", "division": "prize list"}


class Binder(Reader):
    """Reads names in `state`. In a correction that is the past, and `today`'s names serve too."""

    def __init__(self, state: State, today: State | None = None, amending: Any = None) -> None:
        self.state = state
        self.today = state if today is None else today
        self.amending = amending  # the stored command that is being replaced

    def amount(self, value: object) -> int:
        return self.currency.parse(value)

    def matches(self, typed: str, *kinds: str) -> list[Name]:
        for search, state in (
            (names.exact, self.today),
            (names.matches, self.state),
            (names.matches, self.today),
        ):
            if found := [name for name in search(state, typed, kinds) if self.state[name.bearer]]:
                return found
        return []

    def _narrow(self, value: object, kinds: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        typed = clean(value, "name", MAX_NAME + len("character:"))
        kind, colon, rest = typed.partition(":")
        if colon and kind.lower() in kinds and not names.exact(self.state, typed, kinds):
            return clean(rest, "name"), (kind.lower(),)
        return typed, kinds

    def find(self, value: object, *kinds: str) -> str:
        typed, kinds = self._narrow(value, kinds)
        if found := self.matches(typed, *kinds):
            return names.only(typed, found)
        if later := names.matches(self.today, typed, kinds):
            raise Refusal(f"{later[0].name} is not yet in the story at that point.")
        raise names.unknown(self.state, typed, kinds)

    def ship(self, value: object) -> Ship:
        return self.state[self.find(value, SHIP)]  # type: ignore[no-any-return]

    def character(self, value: object) -> Person:
        return self.state[self.find(value, CHARACTER)]  # type: ignore[no-any-return]

    def who(self, value: object) -> str:
        return self.find(value, CHARACTER, SHIP)

    def captor(self, value: object) -> str:
        """A ship, a character or, failing those, an outside power."""
        typed, kinds = self._narrow(value, (CHARACTER, SHIP))
        if typed.lower().startswith(POWER):
            return POWER + clean(typed[len(POWER) :], "name")
        if len(kinds) == 1 or self.matches(typed, *kinds):
            return self.who(value)
        if near := names.misspelt(self.state, typed, kinds, cutoff=0.85):
            raise Refusal(
                f"There is no character or ship named {shown(typed)}.",
                f"Did you mean {listed(near, 'or')}? For an outside power of that name, "
                f"type {quote(POWER + typed)}.",
            )
        return POWER + clean(typed, "name")

    def aboard(self, value: object, people: list[Person], where: str) -> Person:
        """One of these people, by their name at the time or today."""
        for renamed in names.exact(self.today, clean(value, "name"), [CHARACTER]):
            for person in people:
                if person.id == renamed.bearer and person.name != renamed.name:
                    return person
        return names.among(value, people, where)

    def people(self, ship: Ship) -> list[Person]:
        return [self.state[id] for id in ship.people]

    def numbered(self, kind: str, value: object) -> Any:
        """The deed, award, boarding, action or division with this number."""
        key = parse_key(value, f"the {kind}")
        if record := self.state[f"{kind}:{key}"]:
            return record
        listing = _LISTS.get(kind, f"{kind} list")
        raise Refusal(f"There is no {kind} {key}.", f"To list them: tracker {listing}")
