"""Which entries, and how much of each purse, are kept from one viewer."""

from collections import Counter
from collections.abc import Container, Iterable
from functools import cached_property

from tracker.game.ids import HolderId
from tracker.game.money.records import LedgerLine
from tracker.game.people.records import Person
from tracker.game.secrets.records import HiddenCoin, Secret
from tracker.history.state import State
from tracker.support.text import name_key

_FEW = 50  # entries, which are quicker to look up than every secret is to list
_MANY = 5_000  # asked about one by one, as by a chronicle, before every secret is listed


class Hidden(Container[str]):
    """The numbers of the entries in force that are kept from a player, and any in `also`.

    Each is looked up when it is asked about, so old secrets cost a query nothing.
    """

    def __init__(self, player: str, state: State, also: Iterable[Container[str]] = ()) -> None:
        self.player = player
        self.state = state
        self.also = tuple(also)
        self._asked = 0
        self._by_entry: dict[str, Secret] | None = None  # all that are kept, if they have been read

    def _kept(self, entry: object) -> Secret | None:
        if self._by_entry is not None:
            return self._by_entry.get(str(entry))
        self._asked += 1
        by_list = self._asked > _MANY or (self._asked > _FEW and self._few_are_kept)
        if by_list and str(entry) not in self._all_kept:
            return None
        secret = self.state.find(Secret.id_for(entry))
        return secret if secret and secret.kept else None

    def _is_among(self, parties: Iterable[HolderId]) -> bool:
        theirs = (p for p in self.state.each(parties) if isinstance(p, Person) and p.player)
        return any(
            name_key(str(p.player)) == self.player and not self._kept(p.when.entry) for p in theirs
        )

    def __contains__(self, entry: object) -> bool:
        secret = self._kept(entry)
        if secret and not self._is_among(self.state[secret.sequel_to or secret.id].parties):
            return True
        return any(entry in other for other in self.also)

    def among(self, entries: set[str]) -> set[str]:
        """Those of these that are hidden. Of many, only the ones that are secrets are looked up."""
        if len(entries) <= _FEW:
            return {entry for entry in entries if entry in self}
        hidden = {entry for entry in entries & self._all_kept if entry in self}
        for other in self.also:
            if isinstance(other, Hidden):
                hidden |= other.among(entries)
            else:
                hidden.update(entry for entry in entries if entry in other)
        return hidden

    @cached_property
    def _few_are_kept(self) -> bool:
        return len(self.state.select(Secret, _FEW, kept=True)) < _FEW

    @cached_property
    def _all_kept(self) -> set[str]:
        if self._by_entry is not None:
            return set(self._by_entry)
        return {entry for _, entry in self.state.skim(Secret, "when.entry", kept=True)}

    def coin_by_totals(self) -> Counter[HolderId]:
        """What these entries did to each purse. The totals know nothing of `also`."""
        unseen: Counter[HolderId] = Counter()
        for coin in self.state.select(HiddenCoin):
            for hoard in coin.hoards:
                if not self._is_among(hoard.parties):
                    unseen[coin.holder] += hoard.amount
        return unseen

    def coin_by_secrets(self, state: State) -> Counter[HolderId]:
        """What they had done by the time of any state in the same story."""
        unseen: Counter[HolderId] = Counter()
        secrets = state.select(Secret, kept=True)
        if state is self.state:
            self._by_entry = {secret.when.entry: secret for secret in secrets}
        for secret in secrets:
            if secret.movements and secret.when.entry in self:
                for movement in secret.movements:
                    unseen[movement.holder] += movement.amount
        return unseen

    def coin_in(self, records: Iterable[object]) -> Counter[HolderId]:
        """What they did in these lines of the ledger."""
        unseen: Counter[HolderId] = Counter()
        for line in records:
            if isinstance(line, LedgerLine) and line.when.entry in self:
                unseen[line.holder] += line.amount
        return unseen
