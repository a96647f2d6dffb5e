"""Whose purse a cut of a prize reaches, or a step of the articles. Only a whole name will do."""

from tracker.engine import names
from tracker.engine.context import Context
from tracker.engine.names import Name
from tracker.engine.narrator import Narrator
from tracker.engine.records import kind_of
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.money.accounts import AccountOpened
from tracker.game.money.inputs import OUTSIDE, WHO, usable
from tracker.game.money.records import Account
from tracker.history.state import Id, State
from tracker.rules.articles import Step
from tracker.shell import quote
from tracker.text import clean, listed, name_key, shown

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


def _ambiguous(what: str, label: str, found: list[Name]) -> Refusal:
    nouns = [kind_of(name.bearer).called() for name in found]
    either = listed((f"{'an' if noun[0] == 'a' else 'a'} {noun}" for noun in nouns), "or")
    labels = listed((quote(f"{noun}:{label}") for noun in nouns), "or")
    return Refusal(f"{what} could be for {either}.", f"Label it {labels}.")


def step_payee(ctx: Context, step: Step) -> HolderId | None:
    """If nobody has the name, an account is opened for it."""
    if not step.to or name_key(step.to) == OUTSIDE:
        return None
    found, (prefix, name) = _named(ctx.state, step.to), _prefixed(step.to)
    if len(found) > 1:
        raise _ambiguous(f"In the articles, the step {shown(step.name)}", step.to, found)
    if found:
        return usable(ctx, Id(found[0].bearer)).id
    if prefix not in ("", "account"):
        raise Refusal(
            f"The step {shown(step.name)} pays {shown(step.to)}, and there is no such {prefix}.",
            f"Change the articles, or leave it out this time with --skip {quote(step.name)}",
        )
    # Its id is its name, so it is the same account whichever division comes to open it.
    id = Account.id_for(f"step/{name_key(name).replace(':', '')}")
    if not ctx.state.find(id):
        ctx.emit(AccountOpened(id, name))
    return id


def read_cut(resolver: Resolver, typed: object) -> tuple[str, HolderId | None]:
    """A cut's label, and whose purse it reaches. One that names nobody leaves the books."""
    label, state = clean(typed, "label of a cut"), resolver.state
    prefix, rest = _prefixed(label)
    if prefix == OUTSIDE:
        return clean(rest, "label of a cut"), None
    today = _named(resolver.today, label)
    found = [name for name in today if state.find(name.bearer)] or _named(state, label)
    if len(found) > 1:
        raise _ambiguous(f"The cut for {shown(label)}", label, found)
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
