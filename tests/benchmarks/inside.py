"""Measurements made inside one Python process, turn and turn about with the peer's."""

import time
from statistics import median

from tests.benchmarks import peers
from tracker import Campaign
from tracker.rules import odds
from tracker.store.projections import bulk_work, replay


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
            with campaign._file.reading() as (log, _), bulk_work():
                replay(log)

        report = campaign.verify()
        assert report["ok"], report
        store = path.with_suffix(".eventsourcing")
        store.unlink(missing_ok=True)
        theirs = peers.eventsourcing_replay(path, store)
        seconds = in_turn(rounds, replay=ours, rebuild=campaign.rebuild, eventsourcing=theirs)
        return seconds | {"events": report["events"], "entries": report["entries"]}


def amendment(path, rounds):
    """The first night's prize is made larger, which changes purses for the rest of the story."""
    with Campaign.open(path) as campaign:
        first = campaign.ask("prize list")[0]
        amounts = iter(range(10_000, 20_000))

        def amend():
            args = {"ship": first["ship"], "amount": next(amounts)}
            campaign.correct(
                [("amend", first["id"], "prize divide", args)], "a slip", recompute=True
            )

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
