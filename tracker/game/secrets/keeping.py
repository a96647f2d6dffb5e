"""Deciding, after every command, whether its entry is hidden or gives a secret away.

declared with --secret               hidden
names only secrets                   hidden too, as their sequel
names secrets and something known    public, and reveals them

A step of the articles pays its account without naming it in this sense. If a hidden division
opened that account, the next public one opens it again, as it would have had to otherwise.
"""

from collections.abc import Iterable, Iterator

from tracker.engine.commands import Command
from tracker.engine.context import Context
from tracker.engine.events import Event, strings_in
from tracker.engine.inputs import argument
from tracker.engine.kinds import ENTRY, ByNumber
from tracker.engine.narrator import Narrator
from tracker.engine.records import RECORDS, Record, now, replace
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.debts.owing import DebtIncurred
from tracker.game.ids import HolderId, SecretId
from tracker.game.money.accounts import AccountOpened
from tracker.game.money.payments import MoneyPaid
from tracker.game.money.records import Account, LedgerLine
from tracker.game.people.characters import CharacterAdded
from tracker.game.people.service import PersonPosted
from tracker.game.prizes.under_articles import StepPaid
from tracker.game.secrets.records import (
    NAMEABLE,
    Movement,
    Secret,
    count_hidden_coin,
    secret_behind,
)
from tracker.history.places import key_of, parse_key, public
from tracker.history.state import State
from tracker.presentation.suggestions import suggest, tip


def _also_exposing(secret: Secret, others: Iterable[SecretId]) -> Secret:
    news = (id for id in others if id != secret.id and id not in secret.exposes)
    return replace(secret, exposes=(*secret.exposes, *news))


class KeptSecret(Event, frozen=True, tag="kept_secret.v1"):
    """The last event of a hidden entry."""

    declared: bool
    about: tuple[SecretId, ...] = ()  # the earlier secrets that the entry names
    subject: str | None = None
    parties: tuple[HolderId, ...] = ()
    movements: tuple[Movement, ...] = ()

    def evolve(self, state: State) -> None:
        when = now(state)
        id = Secret.id_for(when.entry)
        if not self.declared:
            state[id] = Secret(id, when, sequel_to=self.about[0], movements=self.movements)
            count_hidden_coin(state, state[id], 1)
            first = state[self.about[0]]
            state[first.id] = replace(first, sequels=(*first.sequels, id))
            for secret in state.each(self.about):
                state[secret.id] = _also_exposing(secret, self.about)
            return
        state[id] = Secret(
            id,
            when,
            self.subject,
            parties=self.parties,
            exposes=self.about,
            movements=self.movements,
        )
        count_hidden_coin(state, state[id], 1)
        if self.subject:
            NAMEABLE.add(state, id)
        # A ship that comes to light is seen with her company.
        for secret in state.each(self.about):
            ship = state.lookup(secret.subject or "")
            if self.subject in getattr(ship, "people", ()):
                state[secret.id] = _also_exposing(secret, [id])

    def tell(self, narrator: Narrator) -> str:
        secret = narrator.state.find(Secret.id_for(narrator.entry))
        if secret and secret.revealed_by:
            return f"This was a secret until #{secret.revealed_by}."
        return "This is a secret." if secret else "This was done in secret."


class SecretRevealed(Event, frozen=True, tag="secret_revealed.v1"):
    secret: SecretId
    subject: str | None = None
    given_away: bool = False  # nobody asked for it

    def evolve(self, state: State) -> None:
        secret, key = state[self.secret], key_of(state.place)
        for each in (secret, *state.each(secret.sequels)):
            if each.kept:
                count_hidden_coin(state, each, -1)
            state[each.id] = replace(each, revealed_by=key)
            for holder in state.each(movement.holder for movement in each.movements):
                if isinstance(holder, Account) and secret_behind(state, holder):
                    state[holder.id] = replace(holder, when=each.when)  # another secret opened it
        NAMEABLE.remove(state, secret.id)

    def _what(self, narrator: Narrator) -> str:
        named = self.subject and not self.subject.startswith("debt:")
        return narrator.name(self.subject) if named else f"Entry {public(self.secret)}"

    def tell(self, narrator: Narrator) -> str:
        return f"{self._what(narrator)} is no longer a secret."

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        if self.given_away:
            yield f"this gives away {self._what(narrator)}: the players now see all about it."


def _reveal(ctx: Context, ids: Iterable[SecretId], asked_for: SecretId | None = None) -> None:
    waiting = list(ids)
    while waiting:
        secret = ctx.state[waiting.pop(0)]
        if secret.kept:
            ctx.emit(SecretRevealed(secret.id, secret.subject, given_away=secret.id != asked_for))
            waiting += secret.exposes


def _records_named(ctx: Context, command: Command) -> list[Record]:
    """Those from before this entry. An event that merely follows for a secret does not name it."""
    parts = (command, *(event for event in ctx.events if not event.incidental_to))
    ids = dict.fromkeys(text for text in strings_in(parts) if text.partition(":")[0] in RECORDS)
    records = (ctx.state.below.lookup(id) for id in ids)
    return [r for r in records if isinstance(r, Record) and hasattr(r, "when")]


def _paid_in_passing(ctx: Context, command: Command) -> list[Account]:
    """The accounts that only the articles name, unless a hidden one holds more than coin."""
    payees = (event.step.to for event in ctx.events if isinstance(event, StepPaid))
    found = (ctx.state.below.find(id) for id in dict.fromkeys(payees))
    return [
        account
        for account in found
        if isinstance(account, Account)
        and account.id not in strings_in(command)
        and not (
            (account.ship or account.goods or account.prisoners)
            and secret_behind(ctx.state, account)
        )
    ]


def _open_again(ctx: Context, account: Account) -> None:
    """The event goes where it would have gone: before the first that names the account."""
    opened = AccountOpened(account.id, account.name)
    first = next((n for n, event in enumerate(ctx.events) if event.mentions({account.id})), 0)
    ctx.events.insert(first, opened)
    opened.evolve(ctx.state)


def _refuse_joining_known_ship(ctx: Context, declared: bool) -> None:
    for event in ctx.events:
        if not isinstance(event, CharacterAdded | PersonPosted) or not event.ship:
            continue
        person, ship = ctx.state[event.person], ctx.state[event.ship]
        secret = secret_behind(ctx.state, person)
        if person.piece or not (secret or declared) or secret_behind(ctx.state, ship):
            continue
        message = f"{person.name} is a secret, and cannot join {ship.name}, whose crew all can see."
        if secret:
            raise Refusal(message, first=[suggest("reveal", secret.when.entry)])
        raise Refusal(message, "Add them openly, and keep what they are in a note with --secret.")


def _movements(ctx: Context) -> tuple[Movement, ...]:
    lines = (line for line in ctx.state.values() if isinstance(line, LedgerLine))
    return tuple(Movement(line.holder, line.amount) for line in lines)


def _declared(ctx: Context, about: tuple[SecretId, ...]) -> KeptSecret:
    first = ctx.events[0]
    parties: tuple[HolderId, ...] = ()
    subject = arrival.id if (arrival := first.arrival()) else None
    if isinstance(first, DebtIncurred):
        subject, parties = first.debt, (first.debtor, first.creditor)
    elif isinstance(first, MoneyPaid):
        parties = tuple(filter(None, (first.source, first.to)))
    return KeptSecret(True, about, subject, parties, _movements(ctx))


def keep_secrets(ctx: Context, command: Command) -> None:
    declared = getattr(command, "secret", False) is True
    if isinstance(command, Reveal) or not (declared or NAMEABLE.ids(ctx.state)):
        return
    _refuse_joining_known_ship(ctx, declared)
    behind = [(r, secret_behind(ctx.state, r)) for r in _records_named(ctx, command)]
    # A secret debt is paid by its parties, and that is no public act of theirs.
    parties = {id for _, secret in behind if secret for id in secret.parties}
    accounts = _paid_in_passing(ctx, command)
    bystanders = {*parties, *(account.id for account in accounts)}
    behind = [(r, secret) for r, secret in behind if getattr(r, "id", None) not in bystanders]
    about = tuple(dict.fromkeys(secret.id for _, secret in behind if secret))
    is_sequel = not declared and about and (parties or all(secret for _, secret in behind))
    if declared:
        ctx.emit(_declared(ctx, about))
    elif is_sequel:
        ctx.emit(KeptSecret(False, about, movements=_movements(ctx)))
    else:
        _reveal(ctx, about)
    for account in accounts:
        opener = secret_behind(ctx.state, account)
        if opener and not (is_sequel and opener.id == about[0]):
            _open_again(ctx, account)


class _SecretEntry(ByNumber):
    def read(self, resolver: Resolver, value: object) -> str:
        key = parse_key(value)
        if not resolver.state.find(Secret.id_for(key)):
            raise Refusal(
                f"Entry {key} is no secret.",
                tip("To list those that are", "log", type="kept_secret"),
            )
        return Secret.id_for(key)


class Reveal(Command, frozen=True, tag="reveal"):
    """Let the players see a secret, with all that followed from it."""

    examples = ("reveal 17",)
    inputs = (argument("entry", _SecretEntry(Secret), "The secret's entry.", label=ENTRY.label),)

    entry: SecretId

    def decide(self, ctx: Context) -> None:
        secret = ctx.get(self.entry)
        if not secret.kept:
            raise Refusal(f"Entry {secret.when.entry} was revealed at entry {secret.revealed_by}.")
        root = secret.sequel_to or secret.id
        _reveal(ctx, [root], asked_for=root)
