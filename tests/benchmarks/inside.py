"""Measurements made inside one Python process, turn and turn about with the peer's."""

import time
from statistics import median

from tests.benchmarks import peers
from tracker import Campaign
from tracker.domain.referee import fold
from tracker.history.state import State
from tracker.rules import odds
from tracker.store.projections import bulk_work


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turn(rounds, **works):
    times = [{name: timed(work) for name, work in works.items()} for _ in range(rounds)]
    return {name: median(each[name] for each in times) for name in works}


def throughput(path, rounds):
    """Seconds for a replay, a rebuild and the peer's replay, with the count of events."""
    with Campaign.open(path) as campaign:

        def ours():
            with campaign._file.reading() as books, bulk_work():
                fold(State(), books.log.story())

        report = campaign.verify()
        assert report["ok"], report
        store = path.with_suffix(".eventsourcing")
        store.unlink(missing_ok=True)
        theirs = peers.eventsourcing_replay(path, store)
        seconds = in_turn(rounds, replay=ours, rebuild=campaign.rebuild, eventsourcing=theirs)
        return seconds | {"events": report["events"], "entries": report["entries"]}


def amendment(path, rounds):
    """The first night's note becomes a change of articles, so every later prize is recomputed."""
    with Campaign.open(path) as campaign:
        note = campaign.ask("log", session=1, type="note")[0]["entry"]
        shares, prizes = iter(range(3, 1_000)), len(campaign.ask("prize list"))

        def amend():
            rule = {"values": {"articles.shares.captain": next(shares)}}
            result = campaign.correct(
                [("amend", note, "rules set", rule)], "a slip", recompute=True
            )
            assert len(result["recomputed"]) >= prizes - 1

        return in_turn(rounds, amend=amend, rebuild=campaign.rebuild)


def round_odds():
    """Both start with cold caches, and must agree."""
    pools = [(ours, theirs) for ours in range(1, 11) for theirs in range(1, 11)]
    found = {}
    seconds = in_turn(
        1,
        ours=lambda: found.update(ours=[odds.round_counts(*pool, "tie") for pool in pools]),
        icepool=lambda: found.update(icepool=[peers.icepool_odds(*pool) for pool in pools]),
    )
    for pool, counts, chances in zip(pools, found["ours"], found["icepool"], strict=True):
        assert counts == tuple(chance * 6 ** sum(pool) for chance in chances)
    return seconds
