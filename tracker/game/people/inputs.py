"""What commands take that concerns a character, and what they require of one."""

from tracker.engine.context import Context
from tracker.engine.inputs import Kind, argument, option
from tracker.engine.kinds import ByName, FromRules
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import PersonId
from tracker.game.people.records import Person
from tracker.presentation.suggestions import tip
from tracker.support.text import choose

MAX_HP = 1_000


class _Location(Kind):
    label, names = "LOCATION", ("location",)

    def read(self, resolver: Resolver, value: object) -> str:
        return choose(value, resolver.rules.locations, "location")


CHARACTER = ByName("CHARACTER", Person)
RANK, DUTY = FromRules("rank", "action.rank"), FromRules("duty", "action.duty")
LOCATION = _Location()
THE_CHARACTER = argument("character", CHARACTER, "Their name, or enough of it.")
WHERE_WOUNDED = option("location", LOCATION, "Such as head, chest or left-arm.")


def character(ctx: Context, id: PersonId) -> Person:
    """In an older log, an amendment may have given a character's id to a crew piece."""
    person = ctx.get(id)
    if person.piece:
        raise Refusal(f"{person.name} is a crew piece, not a character.")
    return person


def living(ctx: Context, id: PersonId) -> Person:
    person = character(ctx, id)
    if person.dead:
        raise Refusal(
            f"{person.name} is dead.",
            tip("If that is a mistake, find the entry", "log", character=person.name),
        )
    return person


def require_ruled(ctx: Context, what: str, name: str) -> str:
    """A rank or duty, which a correction may have taken out of the rules."""
    if f"action.{what}.{name}.injury" not in ctx.rules.values:
        choose(name, ctx.rules.names(f"action.{what}"), what)
    return name
