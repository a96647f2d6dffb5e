"""Finding ships and people by what was typed."""

import re
from collections.abc import Sequence

from tracker.domain.records import Name, Person
from tracker.errors import Refusal
from tracker.history.state import State
from tracker.text import clean, close_to, fold, listed, name_key, quote, shown, words

SHIP, CHARACTER = "ship", "character"


def name_id(kind: str, name: str) -> str:
    return f"name:{kind}:{name_key(name)}"


def register(state: State, kind: str, name: str, bearer: str) -> None:
    id = name_id(kind, name)
    state[id] = Name(id, name, "".join(words(name)), bearer)


def require_free(state: State, kind: str, name: str, bearer: str | None = None) -> None:
    taken: Name | None = state[name_id(kind, name)]
    if taken and taken.bearer != bearer:
        raise Refusal(
            f"There is already a {kind} named {taken.name}.",
            f"Choose another name, or see: tracker {kind} show {quote(taken.name)}",
        )


def _unelided(name: str) -> list[str]:
    """Its words, with `L'Hirondelle` as two. The ending of `Anne's` is no word."""
    return words(re.sub(r"'(?=\w{3})", " ", fold(name)))


def best_matches(typed: str, names: Sequence[str]) -> list[int]:
    """Which names are meant: the exact ones, else by whole words, else by prefix."""
    key, parts = name_key(typed), words(typed)
    bare = "".join(parts)
    ranked: dict[int, list[int]] = {}
    for index, name in enumerate(names):
        its = _unelided(name)
        tests = (
            name_key(name) == key,
            bare and "".join(its) == bare,
            bare and set(parts) <= {*its, *words(name)},
            bare and any("".join(its[start:]).startswith(bare) for start in range(len(its))),
        )
        for rank, passed in enumerate(tests):
            if passed:
                ranked.setdefault(rank, []).append(index)
                break
    return ranked[min(ranked)] if ranked else []


def _kind(name: Name) -> str:
    return name.id.split(":")[1]


def exact(state: State, typed: str, kinds: Sequence[str]) -> list[Name]:
    return [name for kind in kinds if (name := state[name_id(kind, typed)])]


def matches(state: State, typed: str, kinds: Sequence[str]) -> list[Name]:
    if found := exact(state, typed, kinds):
        return found
    fragment = max(words(typed), key=len, default="")
    near = [name for name in state.search(Name, "bare", fragment) if _kind(name) in kinds]
    return [near[index] for index in best_matches(typed, [name.name for name in near])]


def ambiguous(typed: str, names: Sequence[str], hint: str = "Type more of the name.") -> Refusal:
    some = [*names[:12], f"{len(names) - 12:,} more"] if len(names) > 13 else names
    return Refusal(f"{shown(typed)} could be {listed(some, 'or')}.", hint)


def only(typed: str, found: list[Name]) -> str:
    if len(found) == 1:
        return found[0].bearer
    if len({_kind(name) for name in found}) == 1:
        raise ambiguous(typed, [name.name for name in found])
    raise ambiguous(
        typed,
        [f"{_kind(name)}:{name.name}" for name in found],
        "Type more of the name, or put ship: or character: before it.",
    )


def misspelt(state: State, typed: str, kinds: Sequence[str], cutoff: float = 0.6) -> list[str]:
    known = (name.name for name in state.select(Name) if _kind(name) in kinds)
    return close_to(typed, known, cutoff)


def unknown(state: State, typed: str, kinds: Sequence[str]) -> Refusal:
    near = misspelt(state, typed, kinds)
    guess = f"Did you mean {listed(near, 'or')}? " if near else ""
    return Refusal(
        f"There is no {listed(kinds, 'or')} named {shown(typed)}.",
        f"{guess}To list them: tracker {kinds[0]} list",
    )


def among(value: object, people: Sequence[Person], where: str) -> Person:
    """One of a ship's people. Of pieces that share a name, the plainest and newest."""
    typed = clean(value, "name")
    found = [people[index] for index in best_matches(typed, [person.name for person in people])]
    if len({name_key(person.name) for person in found}) > 1:
        raise ambiguous(typed, list(dict.fromkeys(person.name for person in found)))
    if found:
        return min(reversed(found), key=lambda person: (not person.piece, len(person.abilities)))
    names = list(dict.fromkeys(person.name for person in people))
    near = close_to(typed, names)
    hint = f"Did you mean {listed(near, 'or')}?" if near else f"There: {listed(names) or 'nobody'}."
    raise Refusal(f"There is nobody named {shown(typed)} {where}.", hint)
