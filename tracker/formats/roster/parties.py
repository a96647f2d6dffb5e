"""Finding whom a cell names, among those in the roster and those already in the campaign."""

from collections.abc import Iterable, Sequence

from tracker.engine import names
from tracker.engine.records import kind_of
from tracker.engine.resolver import Resolver
from tracker.formats.roster.lines import Line
from tracker.game.roster.entering import SORTS
from tracker.game.roster.rows import Newcomer, Party, Sort
from tracker.history.state import Id
from tracker.text import close_to, name_key, words

ANYONE: tuple[Sort, ...] = ("character", "ship", "account")


class Parties:
    def __init__(self, resolver: Resolver, lines: Iterable[Line]) -> None:
        self.resolver = resolver
        # Each newcomer's name, its letters alone, and their first line; by name key.
        self._new: dict[Sort, dict[str, tuple[str, str, Line | None]]] = {s: {} for s in ANYONE}
        self._found: dict[tuple[str, Sequence[Sort]], Party | None] = {}
        for line in lines:
            for sort in ANYONE:
                if line.kind == sort and (name := line.peek(line.naming)):
                    self.add(Newcomer(sort, " ".join(name.split())), line)

    def add(self, who: Newcomer, line: Line | None = None) -> None:
        entry = who.name, "".join(words(who.name)), line
        self._new[who.sort].setdefault(name_key(who.name), entry)

    def first_line(self, sort: Sort, name: str) -> Line | None:
        entry = self._new[sort].get(name_key(name))
        return entry[2] if entry else None

    def has_any(self, sort: Sort) -> bool:
        return bool(self._new[sort])

    def name_of(self, party: Party) -> str:
        return party.name if isinstance(party, Newcomer) else self.resolver.state[party].name

    def find(self, typed: str, sorts: Sequence[Sort] = ANYONE) -> Party | None:
        """None if nobody fits, and a `Refusal` if several do."""
        prefix, colon, rest = typed.partition(":")
        if colon and (named := tuple(sort for sort in sorts if sort == prefix.lower())):
            typed, sorts = rest.strip(), named
        if found := self._found.get((typed, sorts)) or self._only(typed, self._exact(typed, sorts)):
            return found
        found = self._found[typed, sorts] = self._only(typed, self._near(typed, sorts))
        return found

    def misspelt(self, typed: str, sorts: Sequence[Sort], cutoff: float) -> list[str]:
        new = [entry[0] for sort in sorts for entry in self._new[sort].values()][:500]
        kinds = [SORTS[sort] for sort in sorts]
        return close_to(typed, new, cutoff) or names.misspelt(
            self.resolver.state, typed, kinds, cutoff
        )

    def _exact(self, typed: str, sorts: Sequence[Sort]) -> list[tuple[str, str, Party]]:
        key = name_key(typed)
        new = [Newcomer(sort, self._new[sort][key][0]) for sort in sorts if key in self._new[sort]]
        old = names.exact(self.resolver.state, typed, [SORTS[sort] for sort in sorts])
        # A newcomer with a name that is taken is refused in their own row.
        taken = {who.sort for who in new}
        return _listed(new, [name for name in old if kind_of(name.bearer).called() not in taken])

    def _near(self, typed: str, sorts: Sequence[Sort]) -> list[tuple[str, str, Party]]:
        fragment = max(words(typed), key=len, default="")
        new = [
            Newcomer(sort, name)
            for sort in sorts
            for name, letters, _ in self._new[sort].values()
            if fragment in letters
        ]
        best = [new[index] for index in names.best_matches(typed, [who.name for who in new])]
        return _listed(best, self.resolver.matches(typed, [SORTS[sort] for sort in sorts]))

    @staticmethod
    def _only(typed: str, found: list[tuple[str, str, Party]]) -> Party | None:
        if len({sort for sort, _, _ in found}) > 1:
            spelt = [f"{sort}:{name}" for sort, name, _ in found]
            raise names.ambiguous(typed, spelt, "Write it as one of those.")
        if len(found) > 1:
            raise names.ambiguous(typed, [name for _, name, _ in found], "Write more of the name.")
        return found[0][2] if found else None


def _listed(new: list[Newcomer], old: list[names.Name]) -> list[tuple[str, str, Party]]:
    """The sort, the name and the party of each."""
    found: list[tuple[str, str, Party]] = [(who.sort, who.name, who) for who in new]
    return found + [(kind_of(name.bearer).called(), name.name, Id(name.bearer)) for name in old]
