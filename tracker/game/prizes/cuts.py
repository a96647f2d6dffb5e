"""Cuts of a prize. One that names a character or a ship is paid to them; others leave the books."""

from tracker.engine import names
from tracker.engine.names import Name
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.money.inputs import OUTSIDE, WHO
from tracker.history.state import Id, State
from tracker.shell import quote
from tracker.text import clean, shown

MAX_CUTS = 200
_KINDS = {kind.called(): kind for kind in WHO.kinds}


def _prefixed(label: str) -> tuple[str, str]:
    """`ship:Ada` as its prefix and the rest. Most labels have no prefix."""
    prefix, colon, rest = label.partition(":")
    if colon and prefix.lower() in (*_KINDS, OUTSIDE):
        return prefix.lower(), rest
    return "", label


def _named(state: State, label: str) -> list[Name]:
    prefix, name = _prefixed(label)
    found = names.exact(state, label, WHO.kinds)
    if not found and prefix in _KINDS:
        return names.exact(state, name, [_KINDS[prefix]])
    return found


def read_cut(resolver: Resolver, typed: object) -> tuple[str, HolderId | None]:
    """A cut's label, and whose purse it reaches. Only a whole name will do."""
    label, state = clean(typed, "label of a cut"), resolver.state
    prefix, rest = _prefixed(label)
    if prefix == OUTSIDE:
        return clean(rest, "label of a cut"), None
    today = _named(resolver.today, label)
    found = [name for name in today if state.find(name.bearer)] or _named(state, label)
    if len(found) > 1:
        raise Refusal(
            f"The cut for {shown(label)} could be for a character or a ship.",
            f"Label it {quote(f'character:{label}')} or {quote(f'ship:{label}')}.",
        )
    if found:
        return label, Id(found[0].bearer)
    if today:
        raise Refusal(f"{today[0].name} is not yet in the story at that point.")
    if prefix:
        raise names.unknown(state, rest, [_KINDS[prefix]])
    return label, None


def spell_cut(narrator: Narrator, label: str, payee: HolderId | None) -> str:
    """The label to type so that the cut goes where it went, whatever the names are now."""
    bearers = [name.bearer for name in _named(narrator.state, label)]
    if payee:
        return label if bearers == [payee] else WHO.spell(narrator, payee)
    return f"{OUTSIDE}:{label}" if bearers or _prefixed(label)[0] else label
