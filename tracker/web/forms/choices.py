"""What a field offers from the campaign: its names, and its numbered things in words."""

from functools import cached_property
from typing import Any

from tracker.campaign import Campaign
from tracker.engine.inputs import Input
from tracker.engine.kinds import ByNumber, Pairs
from tracker.web.templating import coins

# An old campaign's page must stay small. Its first names are often the players' own.
_FIRST, _MOST = 50, 200
_TYPED_FREELY = ("player",)  # text inputs for which the names in use are still worth offering

Option = tuple[str, str]  # what is entered, and what it means if that is not plain


def _some(names: list[str]) -> list[str]:
    return names[:_FIRST] + names[_FIRST:][_FIRST - _MOST :]


class Choices:
    """Each list is asked for once, and only if a field wants it."""

    def __init__(self, campaign: Campaign | None) -> None:
        self._campaign = campaign

    def _ask(self, query: str, **args: object) -> Any:
        return self._campaign.ask(query, **args) if self._campaign else []

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        return dict(self._ask("names"))

    def _numbered(self, kind: str) -> list[Option]:
        if kind == "deed":
            deeds = self._ask("deed list", pending=True, recent=_MOST)
            return [(str(d["id"]), f"{d['character']} {d['description']}") for d in deeds]
        if kind == "debt" and self._campaign:
            currency = self._campaign.currency
            return [
                (str(d["id"]), f"{d['debtor']} owes {d['creditor']} {coins(d['left'], currency)}")
                for d in self._ask("debt list")
            ]
        if kind == "award" and self._campaign:
            return [
                (str(a["id"]), f"{a['character']}: {a['deed_description'] or a['reason']}")
                for a in self._ask("audit", recent=_MOST)["awards"]
                if not a["revoked"]
            ]
        return []

    def offered_for(self, wanted: Input) -> list[Option]:
        kind = wanted.kind
        if isinstance(kind, ByNumber):
            return self._numbered(kind.kind.called())[-_MOST:]
        lists = kind.names or [name for name in _TYPED_FREELY if name == wanted.name]
        names = [name for each in lists for name in _some(self._names.get(each, []))]
        if isinstance(kind, Pairs) and "[=" not in kind.label:
            names = [f"{name}=" for name in names]
        return [(value, "") for value in dict.fromkeys([*kind.choices, *names])]
