"""Whose purse a cut of a prize reaches, or a step of the articles. Only a whole name will do."""

from collections.abc import Iterator

from tracker.engine import names
from tracker.engine.context import Context
from tracker.engine.counterparts import finds_counterpart
from tracker.engine.names import Name
from tracker.engine.narrator import Narrator
from tracker.engine.records import RULES, kind_of
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId
from tracker.game.money.events import AccountOpened
from tracker.game.money.inputs import OUTSIDE, WHO, usable
from tracker.game.money.records import Account
from tracker.game.secrets.records import Secret, secret_behind
from tracker.history.state import Id, State
from tracker.presentation.messages import Mention, message
from tracker.rules.articles import STEPS, Step
from tracker.rules.rulebook import Values
from tracker.support.quoting import quote
from tracker.support.text import clean, close_to, listed, name_key, shown

MAX_CUTS = 200
_MOST_NAMED = 3
_BY_A_STEP = Account.id_for("step/")  # begins the id of an account that a step opened
_KINDS = {kind.called(): kind for kind in WHO.kinds}
_UNPREFIXED = [kind for kind in WHO.kinds if not kind.yields_name]


def _prefixed(label: str) -> tuple[str, str]:
    """`ship:Ada` as its prefix and the rest. Most labels have no prefix."""
    prefix, colon, rest = label.partition(":")
    if colon and prefix.lower() in (*_KINDS, OUTSIDE):
        return prefix.lower(), rest
    return "", label


def _named(state: State, label: str) -> list[Name]:
    prefix, name = _prefixed(label)
    found = names.exact(state, label, _UNPREFIXED)
    if not found and prefix in _KINDS:
        return names.exact(state, name, [_KINDS[prefix]])
    return found


def bearers_of(state: State, label: str) -> list[str]:
    return [name.bearer for name in _named(state, label)]


def secret_payees(state: State, values: Values) -> Iterator[tuple[str, Secret]]:
    """The secrets that a change to the rules would name in the articles, which every seat reads."""
    public = {step.get("to") for step in state[RULES].values.get(STEPS, ())}
    for name in dict.fromkeys(step.get("to") for step in values.get(STEPS, ())):
        for bearer in bearers_of(state, name) if name and name not in public else ():
            if secret := secret_behind(state, state.lookup(bearer)):
                yield name, secret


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
            message(
                "Change the articles, or leave it out this time with {}",
                Mention("skip", quote(step.name)),
            ),
        )
    # Its id is its name, so it is the same account whichever division comes to open it.
    id = Id[Account](_BY_A_STEP + name_key(name).replace(":", ""))
    if not ctx.state.find(id):
        ctx.emit(AccountOpened(id, name))
    return id


@finds_counterpart(Account, made_by="account_opened")
def _same_account(account: Account, then: State, now: State) -> str:
    """A step opens it in one story, and in the other finds it open already."""
    named = now.find(Account.name_id(account.name))
    if not named or then.lookup(named.bearer):
        return account.id
    by_a_step = any(id.startswith(_BY_A_STEP) for id in (account.id, named.bearer))
    return named.bearer if by_a_step else account.id


def _perhaps(narrator: Narrator, label: str, but: str = "") -> str:
    """Whom a label that is nobody's whole name may have meant, each as it would be typed."""
    state, (prefix, name) = narrator.state, _prefixed(label)
    kinds = [_KINDS[prefix]] if prefix else _UNPREFIXED
    near: list[str] = [each.bearer for each in names.matches(state, name, kinds)]
    for account in state.select(Account) if Account in kinds else ():
        if names.best_matches(account.name, [name]) or close_to(name, [account.name], 0.8):
            near.append(account.id)
    others = [id for id in dict.fromkeys(near) if id != but][:_MOST_NAMED]
    return listed((WHO.spell(narrator, id) for id in others), "or")


def doubts_of_cut(narrator: Narrator, label: str) -> Iterator[str]:
    prefix, name = _prefixed(label)
    if prefix == OUTSIDE or _named(narrator.state, label):
        return
    gone = f"the cut for {shown(label)} leaves the books"
    if meant := _perhaps(narrator, label):
        yield f"{gone}. To reach {meant}, it needed the whole name."
    elif prefix and not name.startswith(" "):  # "ship: repairs" is only a label
        yield f"{gone}, since there is no {prefix} named {shown(name)}."


def doubts_of_payee(narrator: Narrator, label: str) -> Iterator[str]:
    """Of a step, as the articles are written."""
    if (
        name_key(label) == OUTSIDE
        or _prefixed(label)[0] == OUTSIDE
        or _named(narrator.state, label)
    ):
        return
    if meant := _perhaps(narrator, label):
        yield f"{shown(label)} will be a new account. To pay {meant}, a step needs the whole name."


def doubts_of_new_payee(narrator: Narrator, id: HolderId) -> Iterator[str]:
    name = narrator.name(id)
    if meant := _perhaps(narrator, f"account:{name}", but=id):
        yield f"{name} is a new account. To pay {meant}, the articles needed the whole name."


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
    return label, None


def spell_cut(narrator: Narrator, label: str, payee: HolderId | None) -> str:
    """The label to type so that the cut goes where it went, whatever the names are now."""
    bearers = bearers_of(narrator.state, label)
    if payee:
        return label if bearers == [payee] else WHO.spell(narrator, payee)
    return f"{OUTSIDE}:{label}" if bearers or _prefixed(label)[0] else label
