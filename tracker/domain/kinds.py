"""The kinds of value that commands take, with their limits."""

import datetime
import re
from typing import Annotated

from msgspec import Struct

from tracker.domain.binder import Binder
from tracker.domain.command import Kind, Voice
from tracker.domain.names import CHARACTER, SHIP, name_id
from tracker.domain.records import Person
from tracker.domain.scene import POWER
from tracker.errors import Refusal
from tracker.history.places import public
from tracker.rules.coins import parse_fraction
from tracker.rules.pools import parse_ability
from tracker.rules.rulebook import NOTHING, OUTCOMES
from tracker.text import MAX_NOTE, choose, clean, name_key, shown, switch, whole

MAX_MASTS, MAX_ABOARD, MAX_HANDS = 20, 200, 5_000
MAX_HP, MAX_DAYS, MAX_ABILITIES = 1_000, 36_500, 50
OUTSIDE = "outside"


def number(what: str, low: int, high: int) -> Kind:
    return Kind(lambda _, value: whole(value, what, low, high))


def text(what: str, limit: int = 200) -> Kind:
    return Kind(lambda _, value: clean(value, what, limit))


def one_of(what: str, *options: str) -> Kind:
    return Kind(lambda _, value: choose(value, options, what))


def numbered(kind: str) -> Kind:
    return Kind(lambda b, value: b.numbered(kind, value).id, lambda _, id: str(public(id)))


def says_none(value: object) -> bool:
    return isinstance(value, str) and name_key(value) in (NOTHING, "")


def parse_date(value: object) -> str:
    typed = str(value).strip()
    try:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", typed):
            return datetime.date.fromisoformat(typed).isoformat()
    except ValueError:
        pass
    raise Refusal(f"{shown(value)} is not a date.", "Type year, month and day, like 1668-04-12.")


def parse_shares(value: object) -> str:
    shares = parse_fraction(value, "number of shares")
    if not shares:
        raise Refusal("An extra share must be more than 0.", "Type it like 1, 1/2 or 1.5.")
    return str(shares)


def _name(voice: Voice, id: str) -> str:
    return voice.name(id) if id else NOTHING


def spell_who(voice: Voice, id: str) -> str:
    """The name, with its kind in front where the name alone would not do."""
    if id == OUTSIDE or id.startswith(POWER):
        return id
    kind, other = (SHIP, CHARACTER) if id.startswith("ship:") else (CHARACTER, SHIP)
    name = voice.name(id)
    clash = voice.state[name_id(other, name)] or name_key(name) == OUTSIDE
    return f"{kind}:{name}" if clash else name


def _purse(binder: Binder, value: object) -> str:
    return OUTSIDE if name_key(str(value)) == OUTSIDE else binder.who(value)


def _berth(binder: Binder, value: object) -> str:
    none = says_none(value) and not binder.state[name_id(SHIP, NOTHING)]
    return "" if none else binder.ship(value).id


def _or_none(what: str) -> Kind:
    return Kind(lambda _, v: "" if says_none(v) else clean(v, what), lambda _, v: v or NOTHING)


def _ruled(what: str, prefix: str) -> Kind:
    return Kind(lambda b, value: choose(value, b.rules.names(prefix), what))


def spell_amount(voice: Voice, amount: int) -> str:
    return voice.currency.brief(amount).replace(",", "")


RANK, DUTY = _ruled("rank", "action.rank"), _ruled("duty", "action.duty")
LOCATION = Kind(lambda b, value: choose(value, b.rules.locations, "location"))

NewName = Annotated[str, text("name")]
Reason = Annotated[str, text("reason", MAX_NOTE)]
Cause = Annotated[str, text("cause", MAX_NOTE)]
Card = Annotated[str, text("card", MAX_NOTE)]
Date = Annotated[str, Kind(lambda _, value: parse_date(value))]
Switch = Annotated[bool, Kind(lambda _, value: switch(value, "A switch"))]
Masts = Annotated[int, number("masts", 0, MAX_MASTS)]
Hands = Annotated[int, number("hands", 0, MAX_HANDS)]
HitPoints = Annotated[int, number("hit points", 1, MAX_HP)]
Rank = Annotated[str, RANK]
Duty = Annotated[str, DUTY]
Location = Annotated[str, LOCATION]
Outcome = Annotated[str, one_of("outcome", *OUTCOMES)]
Amount = Annotated[int, Kind(Binder.amount, spell_amount)]
ShipId = Annotated[str, Kind(lambda b, value: b.ship(value).id, _name)]
CharacterId = Annotated[str, Kind(lambda b, value: b.character(value).id, _name)]
Purse = Annotated[str, Kind(_purse, spell_who)]
Captor = Annotated[str, Kind(Binder.captor, spell_who)]
# These four read `none` as the empty string, which clears the value.
Berth = Annotated[str, Kind(_berth, _name)]
Faction = Annotated[str, _or_none("faction")]
Player = Annotated[str, _or_none("player's name")]
Ability = Annotated[
    str, Kind(lambda _, v: "" if says_none(v) else parse_ability(v), lambda _, v: v or NOTHING)
]


def abilities(given: tuple[str, ...]) -> tuple[str, ...]:
    if len(given) > MAX_ABILITIES:
        raise Refusal(f"That is {len(given):,} abilities; the limit is {MAX_ABILITIES}.")
    return tuple(filter(None, given))


class Pick(Struct, frozen=True, gc=False):
    """Someone aboard. The name is kept too, since an identical crew piece will do as well."""

    ship: str
    id: str
    name: str

    def among(self, people: list[Person]) -> Person | None:
        for person in people:
            if person.id == self.id and (not person.piece or person.name == self.name):
                return person
        key = name_key(self.name)
        return next((p for p in reversed(people) if p.piece and name_key(p.name) == key), None)

    def spelt(self, voice: Voice) -> str:
        person: Person | None = voice.state[self.id]
        return person.name if person and not person.piece else self.name
