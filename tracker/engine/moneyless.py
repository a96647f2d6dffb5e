"""Telling a difference that only the entries about money could notice.

Most corrections change who has how much, and most entries are fights, which never ask. A record
names its `money` fields, and an event says whether it is `moneyless`. While two stories differ only
in money and history, an entry whose events are all moneyless would be decided in the new story just
as it was in the old.
"""

from typing import Any, cast

from msgspec.json import encode

from tracker.engine.events import Event
from tracker.engine.records import RULES, Record, replace
from tracker.history.state import Overlay, State
from tracker.rules.rulebook import Rulebook

MONEY_RULES = ("articles.", "awards.")


def without_money_rules(rules: Rulebook) -> Rulebook:
    values = {key: value for key, value in rules.values.items() if not key.startswith(MONEY_RULES)}
    return Rulebook(values, tuple(key for key in rules.stand_ins if key in values))


def _unread(record: Record, state: State) -> tuple[str, ...]:
    return record.money_fields() + record.history_fields(state)


def _with_fields(record: Record, source: Record, fields: tuple[str, ...]) -> Record:
    return replace(record, **{field: getattr(source, field) for field in fields})


def differ_beyond_money(id: str, old: State, new: State) -> bool:
    if id == RULES:  # as stored, since False equals 0 and the order of a table's rows matters
        return encode(without_money_rules(old[RULES])) != encode(without_money_rules(new[RULES]))
    was: Any = old.lookup(id)
    now: Any = new.lookup(id)
    if was == now or (was or now).all_money:
        return False
    if not (was and now and (unread := _unread(was, old)) == _unread(now, new)):
        return True
    return bool(_with_fields(was, now, unread) != now)


def all_moneyless(events: list[Event], before: State) -> bool:
    for event in events:
        if not event.is_moneyless(before):
            return False
    return bool(events)


def mirror(written: Overlay, other: State) -> None:
    """Give the other story what moneyless events wrote, each record with its money and history.

    That is much quicker than applying them twice, and the stories share most of their records.
    """
    before, merged = written.below, {}
    for id, record in written.items():
        theirs = other[id]
        if theirs is not before[id] and (own := _unread(theirs, other)):
            merged[id] = _with_fields(cast(Record, record), theirs, own)
    other.update(written)  # only now, since what is history depends on the state
    other.update(merged)
