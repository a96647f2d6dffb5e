"""The quick way into the past, held against a replay from entry 1 that uses no projection."""

from contextlib import closing

from tracker.engine.names import Name
from tracker.engine.records import RECORDS
from tracker.history.places import Point
from tracker.queries.changes import changes
from tracker.queries.view import View
from tracker.store.file import CampaignFile
from tracker.store.log import Log
from tracker.store.tables import table_for
from tracker.store.timeline import replayed, state_at


def _same_selections(db, quick, slow, dice):
    for kind in RECORDS.values():
        records = slow.select(kind)
        if kind is Name:  # one that was given up has lost its place in the order
            assert set(quick.select(kind)) == set(records)
            assert set(quick.search(kind, "bare", "a")) == set(slow.search(kind, "bare", "a"))
        elif "id" in kind.__struct_fields__:
            assert quick.select(kind) == records
            if records:
                like, last = dice.choice(records), dice.randrange(3)
                columns = [c for c in table_for(db, kind).columns if _is_plain(like, c)]
                fields = {column: getattr(like, column) for column in dice.sample(columns, 1)}
                assert quick.select(kind, last, **fields) == slow.select(kind, last, **fields)


def _is_plain(record, column):
    return column == "id" or type(getattr(record, column, None)) is bool


def _views(log, dice):
    """At a random point, of today's log or of the log as it once was: the quick and the slow."""
    last = dice.choice([log.last, dice.randint(1, log.last)])
    cut, plain = log.up_to(last), Log(log.db, log.progress, last)
    assert cut.indexed and not plain.indexed
    steps = list(plain.story())
    step = dice.choice(steps)
    assert cut.step(step.place) == step
    point = Point(step.place, inclusive=step is steps[0] or dice.random() < 0.8)
    point = dice.choice([point, point, None])
    quick, slow = state_at(cut, point), replayed(plain, point)
    return View(cut, quick, until=point), View(plain, slow, until=point)


def check_the_past(path, dice, points):
    file = CampaignFile.open(path, lambda *_: None)
    with closing(file.handle), file.reading() as today:
        every_id = list(replayed(today.log, None))
        earlier = None
        for _ in range(points):
            quick, slow = _views(today.log, dice)
            for id in (*every_id, *slow.state):
                assert quick.state.lookup(id) == slow.state.lookup(id), id
            _same_selections(today.db, quick.state, slow.state, dice)
            if earlier:
                assert changes(earlier[0], quick, quick.unlike(earlier[0])) == changes(
                    earlier[1], slow
                )
            earlier = quick, slow
