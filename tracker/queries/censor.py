"""What the log's history must not tell one viewer, judged by what is secret from them today.

The story in force needs none of this, since each hidden entry in it is marked. But what was undone,
voided or replaced may have been public at the time, and a correction has a reason and side effects.

    an entry that left the story   is hidden if it ever was secret, or names a secret
    a correction of a secret       loses its reason, and what it recomputed was always so
    a version that names a secret  gives way, with those before it, to the next that does not
"""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from tracker.engine.events import strings_in
from tracker.engine.records import RECORDS
from tracker.errors import Refusal
from tracker.game.catalogue import read_command, read_events
from tracker.game.secrets.events import KeptSecret
from tracker.history.edits import find, versions_of
from tracker.history.entries import (
    CORRECTION,
    GAME,
    Control,
    CorrectionRevised,
    Entry,
    Revision,
    controls_of,
    to_json,
)
from tracker.history.places import Place, key_of, story_order
from tracker.history.story import Step
from tracker.store.log import Log

WITHHELD = "the game master's own"  # stands for a reason that might tell
_NUMBERED_ID = re.compile(r"(\w+):(\d{1,15})(\.\d{1,6})?([./].*)?", re.ASCII)
_QUOTED_ID = re.compile(r'"(\w+:\d[^"]*)"', re.ASCII)


class _Secrecy(Enum):
    """Of an edit, or of a whole correction."""

    OPEN = auto()
    PARTLY = auto()  # it is shown, but its reason may speak of a secret
    WHOLLY = auto()


class _Version(NamedTuple):
    since: int  # the entry that wrote it
    step: Step


def is_marked_secret(version: Step) -> bool:
    if "kept_secret" not in version.events:  # far quicker than decoding them
        return False
    return any(isinstance(event, KeptSecret) for event in read_events(version.events))


def ids_named(version: Step) -> Iterator[str]:
    """The ids in its events that begin with an entry's number. What is incidental names nothing."""
    events = tuple(event for event in read_events(version.events) if not event.incidental_to)
    return ids_in(events)


def ids_in(value: object) -> Iterator[str]:
    matches = map(_NUMBERED_ID.fullmatch, dict.fromkeys(strings_in(value)))
    return (match[0] for match in matches if match and match[1] in RECORDS)


def _step_of(revision: Revision) -> Step:
    return Step(revision.place, revision.command_text, revision.events_text)


class Censor:
    """`log` is today's. `hidden` holds its entries in force that are kept from the viewer."""

    def __init__(self, log: Log, hidden: Container[str]) -> None:
        self.log = log
        self.hidden = hidden
        self._makers: dict[str, Place | None] = {}
        self._secret: dict[Place, bool] = {}
        self._ever_secret: dict[Place, bool] = {}
        self._first_shown: dict[Place, _Version | None] = {}
        self._secrecy: dict[int, _Secrecy] = {}
        self._corrections: dict[int, Entry] = {}

    def hides(self, place: Place) -> bool:
        """An entry that a secret correction dropped is as if it had never been recorded."""
        if self._is_secret(place):
            return True
        amendments = self.log.amendments_at(place)
        by = amendments.removed_by(place)
        return by in amendments.corrections and self._secrecy_of(by) is _Secrecy.WHOLLY

    def ever_secret(self, place: Place) -> bool:
        if place not in self._ever_secret:
            versions = versions_of(place, self.log.amendments_at(place), self.log.get)
            self._ever_secret[place] = any(map(is_marked_secret, versions))
        return self._ever_secret[place]

    def maker_of(self, id: str) -> Place | None:
        """The entry that made a record, whose number begins its id."""
        if id not in self._makers:
            match, place = _NUMBERED_ID.fullmatch(id), None
            for key in (match[2] + (match[3] or ""), match[2]) if match else ():
                with suppress(Refusal):
                    place = place or find(key, self.log.get)[1]
            self._makers[id] = place
        return self._makers[id]

    def _is_secret(self, place: Place) -> bool:
        if place not in self._secret:
            if self.log.amendments_at(place).removed_by(place):
                secret = self.ever_secret(place) or self._names_secret(self.log.step(place))
            else:
                secret = key_of(place) in self.hidden
            self._secret[place] = secret
        return self._secret[place]

    def _any_secret(self, ids: Iterable[str], place: Place) -> bool:
        own = f":{key_of(place)}"
        makers = filter(None, (self.maker_of(id) for id in set(ids) if not id.endswith(own)))
        earlier = (maker for maker in makers if story_order(maker) < story_order(place))
        return any(map(self._is_secret, earlier))

    def _typed_with_secret(self, version: Step) -> bool:
        return self._any_secret(ids_in(read_command(version.command)), version.place)

    def _names_secret(self, version: Step) -> bool:
        place = version.place
        if not self._any_secret(_QUOTED_ID.findall(version.command + version.events), place):
            return False  # which settles nearly every version without decoding it
        return self._any_secret(ids_named(version), place) or self._typed_with_secret(version)

    # Corrections

    def _versions(self, place: Place) -> list[_Version]:
        """Oldest first, without those that were undone."""
        revisions = self.log.amendments_at(place).revisions.get(place, ())
        versions = [_Version(by, _step_of(each)) for by, each in revisions if each.in_force]
        if len(place) == 1 and (entry := self.log.get(place[0])):
            versions.insert(0, _Version(entry.number, Step(place, entry.command, entry.events)))
        return versions

    def _secrecy_of_edit(self, number: int, verb: str, revision: Revision) -> _Secrecy:
        place = revision.place
        if self._is_secret(place) or (verb == "amend" and self.ever_secret(place)):
            return _Secrecy.WHOLLY
        replaced = [version.step for version in self._versions(place) if version.since < number]
        concerned = [*replaced[-1:], *([_step_of(revision)] if revision.in_force else [])]
        if self.ever_secret(place):
            command = self.log.step(place).command
            tells = any(version.command != command for version in concerned)
        else:
            tells = any(map(self._names_secret, concerned))
        if tells and verb == "amend" and any(map(self._typed_with_secret, concerned)):
            return _Secrecy.WHOLLY
        return _Secrecy.PARTLY if tells else _Secrecy.OPEN

    def _edits(self, entry: Entry) -> Iterator[tuple[tuple[str, str], _Secrecy]]:
        for edit, event in edits_with_events(entry, self.log):
            if isinstance(event, Revision):
                yield edit, self._secrecy_of_edit(entry.number, edit[0], event)
            else:
                yield edit, self._secrecy_of(event.entry)

    def _secrecy_of(self, correction: int) -> _Secrecy:
        if correction not in self._secrecy:
            entry = self.log.get(correction)
            assert entry
            found = {secrecy for _, secrecy in self._edits(entry)} or {_Secrecy.OPEN}
            self._secrecy[correction] = found.pop() if len(found) == 1 else _Secrecy.PARTLY
        return self._secrecy[correction]

    def _conceals(self, number: int, revision: Revision) -> bool:
        """Whether it would tell, that a correction did this to an entry that the viewer sees."""
        secrecy = self._secrecy_of(number)
        if secrecy is _Secrecy.OPEN or revision.effect == "inserted":
            return False
        if secrecy is _Secrecy.WHOLLY:
            return revision.inverse or revision.effect != "restored"
        if revision.effect == "amended":
            return self._secrecy_of_edit(number, "amend", revision) is _Secrecy.WHOLLY
        return revision.effect == "recomputed"

    # Versions

    def _oldest_shown(self, place: Place) -> _Version | None:
        """The version that stands in for all before it, if any of them would tell."""
        amendments = self.log.amendments_at(place)
        if place not in amendments.versions:
            return None
        if place not in self._first_shown:
            found = None
            if self.ever_secret(place):
                found = _Version(self.log.last, self.log.step(place))
            else:
                revisions = amendments.revisions.get(place, ())
                concealed = {by for by, each in revisions if self._conceals(by, each)}
                for before, after in pairwise(self._versions(place)):
                    if after.since in concealed or self._names_secret(before.step):
                        found = after
            self._first_shown[place] = found
        return self._first_shown[place]

    def _retold_revision(self, number: int, revision: Revision) -> Revision | None:
        place = revision.place
        if self.hides(place):
            return revision
        if self._conceals(number, revision):
            return None
        if not revision.in_force:
            return revision
        oldest, changes = self._oldest_shown(place), revision.effect in ("amended", "recomputed")
        if changes and self.ever_secret(place):
            return None
        undone = number in self.log.amendments_at(place).undone
        if oldest and number <= oldest.since:
            version = oldest.step
        elif undone and self._names_secret(_step_of(revision)):
            if changes:
                return None
            version = self.log.step(place)
        else:
            return revision
        command, events = Raw(version.command.encode()), Raw(version.events.encode())
        return replace(revision, command=command, events=events)

    def _retold_correction(self, entry: Entry) -> Entry:
        retold = (
            self._retold_revision(entry.number, event) if isinstance(event, Revision) else event
            for event in controls_of(entry)
        )
        events: list[Control] = [event for event in retold if event]
        request = self.log.request(entry.number)
        if self._secrecy_of(entry.number) is not _Secrecy.OPEN:
            request = replace(request, reason=WITHHELD)
        return entry._replace(command=to_json(request), events=to_json(events))

    def retold(self, entry: Entry) -> Entry:
        """With its versions and reason as the viewer may know them. Hidden entries stay in it."""
        if entry.kind == GAME:
            place = (entry.number,)
            oldest = self._oldest_shown(place)
            if not oldest or self.hides(place):
                return entry
            return entry._replace(command=oldest.step.command, events=oldest.step.events)
        if entry.kind != CORRECTION:
            return entry
        if entry.number not in self._corrections:
            self._corrections[entry.number] = self._retold_correction(entry)
        return self._corrections[entry.number]


def edits_with_events(
    correction: Entry, log: Log
) -> Iterator[tuple[tuple[str, str], Revision | CorrectionRevised]]:
    """Each edit, with the event that carried it out. `log` is the real one."""
    events = controls_of(correction)
    verdicts = {str(e.entry): e for e in events if isinstance(e, CorrectionRevised)}
    revisions = {e.place: e for e in events if isinstance(e, Revision)}
    inserted = (revision for revision in revisions.values() if revision.effect == "inserted")
    inserts = iter(sorted(inserted, key=lambda revision: revision.place[-1]))
    for edit in log.request(correction.number).edits:
        verb, target = edit
        if verb == "insert":
            yield edit, next(inserts)
        elif verb != "amend" and target in verdicts:
            yield edit, verdicts[target]
        elif revision := revisions.get(find(target, log.get)[1] or ()):
            yield edit, revision
