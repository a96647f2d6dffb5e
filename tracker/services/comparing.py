"""Checking that the log still holds the history that an earlier chronicle was made from."""

import re
from html import unescape
from pathlib import Path
from typing import NamedTuple

import msgspec

from tracker.errors import FileProblem, Refusal
from tracker.queries.seals import SealJson, campaign_of, seals_in
from tracker.store.log import Log
from tracker.store.verify import VerifiedJson
from tracker.support.files import PathLike, read_bytes

MAX_CHRONICLE = 200_000_000
_CAUSES = (
    "A restored backup, an older fork or a recovery with loss can cause this. "
    "An undo or a correction cannot."
)


class _Record(msgspec.Struct):
    """What templates/parts/seals.html writes. Chronicles are kept, so it may only gain fields."""

    campaign: str
    seals: list[SealJson]
    entries: int
    fingerprint: str
    session: int  # the night of its last entry, or 0 before the first


class Chronicle(NamedTuple):
    name: str
    record: _Record


def read_chronicle(path: PathLike) -> Chronicle:
    page, name = read_bytes(path, MAX_CHRONICLE, "a chronicle"), Path(path).name
    if found := re.search(rb'data-seals="(\{[^"]*)"', page):
        try:
            return Chronicle(name, msgspec.json.decode(unescape(found[1].decode()), type=_Record))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise FileProblem(f"The seals in {name} are damaged.", "Use another copy.") from None
    if b'id="fingerprint"' in page:
        raise FileProblem(
            f"{name} is a chronicle from before seals, so it has none to compare.",
            "Its foot gives one entry's fingerprint, which should still be that entry's hash.",
        )
    raise FileProblem(
        f"{name} is not a chronicle, or not the whole of one.",
        "Give the .html file that the players were sent.",
    )


def _first_change(log: Log, earlier: Chronicle) -> tuple[int, str] | None:
    record, today = earlier.record, seals_in(log)
    for old in record.seals:
        if old not in today:
            night = old["night"]
            others = [e["seal"] for e in today if e["night"] == night and e not in record.seals]
            now = f'here it is "{others[-1]}"' if others else "this log lacks that seal"
            return night, f'Night {night} is sealed "{old["seal"]}" in {earlier.name}, but {now}.'
    if log.up_to(min(record.entries, log.last)).fingerprint != record.fingerprint:
        when = f"Night {record.session}" if record.session else "The time before the first night"
        return record.session, (
            f"{when} differs from {earlier.name}: no seal has changed, "
            f"but its entry {record.entries} is not in this log as it was."
        )
    return None


def compared(report: VerifiedJson, log: Log, earlier: Chronicle) -> VerifiedJson:
    if campaign_of(log) != earlier.record.campaign:
        raise Refusal(
            f"{earlier.name} is another campaign's chronicle: even its first entry differs.",
            "Check that the chronicle and the campaign file are the ones that you meant.",
            about="against",
        )
    report["seals_compared"] = len(earlier.record.seals)
    if change := _first_change(log, earlier):
        report["ok"], report["first_changed_session"] = False, change[0]
        report["problems"].append(f"{change[1]} {_CAUSES}")
    return report
