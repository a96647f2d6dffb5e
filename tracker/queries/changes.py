"""Who gains and loses what between two states of the books."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tracker.domain.records import BOOK, RULES, Boarding, Person, Ship
from tracker.domain.scene import status
from tracker.domain.voyage import setting
from tracker.history.places import public
from tracker.narration.voice import term
from tracker.queries.careers import unpaid_shares
from tracker.queries.ships import condition
from tracker.queries.view import Json, View
from tracker.rules.coins import mixed_number
from tracker.text import listed

_MONEY = ("purse", "chest", "bonuses")


def facts(view: View, record: Any) -> Json:
    """What the table would care to know of a ship, a character or a boarding."""
    voice = view.voice
    match record:
        case Ship():
            return {
                "name": record.name,
                "status": condition(record),
                "faction": record.faction,
                "captured_by": voice.optional(record.captured_by),
                "masts": record.masts,
                "crew": [voice.name(id) for id in record.people],
                "hands": record.hands,
                "abilities": list(record.abilities),
                "chest": record.purse,
            }
        case Person(piece=False):
            return {
                "name": record.name,
                "status": status(record, view.rules),
                "ship": voice.optional(record.ship),
                "rank": record.rank,
                "duty": record.duty,
                "player": record.player,
                "hp": record.hp,
                "abilities": list(record.abilities),
                "purse": record.purse,
                "deeds": record.deeds,
                "deeds_pending": len(record.pending),
                "extra_shares": record.shares,
                "unpaid_shares": unpaid_shares(view, record),
                "bonuses": record.bonuses,
            }
        case Boarding():
            return {"result": record.result}
    return {}


def _said(view: View, field: str, before: Any, after: Any) -> str:
    label = {"hp": "hit points"}.get(field, field.replace("_", " "))
    if field in _MONEY:
        brief, gain = view.voice.currency.brief, after - before
        change = f"{'gains' if gain > 0 else 'loses'} {view.voice.money(abs(gain))}"
        debt = ", a debt" * (after < 0)
        sums = f"{label} {brief(before)} -> {brief(after)}{debt}"
        return sums if field == "bonuses" else f"{change}: {sums}"
    if isinstance(before, list):
        came, went = Counter(after) - Counter(before), Counter(before) - Counter(after)
        moves = (
            f"{verb} {listed(c.elements())}" for verb, c in (("gains", came), ("loses", went)) if c
        )
        return f"{label} {'; '.join(moves) or 'in another order'}"
    spell = mixed_number if field.endswith("shares") else term if field in ("rank", "duty") else str
    return f"{label} {' -> '.join('none' if v is None else spell(v) for v in (before, after))}"


def _change(view: View, kind: str, name: str, before: Json, after: Json) -> Json | None:
    fields = [
        {
            "field": f,
            "before": before[f],
            "after": after[f],
            "text": _said(view, f, before[f], after[f]),
        }
        for f in after
        if f in before and before[f] != after[f]
    ]
    if bool(before) != bool(after) and kind != "boarding":
        held = before or after
        money = held.get("purse") or held.get("chest")
        text = f"{'enters' if after else 'leaves'} the books"
        text += f" with {view.voice.money(money)}" if money else ""
        fields = [{"field": "exists", "before": bool(before), "after": bool(after), "text": text}]
    return {"kind": kind, "name": name, "fields": fields} if fields else None


def _general(view: View) -> Json:
    return {"date": view.book.date} | {key: setting(v) for key, v in view.rules.values.items()}


def changes(old: View, new: View, ids: Iterable[str] | None = None) -> list[Json]:
    """Among the records with these ids, or else among all."""
    if ids is None:
        kinds: tuple[Any, ...] = Ship, Person, Boarding
        ids = (each.id for view in (new, old) for k in kinds for each in view.state.select(k))
    found = []
    for id in dict.fromkeys(ids):
        kind = id.partition(":")[0]
        if kind in ("ship", "person", "boarding") and old.state[id] != new.state[id]:
            before, after = facts(old, old.state[id]), facts(new, new.state[id])
            name = (after or before).get("name") or f"Boarding {public(id)}"
            found.append(_change(new, kind.replace("person", "character"), name, before, after))
    if (old.state[RULES], old.state[BOOK].date) != (new.state[RULES], new.state[BOOK].date):
        after = _general(new)
        found.append(
            _change(new, "campaign", "The campaign", dict.fromkeys(after) | _general(old), after)
        )
    return sorted(filter(None, found), key=lambda change: change["kind"] != "character")


def diff(view: View, first: object, second: object = None) -> Json:
    old, new = view.at(first, view.as_recorded), view.at(second, view.as_recorded)
    return {"from": first, "to": second, "changes": changes(old, new)}
