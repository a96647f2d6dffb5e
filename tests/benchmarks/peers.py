"""The same work done by other libraries."""

import json
import sqlite3
from contextlib import closing
from fractions import Fraction

import icepool
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Log(Aggregate):
    def __init__(self):
        self.count = 0

    @event("Happened")
    def happen(self, payload):
        self.count += 1


def eventsourcing_replay(campaign_file, store_file):
    """A function that replays one aggregate with the campaign's payloads, and counts them."""
    app = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(store_file)}
    )
    log = Log()
    with closing(sqlite3.connect(campaign_file)) as db:
        for (events,) in db.execute("SELECT events FROM entries"):
            for payload in json.loads(events):
                log.happen(payload)
    app.save(log)
    return lambda: app.repository.get(log.id).count


def icepool_odds(attacker, defender):
    """The chances of a win, a tie and a loss, from the first pair that differs."""
    ours, theirs = icepool.d6.pool(attacker), icepool.d6.pool(defender)
    outcome = ours.leximax("cmp", theirs, extra="drop")
    return tuple(Fraction(outcome.probability(sign)) for sign in (1, 0, -1))
