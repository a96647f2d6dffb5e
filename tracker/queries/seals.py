"""Seals: a few words from the hash of each entry that ended a night.

They are read from the log, never from the story, so no undo or correction changes one.
"""

from typing import TypedDict

from tracker.game.calendar.events import SessionEnded, SessionStarted
from tracker.game.calendar.records import Session
from tracker.game.catalogue import read_events
from tracker.history.entries import CORRECTION, GAME, Entry, Revision, controls_of
from tracker.history.places import key_of, number_of
from tracker.queries.seal_words import WORDS
from tracker.queries.view import View
from tracker.store import revision_index
from tracker.store.log import Log
from tracker.store.sifting import sift

SEAL_LENGTH = 6  # words, so that a forger needs about 10^18 tries for a match
_MAY_END_A_NIGHT = ('{"type":"session *', '{"type":"correction"*')
_SESSION_EVENT = '"type":"session_'
_STRIDE = 100  # entries


class SealJson(TypedDict):
    night: int  # the number of its session
    entry: int
    seal: str


class SealsJson(TypedDict):
    campaign: str  # the hash of entry 1, which every copy and fork shares
    seals: list[SealJson]


def in_words(hash: str) -> str:
    number = int(hash, 16)
    return " ".join(WORDS[number // len(WORDS) ** n % len(WORDS)] for n in range(SEAL_LENGTH))


def _open_before(log: Log, number: int) -> int | None:
    previous = log.get(number - 1)
    if previous and previous.kind == GAME:  # any other kind may have opened or closed a night
        return previous.session
    then = log.up_to(number - 1)  # read backwards, since its state could take a whole replay
    for last in range(then.last, 0, -_STRIDE):
        steps = then.in_force(max(last - _STRIDE + 1, 1), last)
        told = [e for s in steps if _SESSION_EVENT in s.events for e in read_events(s.events)]
        if bounds := [e for e in told if isinstance(e, SessionStarted | SessionEnded)]:
            return bounds[-1].number if isinstance(bounds[-1], SessionStarted) else None
    return None


def _night_ended_by(log: Log, entry: Entry) -> int | None:
    if entry.kind == GAME:
        for event in read_events(entry.events):
            if isinstance(event, SessionEnded):
                return event.number
            if isinstance(event, SessionStarted):
                return _open_before(log, entry.number)
    elif entry.kind == CORRECTION and entry.session and "session_ended" in entry.events:
        for edit in controls_of(entry):
            if isinstance(edit, Revision) and edit.effect in ("inserted", "amended"):
                ends = (e for e in read_events(edit.events_text) if isinstance(e, SessionEnded))
                if any(end.number == entry.session for end in ends):
                    return entry.session
    return None


def seals_in(log: Log, first: int = 1, last: int | None = None) -> list[SealJson]:
    """Oldest first. A night that was reopened and ended again has one for each ending."""
    (numbers,) = sift(log, [_MAY_END_A_NIGHT], first, last or log.last)
    log.read_ahead(numbers)
    return [
        {"night": night, "entry": entry.number, "seal": in_words(entry.hash)}
        for entry in filter(None, map(log.get, numbers))
        if (night := _night_ended_by(log, entry))
    ]


def _as_stored(seen: Log) -> Log:
    """A viewer's log lacks its hashes. An ending is never a secret, so all get the same seals."""
    return Log.up_to(seen, seen.last)


def _last_read(view: View) -> int:
    return view.until.place[0] if view.until else view.log.last


def seals_seen(view: View) -> list[SealJson]:
    return seals_in(_as_stored(view.log), 1, _last_read(view))


def seals_around(view: View, session: Session) -> list[SealJson]:
    """Enough to find a night's own.

    It can have been ended again only while its end was out of the story, so before the last undo,
    redo or correction that bears on it.
    """
    first, last = session.start[0], _last_read(view)
    if session.end:
        revised = revision_index.on(view.log.db, first, session.end[0])
        last = min(last, max([session.end[0], *revised]))
    return seals_in(_as_stored(view.log), first, last)


def seal_of(session: Session, seals: list[SealJson]) -> str | None:
    """Its latest. One from before it began is that of a night taken back, with the same number."""
    its = (each for each in reversed(seals) if each["night"] == session.number)
    return next((each["seal"] for each in its if each["entry"] >= session.start[0]), None)


def last_seal(view: View) -> list[SealJson]:
    """Of the last night that has ended in the story, found with no search of the log."""
    night = view.state.find(Session.id_for(view.header.last_session))
    if night and night.open:
        night = view.state.find(Session.id_for(night.previous))
    if not (night and night.end):
        return []
    ending = number_of(key_of(night.end))
    return seals_in(_as_stored(view.log), ending, ending)


def campaign_of(log: Log) -> str:
    return log.up_to(1).fingerprint
