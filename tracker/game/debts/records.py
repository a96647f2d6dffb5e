"""What one holder owes another."""

from collections.abc import Iterable

from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, Record, When
from tracker.game.ids import DebtId, HolderId
from tracker.history.places import Place, story_order
from tracker.history.state import State


class Debt(Record, frozen=True):
    prefix, table = "debt", "debts"
    position = 90
    styles = {"left": "sum"}
    not_compared = ("amount", "reason", "forgiven", "entries", "place")
    only_history = ("reason",)
    all_money = True

    id: DebtId
    when: When
    debtor: HolderId
    creditor: HolderId
    amount: int
    left: int
    reason: str
    place: Place  # in the story, which is what makes one debt older than another
    forgiven: bool = False
    entries: tuple[str, ...] = ()  # that paid, forgave or passed it on

    @property
    def open(self) -> bool:
        return self.left > 0

    def facts(self, narrator: Narrator) -> Facts:
        debtor, creditor = narrator.name(self.debtor), narrator.name(self.creditor)
        name = f"{debtor}'s debt to {creditor}"
        return self.with_other_fields({"name": name, "debtor": debtor, "creditor": creditor})


def oldest_first(state: State, ids: Iterable[DebtId]) -> list[Debt]:
    return sorted(state.each(ids), key=lambda debt: story_order(debt.place))
