"""What a finding is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NotRequired, TypedDict

from tracker.history.places import Key, public
from tracker.queries.view import View


class ThrowJson(TypedDict):
    entry: Key
    dice: list[list[int]]  # a list for each pool or table; empty where only a total was typed
    fate: str  # stands, undone, voided, dropped, amended or taken back


class FindingJson(TypedDict):
    kind: str
    entries: list[Key]
    characters: list[str]
    gains: dict[str, int]  # by name, in the smallest coin; the greatest gain first
    lines: list[str]
    throws: NotRequired[list[ThrowJson]]  # of a roll made again: one for each line after the first


def finding(
    view: View,
    kind: str,
    entries: Iterable[str],
    people: Iterable[str],
    gains: Mapping[str, int],
    lines: list[str],
) -> FindingJson:
    """`people` and `gains` are by id. Any character who gained or lost is concerned too."""
    name = view.narrator.name
    by_name: Counter[str] = Counter()
    for id, amount in gains.items():
        by_name[name(id)] += amount
    concerned = dict.fromkeys((*people, *(id for id in gains if gains[id])))
    return {
        "kind": kind,
        "entries": [public(key) for key in dict.fromkeys(entries)],
        "characters": [name(id) for id in concerned if id.startswith("person:")],
        "gains": {who: amount for who, amount in by_name.most_common() if amount},
        "lines": lines,
    }


def money_moved(found: FindingJson) -> int:
    amounts = found["gains"].values()
    return max(sum(n for n in amounts if n > 0), -sum(n for n in amounts if n < 0))
