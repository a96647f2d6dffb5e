"""Every kind of finding together: in the whole story, or about the entries on one page."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from tracker.queries.findings import awards, changes, corrections, dice, divisions, own_changes
from tracker.queries.findings.finding import FindingJson, Found
from tracker.queries.findings.pieces import carried_on
from tracker.queries.findings.rerolls import REACH, WITH_TAKEN_BACK
from tracker.queries.findings.stretch import Stretch
from tracker.queries.view import View

_IN_THE_LOG = (
    dice.thrown_again,
    dice.abandoned,
    dice.seeded,
    divisions.departures,
    changes.brief_changes,
    corrections.corrected,
    own_changes.own_changes,
)
_SEARCHES = (
    WITH_TAKEN_BACK,
    dice.WITH_ABANDONED,
    dice.WITH_SEED,
    divisions.DEPARTURES,
    changes.EDITS,
    own_changes.BY_PLAYERS,
)


def _in_the_log(stretch: Stretch, earlier: list[Found] | None = None) -> list[Found]:
    """One that reaches into both this stretch and an earlier one is found in each."""
    if stretch.whole:  # or else each finder looks as far to either side as it needs
        stretch.search(*_SEARCHES)
    known = {(each.kind, *each.keys) for each in earlier or ()}
    found = (each for finder in _IN_THE_LOG for each in finder(stretch))
    return [*(earlier or ()), *(each for each in found if (each.kind, *each.keys) not in known)]


class Findings:
    """The most money first, and then the earliest."""

    def __init__(self, stretch: Stretch, in_the_log: Iterable[Found]) -> None:
        view = stretch.view
        found = [each.with_winnings(view) for each in in_the_log]
        found += [*awards.about_awards(stretch), *awards.pending(stretch), *awards.overdrawn(view)]
        self.ranked = sorted(found, key=lambda each: (-each.money_moved, _anchor(each), each.kind))

    @cached_property
    def _ranks_by_entry(self) -> dict[str, list[int]]:
        ranks = defaultdict(list)
        for rank, each in enumerate(self.ranked):
            for key in each.keys:
                ranks[key].append(rank)
        return ranks

    def about(self, keys: Iterable[str]) -> list[Found]:
        ranks = {rank for key in keys for rank in self._ranks_by_entry.get(key, ())}
        return [self.ranked[rank] for rank in sorted(ranks)]

    def concerning(self, person: str | None) -> list[Found]:
        return [each for each in self.ranked if not person or person in each.characters]


def _anchor(found: Found) -> int:
    return int(found.keys[0].partition(".")[0]) if found.keys else 0


def findings(view: View) -> Findings:
    """Of the whole story. The view keeps them, since a chronicle asks about every award."""
    if Findings not in view.worked_out:
        whole = Stretch(view, 1, view.log.last)
        view.worked_out[Findings] = Findings(whole, carried_on(view, _in_the_log, changes.AHEAD))
    found: Findings = view.worked_out[Findings]
    return found


def findings_about(view: View, keys: Collection[str]) -> list[FindingJson]:
    """Those that name any of these entries."""
    if not keys:
        return []
    found = view.worked_out.get(Findings)
    if found is None:
        places = [view.place(key) for key in keys]
        stretch = Stretch(view, min(places)[0], max(places)[0])
        if len(places) == 1 and view.log.step(places[0]).removed:  # other dice may have followed
            stretch = stretch.widened(REACH, REACH)
        found = Findings(stretch, _in_the_log(stretch))
    return [each.as_json(view) for each in found.about(keys)]
