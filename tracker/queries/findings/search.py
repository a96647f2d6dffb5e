"""Every kind of finding together: in the whole story, or about the entries on one page."""

from collections.abc import Collection
from weakref import WeakKeyDictionary

from tracker.history.places import public
from tracker.queries.findings import awards, dice, divisions
from tracker.queries.findings.finding import FindingJson, money_moved
from tracker.queries.findings.rerolls import REACH
from tracker.queries.findings.stretch import Stretch
from tracker.queries.view import View

_FINDERS = (
    dice.rerolled,
    dice.seeded,
    divisions.departures,
    divisions.brief_changes,
    awards.about_awards,
    awards.pending,
    awards.corrected,
)
# A chronicle asks about every award and division, after its audit has searched the whole story.
_OF_THE_WHOLE: WeakKeyDictionary[View, list[FindingJson]] = WeakKeyDictionary()


def findings(view: View, first: int = 1, last: int | None = None) -> list[FindingJson]:
    """The most money first. Overdrawn purses belong to no entry, and are always among them."""
    stretch = Stretch(view, max(first, 1), min(last or view.log.last, view.log.last))
    found = [each for finder in _FINDERS for each in finder(stretch)]
    found = sorted((*found, *awards.overdrawn(view)), key=money_moved, reverse=True)
    if stretch.whole:
        _OF_THE_WHOLE[view] = found
    return found


def findings_about(view: View, keys: Collection[str]) -> list[FindingJson]:
    """Those that name any of these entries."""
    found = _OF_THE_WHOLE.get(view)
    if found is None:
        places = [view.place(key) for key in keys]
        anchors = [place[0] for place in places]
        if len(places) == 1 and view.log.step(places[0]).removed:  # other dice may have followed
            anchors += [anchors[0] - REACH, anchors[0] + REACH]
        found = findings(view, min(anchors), max(anchors)) if anchors else []
    wanted = set(map(public, keys))
    return [each for each in found if not wanted.isdisjoint(each["entries"])]
