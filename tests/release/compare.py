"""Usage: python -m tests.release.compare FOLDER

Make on this tree each call that `record.py` made on a release, and list what differs.
"""

import json
import lzma
import sys
from collections import Counter
from contextlib import chdir
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.release.allowances import allowance_for
from tests.release.calls import clock, outcome_of
from tracker import Campaign


class Difference(NamedTuple):
    call: dict
    now: dict  # the whole outcome on this tree
    path: str  # to the value that differs, such as /answer/lines/0
    was: object
    got: object

    def __str__(self):
        call = self.call
        typed = f"{call['method']} {call['args']} {call['with']} with {call['entries']} entries"
        return f"{typed}\n  {self.path}\n  was {self.was!r:.500}\n  got {self.got!r:.500}"


def differing(was, got, path=""):
    """Each (path, was, got). A key that only `got` has is an addition, and no difference."""
    if isinstance(was, dict) and isinstance(got, dict) and was.keys() <= got.keys():
        for key in was:
            yield from differing(was[key], got[key], f"{path}/{key}")
    elif isinstance(was, list) and isinstance(got, list) and len(was) == len(got):
        for index, pair in enumerate(zip(was, got, strict=True)):
            yield from differing(*pair, f"{path}/{index}")
    elif was != got or type(was) is not type(got):
        yield path, was, got


class Comparison:
    """Of one recorded campaign. It works in the current folder."""

    def __init__(self, recording):
        self.recording = recording
        self.played = json.loads(lzma.decompress(recording.read_bytes()))
        self.counts, self.allowed, self.faults = Counter(), Counter(), []
        self._paths = (Path(f"{recording.name}-{number}.db") for number in count())

    def _judge(self, call, now, found):
        for path, was, got in found:
            difference = Difference(call, now, path, was, got)
            if allowance := allowance_for(difference):
                self.allowed[allowance] += 1
            else:
                self.faults.append(difference)

    def _compare(self, campaign, call):
        now = outcome_of(campaign, call)
        sort = "queries" if call["method"] in ("ask", "verify") else "writes"
        self.counts[sort if "answer" in call["outcome"] else f"refused {sort}"] += 1
        self._judge(call, now, differing(call["outcome"], now))
        return now

    def _as_the_release_had_it(self, entries):
        lines = self.played["log"][:entries]
        end = {"entries": entries, "fingerprint": json.loads(lines[-1])["hash"], "format": 1}
        export, path = Path("log.jsonl"), next(self._paths)
        text = "".join(line.rstrip("\n") + "\n" for line in [*lines, json.dumps(end)])
        export.write_text(text, encoding="utf-8")
        Campaign.import_log(export, path).close()
        return Campaign.open(path, clock=clock)

    def make_every_call(self):
        campaign = Campaign.create(next(self._paths), **self.played["founding"], clock=clock)
        for call in self.played["calls"]:
            now = self._compare(campaign, call)
            if call["method"] == "ask":
                continue
            # The last row's hash vouches for the bytes of every row before it.
            was, got = self.played["log"][call["entries"] - 1], list(campaign.export_log())[-2]
            if was != got:
                self._judge(call, now, [("/stored", was, got)])
                # Go on from the release's log, so that one difference hides no later one.
                campaign.close()
                campaign = self._as_the_release_had_it(call["entries"])
        campaign.close()

    def open_the_released_file(self):
        """Ask it the closing questions, which end with `verify` and so with the fingerprint."""
        packed = self.recording.with_name(self.recording.name.replace(".json", ".db"))
        path, calls = next(self._paths), self.played["calls"]
        path.write_bytes(lzma.decompress(packed.read_bytes()))
        writes = [i for i, call in enumerate(calls) if call["method"] not in ("ask", "verify")]
        with Campaign.open(path) as campaign:
            for call in calls[writes[-1] + 1 :]:
                self._compare(campaign, call)


def main(folder):
    counts, allowed, faults = Counter(), Counter(), 0
    for recording in sorted(folder.resolve().glob("*.json.xz")):
        with TemporaryDirectory() as scratch, chdir(scratch):
            comparison = Comparison(recording)
            comparison.make_every_call()
            comparison.open_the_released_file()
        for fault in comparison.faults:
            print(recording.name, fault, flush=True)
        counts += comparison.counts
        allowed += comparison.allowed
        faults += len(comparison.faults)
    print(f"Compared {counts.total():,} calls: {dict(counts)}\nAllowed: {dict(allowed)}")
    print(f"Other differences: {faults}")
    return 1 if faults or not counts else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
