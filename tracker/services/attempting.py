"""Deciding a correction only as far as its effects reach: see `store.shortcut`."""

from typing import NamedTuple

from tracker.engine.runner import Runner
from tracker.history.edits import Plan
from tracker.history.entries import CORRECTION, Revision
from tracker.history.places import Point
from tracker.history.rebase import Rebase, Unfit
from tracker.history.state import Overlay
from tracker.store.log import Log
from tracker.store.projections import Projections
from tracker.store.shortcut import Patch, horizons, patch_for
from tracker.store.timeline import counterparts, replayed, state_at

# So early, a replay is as quick as a checkpoint, and selecting from it reads no table.
EARLY = 1_000


class Settled(NamedTuple):
    rebase: Rebase  # whose state is today's, under the records that change
    patch: Patch


def _may_move_ids(log: Log, revision: Revision) -> bool:
    """If so, later commands may need other ids, whatever the states."""
    old = "" if revision.effect == "inserted" else log.step(revision.place).events
    return any(counterparts(log).unsettled_by(old + revision.events_text))


def by_the_short_cut(projections: Projections, game: Runner, plan: Plan) -> Settled | None:
    """None if the correction may change something lasting, or is too recent to gain by this."""
    log, anchors = projections.log, [place[0] for place in plan.intents]
    first, last = min(anchors, default=log.last), max(anchors, default=log.last)
    for horizon in horizons(log, first, last):
        before = (replayed if first <= EARLY else state_at)(log, Point((first - 1,)))
        rebase = Rebase(game, counterparts(log), Overlay(before), Overlay(before), plan.versions)
        try:
            rebase.run(log.story(first, horizon), plan.intents)
        except Unfit:
            return None  # the long way words the refusal
        if rebase.conflicts or any(_may_move_ids(log, each) for each in rebase.revisions):
            return None
        if patch := patch_for(log, CORRECTION, rebase.revisions, first, horizon):
            rebase.state = Overlay(projections.state)
            rebase.state.update(patch.records)
            return Settled(rebase, patch)
        if rebase.only_money_differs:  # which time does not heal, as it does a wound
            break
    return None
