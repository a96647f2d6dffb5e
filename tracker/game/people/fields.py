"""Free fields: whatever else a group tracks for a ship or a character."""

from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import option
from tracker.engine.kinds import Settings
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.people.records import Person
from tracker.game.ships.records import Ship
from tracker.history.state import Id, State
from tracker.support.text import MAX_NOTE, clean, name_key

MAX_FIELDS = 200
Fields = tuple[tuple[str, str], ...]


class _Field(Settings):
    def read(self, resolver: Resolver, value: object) -> tuple[str, str]:
        ((key, typed),) = self.pairs(value)
        key, text = clean(key, "name of a field"), str(typed)
        return key, clean(text, f"value of {key}", MAX_NOTE) if text.strip() else ""

    def spell(self, narrator: Narrator, stored: tuple[str, str]) -> str:
        return "=".join(stored)


FIELD = option(
    "field", _Field("KEY=VALUE"), "Anything else to keep, like guns=12. KEY= clears it.", many=True
)


class FieldsSet(Event, frozen=True, tag="fields_set.v1"):
    owner: Id[Ship | Person]
    fields: Fields  # an empty value clears its field

    def evolve(self, state: State) -> None:
        owner = state[self.owner]
        by_key = {name_key(key): (key, value) for key, value in (*owner.fields, *self.fields)}
        state[owner.id] = replace(owner, fields=tuple(pair for pair in by_key.values() if pair[1]))

    def tell(self, narrator: Narrator) -> str:
        told = (f"{key}: {value}" if value else f"{key} is cleared" for key, value in self.fields)
        return f"For {narrator.name(self.owner)}, {'; '.join(told)}."


def set_fields(ctx: Context, owner: Id[Ship | Person], fields: Fields) -> None:
    if not fields:
        return
    if len({name_key(key) for key, _ in fields}) < len(fields):
        raise Refusal("A field is given more than once.", "Give each --field one value.")
    ctx.emit(FieldsSet(owner, fields))
    if len(ctx.state[owner].fields) > MAX_FIELDS:
        raise Refusal(f"{ctx.name(owner)} would have over the limit of {MAX_FIELDS} fields.")
