"""Which entries are secret."""

from msgspec import Struct

from tracker.engine.indexes import Index
from tracker.engine.inputs import switch
from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, Record, When, replace
from tracker.game.ids import HolderId, SecretId
from tracker.history.state import Id, State

SECRET = switch("secret", "Keep it from the players until it is revealed.", rare=True)


class Movement(Struct, frozen=True, gc=False):
    holder: HolderId
    amount: int


class Secret(Record, frozen=True):
    """One hidden entry: declared with --secret, or else a sequel, which concerns only secrets."""

    prefix, table, listed_by = "secret", "secrets", "log"
    position = 100
    not_compared = ("subject", "sequel_to", "parties", "exposes", "sequels", "movements")
    money = ("movements",)

    id: SecretId
    when: When
    subject: str | None = None  # the id of the ship, character or debt that it made
    sequel_to: SecretId | None = None
    parties: tuple[HolderId, ...] = ()  # whose players know of it
    exposes: tuple[SecretId, ...] = ()  # other secrets that revealing it would give away
    sequels: tuple[SecretId, ...] = ()
    movements: tuple[Movement, ...] = ()  # of money, which a viewer's purses must not show
    revealed_by: str | None = None

    @property
    def kept(self) -> bool:
        return self.revealed_by is None

    def facts(self, narrator: Narrator) -> Facts:
        if self.sequel_to:
            return {}
        told: Facts = {"name": f"The secret of entry {self.when.entry}"}
        return self.with_other_fields(told)


class Hoard(Struct, frozen=True, gc=False):
    parties: tuple[HolderId, ...]  # whose players know of it
    amount: int


class HiddenCoin(Record, frozen=True):
    """What the secrets still kept have done to one purse, so that none of them need be read."""

    prefix = table = "hidden_coin"
    compared = False
    all_money = True

    id: Id["HiddenCoin"]
    holder: HolderId
    hoards: tuple[Hoard, ...]


def count_hidden_coin(state: State, secret: Secret, sign: int) -> None:
    """Add a secret's movements to the totals, or with a sign of -1 take them out."""
    parties = state[secret.sequel_to or secret.id].parties
    for movement in secret.movements:
        id = HiddenCoin.id_for(movement.holder)
        coin = state.find(id)
        sums = {hoard.parties: hoard.amount for hoard in coin.hoards} if coin else {}
        sums[parties] = sums.get(parties, 0) + sign * movement.amount
        hoards = tuple(Hoard(known_to, amount) for known_to, amount in sums.items() if amount)
        state[id] = HiddenCoin(id, movement.holder, hoards)


def let_in(state: State, secret: Secret, party: HolderId) -> None:
    """Add a party to a secret. The coin that it has moved is then known to their player too."""
    entries = (secret, *state.each(secret.sequels))
    for entry in entries:
        count_hidden_coin(state, entry, -1)
    state[secret.id] = replace(secret, parties=(*secret.parties, party))
    for entry in entries:
        count_hidden_coin(state, entry, 1)


# Secrets with a subject, which a later entry could name. While there is none, nothing is checked.
NAMEABLE = Index[Secret]("nameable-secrets")


def secret_behind(state: State, record: object) -> Secret | None:
    """The declared secret, still kept, that hides the entry which made a record."""
    when: When | None = getattr(record, "when", None)
    secret = state.find(Secret.id_for(when.entry)) if when else None
    if not secret or not secret.kept:
        return None
    return state[secret.sequel_to] if secret.sequel_to else secret
