"""Usage: python -m tests.release.compare FOLDER...

Make on this tree each call that `record.py` made on a release, and list what differs.
A folder is named for its release, like `release-85d6b2b`.
"""

import json
import lzma
import sys
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.release.allowances import allowance_for
from tests.release.calls import CAMPAIGN, FrontEnds, clock
from tests.release.spelling import DECLARED
from tracker import Campaign


class Difference(NamedTuple):
    call: dict
    now: dict  # the whole outcome on this tree
    path: str  # to the value that differs, such as /answer/lines/0
    was: object
    got: object
    log: list[str]  # the release's, as far as this call

    @property
    def command(self):
        """The name of what was typed, recorded or asked."""
        call = self.call
        if call["method"] in ("ask", "record"):
            return call["args"][0]
        words = [word for word in call.get("words", [call["method"]]) if word != "--json"]
        return " ".join(words[:2]) if " ".join(words[:2]) in DECLARED else words[0]

    def __str__(self):
        call = self.call
        made = call.get("words") or call.get("request") or (call["args"], call["with"])
        typed = f"{call['method']} {made} with {call['entries']} entries"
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
        self.release = recording.parent.name.removeprefix("release-")
        self.played = json.loads(lzma.decompress(recording.read_bytes()))
        self.counts, self.allowed, self.faults = Counter(), Counter(), []
        self._data_differed = False

    def _judge(self, call, now, found):
        """Text may differ where the data that it shows, asked for just before, rightly did."""
        shows_a_change = call.get("shows_last") and self._data_differed
        self._data_differed = False
        for path, was, got in found:
            difference = Difference(
                call, now, path, was, got, self.played["log"][: call["entries"]]
            )
            if allowance := allowance_for(difference, self.release):
                self.allowed[allowance] += 1
                self._data_differed = True
            elif shows_a_change and path.startswith(("/stdout", "/stderr", "/status")):
                self.allowed["text_that_shows_allowed_data"] += 1
            else:
                self.faults.append(difference)

    def _compare(self, front_ends, call):
        now = front_ends.outcome_of(call)
        way = "terminal" if "words" in call else "http" if "request" in call else "python"
        self.counts[way] += 1
        self._judge(call, now, differing(call["outcome"], now))
        return now

    def _keep_to_the_release(self, front_ends, call, now):
        """Go on from the release's log, so that one difference hides no later one."""
        lines = self.played["log"][: call["entries"]]
        # The last row's hash vouches for the bytes of every row before it.
        was, got = lines[-1], list(front_ends.campaign.export_log())[-2]
        if was == got:
            return
        self._judge(call, now, [("/stored", was, got)])
        end = {"entries": len(lines), "fingerprint": json.loads(was)["hash"], "format": 1}
        export, copy = Path("released.jsonl"), Path("released.db")
        text = "".join(line.rstrip("\n") + "\n" for line in [*lines, json.dumps(end)])
        export.write_text(text, encoding="utf-8")
        Campaign.import_log(export, copy).close()
        front_ends.replace_campaign(copy)

    def make_every_call(self):
        founding = {"method": "create", "args": [], "with": self.played["founding"], "entries": 1}
        Campaign.create(CAMPAIGN, **founding["with"], clock=clock).close()
        with closing(FrontEnds()) as front_ends:
            self._keep_to_the_release(front_ends, founding | {"outcome": {}}, {})
            for call in self.played["calls"]:
                now = self._compare(front_ends, call)
                if call["method"] != "ask":
                    self._keep_to_the_release(front_ends, call, now)

    def open_the_released_file(self):
        """Ask it the closing questions, which end with `verify` and so with the fingerprint."""
        packed = self.recording.with_name(self.recording.name.replace(".json", ".db"))
        CAMPAIGN.write_bytes(lzma.decompress(packed.read_bytes()))
        calls = self.played["calls"]
        others = [i for i, call in enumerate(calls) if call["method"] not in ("ask", "verify")]
        with closing(FrontEnds()) as front_ends:
            for call in calls[others[-1] + 1 :]:
                self._compare(front_ends, call)


def main(folders):
    counts, allowed, faults = Counter(), Counter(), 0
    for recording in sorted(file for each in folders for file in each.glob("*.json.xz")):
        comparison = Comparison(recording)
        for compare in (comparison.make_every_call, comparison.open_the_released_file):
            with TemporaryDirectory() as scratch, chdir(scratch):
                compare()
        for fault in comparison.faults:
            print(recording.name, fault, flush=True)
        counts += comparison.counts
        allowed += comparison.allowed
        faults += len(comparison.faults)
    print(f"Compared {counts.total():,} calls: {dict(counts)}\nAllowed: {dict(allowed)}")
    print(f"Other differences: {faults}")
    return 1 if faults or not counts else 0


if __name__ == "__main__":
    sys.exit(main([Path(folder).resolve() for folder in sys.argv[1:]]))
