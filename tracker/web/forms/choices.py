"""What a field offers from the campaign: its names, and its numbered things in words."""

from functools import cached_property
from typing import Any

from tracker.campaign import Campaign
from tracker.engine.inputs import Input
from tracker.engine.kinds import ByNumber, Pairs
from tracker.game.debts.queries import DebtJson
from tracker.game.secrets.queries import KeptJson
from tracker.web.templating import coins

# An old campaign's page must stay small. Its first names are often the players' own.
_FIRST, _MOST = 50, 200
_TYPED_FREELY = ("player",)  # text inputs for which the names in use are still worth offering

Option = tuple[str, str]  # what is entered, and what it means if that is not plain


def _some(names: list[str]) -> list[str]:
    return names[:_FIRST] + names[_FIRST:][_FIRST - _MOST :]


def _debt(owed: DebtJson, currency: str) -> Option:
    words = f"{owed['debtor']} owes {owed['creditor']} {coins(owed['left'], currency)}"
    return str(owed["id"]), words + " (secret)" * owed["secret"]


class Choices:
    """Each list is asked for once, and only if a field wants it."""

    def __init__(self, campaign: Campaign | None) -> None:
        self._campaign = campaign

    def _ask(self, query: str, **args: object) -> Any:
        return self._campaign.ask(query, **args) if self._campaign else []

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        return dict(self._ask("names"))

    @cached_property
    def secrets(self) -> KeptJson:
        return self._campaign.ask("secrets") if self._campaign else {"entries": [], "names": []}

    def _marked(self, name: str) -> str:
        return f"{name} (secret)" if name in self.secrets["names"] else name

    def _award(self, award: dict[str, Any]) -> Option:
        reason = award["deed_description"] or award["reason"]
        return str(award["id"]), f"{self._marked(award['character'])}: {reason}"

    def _numbered(self, kind: str) -> list[Option]:
        if kind == "deed":
            deeds = self._ask("deed list", pending=True, recent=_MOST)
            return [
                (str(d["id"]), f"{self._marked(d['character'])} {d['description']}") for d in deeds
            ]
        if kind == "debt" and self._campaign:
            return [_debt(owed, self._campaign.currency) for owed in self._ask("debt list")]
        if kind == "award" and self._campaign:
            awards = self._ask("audit", recent=_MOST)["awards"]
            return [self._award(each) for each in awards if not each["revoked"]]
        return []

    def offered_for(self, wanted: Input) -> list[Option]:
        kind = wanted.kind
        if isinstance(kind, ByNumber):
            return self._numbered(kind.kind.called())[-_MOST:]
        lists = kind.names or [name for name in _TYPED_FREELY if name == wanted.name]
        names = [name for each in lists for name in _some(self._names.get(each, []))]
        ending = "=" if isinstance(kind, Pairs) and "[=" not in kind.label else ""
        # Some browsers show a meaning in place of its value, so it repeats the name.
        named = {n + ending: self._marked(n) if n in self.secrets["names"] else "" for n in names}
        return list((dict.fromkeys(kind.choices, "") | named).items())
