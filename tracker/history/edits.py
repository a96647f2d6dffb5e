"""A correction's edits, and the version of each entry that they ask for."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.errors import Refusal, blaming
from tracker.history.entries import CORRECTION, GAME, Entry, Revision, controls_of
from tracker.history.places import Place, exact_key, key_of, number_of
from tracker.history.story import Amendments, Step
from tracker.presentation.suggestions import Blank, suggest, tip

VERBS = ("void", "restore", "amend", "insert")


class Edit(NamedTuple):
    verb: str
    target: str
    order: Any = None  # the command as typed, for amend and insert


class Intent(NamedTuple):
    """What a correction wants at one place, before it is tried."""

    effect: str
    order: Any = None
    command: str | None = None  # an earlier version to go back to
    inverse: bool = False
    typed_at: int = 0  # the entry that gave it that command


class _Intended(NamedTuple):
    present: bool
    command: str
    typed_at: int


Lookup = Callable[[int], Entry | None]


@lru_cache(maxsize=8)  # whoever looks for one of a correction's inserts looks for the others next
def _inserts_of(correction: Entry) -> dict[str, Place]:
    revisions = (event for event in controls_of(correction) if isinstance(event, Revision))
    places = [revision.place for revision in revisions if revision.effect == "inserted"]
    return {key: place for place in places for key in (key_of(place), exact_key(place))}


def find(key: str, lookup: Lookup) -> tuple[Entry, Place | None]:
    """The log entry behind a number, and its place if it is part of the story.

    A correction's only insert goes by the correction's number, or by that and `.1`.
    """
    entry = lookup(number_of(key))
    if entry and entry.kind == GAME and key == str(entry.number):
        return entry, (entry.number,)
    if entry and entry.kind == CORRECTION and (place := _inserts_of(entry).get(key)):
        return entry, place
    if entry and key == str(entry.number):
        return entry, None
    raise Refusal(f"There is no entry {key}.", tip("To see the numbers", "log", all=True))


def versions_of(place: Place, amendments: Amendments, lookup: Lookup) -> list[Step]:
    """Every version that an entry has had, newest first, even if it was undone."""
    revised = amendments.versions.get(place, ())
    steps = [Step(place, each.command_text, each.events_text) for each in reversed(revised)]
    if len(place) == 1 and (entry := lookup(place[0])):
        steps.append(Step(place, entry.command, entry.events))
    return steps


class Plan:
    """Turns edits into intents. `number` is the entry that the correction will be.

    Each entry is always as the live corrections alone would leave it. That is why voiding and then
    restoring anything changes nothing.
    """

    def __init__(
        self, number: int, amendments: Amendments, lookup: Lookup, step: Callable[[Place], Step]
    ) -> None:
        self.number = number
        self.amendments = amendments
        self.lookup = lookup
        self.step = step
        self.intents: dict[Place, Intent] = {}
        self.verdicts: dict[int, str] = {}  # on earlier corrections
        self.origins: dict[Place, int] = {}  # the index of the edit that each intent came from
        self.edits = 0
        self.inserts = 0

    def versions(self, step: Step) -> list[Step]:
        return [step, *versions_of(step.place, self.amendments, self.lookup)]

    def add(self, edits: Sequence[Edit], more_inserts: bool = False) -> None:
        """With `more_inserts`, even an only insert is numbered as the first of several."""
        several = more_inserts or sum(edit.verb == "insert" for edit in edits) > 1
        self.edits = len(edits)
        for index, edit in enumerate(edits):
            entry, place = find(edit.target, self.lookup)
            if place == (1,):
                raise Refusal(
                    "Entry 1 founds the campaign: it cannot be corrected, or come second.",
                    tip("To change the rules from here on", "rules set", Blank("KEY=VALUE")),
                )
            if self._revises_correction(edit, entry, place):
                continue
            if place is None:
                raise self._not_in_story(entry)
            if edit.verb == "insert":
                self.inserts += 1
                part = self.inserts if several else 0
                place = (*place, self.number, part)
                self.intents[place] = Intent("inserted", edit.order)
            else:
                with blaming(edit=index):
                    self._edit(edit, place)
            self.origins[place] = index
        live = self.amendments.live(self.verdicts)
        for place, intent in self.intents.items():
            if intent.effect in ("restored", "amended"):
                _, command, typed_at = self.intended(place, live)
                self.intents[place] = intent._replace(command=command, typed_at=typed_at)
        if self.verdicts:
            self.intents = self._inverses(live) | self.intents

    def _not_in_story(self, entry: Entry) -> Refusal:
        if entry.kind == CORRECTION:
            return Refusal(
                f"Entry {entry.number} is a correction, and has no place in the story.",
                tip("To see which entries it changed", "show", entry.number),
            )
        return Refusal(
            f"Entry {entry.number} is an undo or a redo, which cannot be corrected.",
            tip("Void or restore the entry it names", "show", entry.number),
        )

    def _revises_correction(self, edit: Edit, entry: Entry, place: Place | None) -> bool:
        whole = entry.kind == CORRECTION and edit.target == str(entry.number)
        if not whole or edit.verb not in ("void", "restore"):
            return False
        if edit.verb == "restore" and place and self._voided_as_an_entry(edit.target, place):
            return False
        live = entry.number in self.amendments.in_force
        undone = entry.number in self.amendments.undone
        if undone or live == (edit.verb == "restore"):
            if place:
                return False  # it names the one entry that the correction inserted
            condition = "undone" if undone else "in force" if live else "void"
            raise Refusal(
                f"Correction {entry.number} is already {condition}.",
                tip("To see it, with its command ready to type again", "show", entry.number),
            )
        self.verdicts[entry.number] = "voided" if live else "restored"
        return True

    def _voided_as_an_entry(self, key: str, place: Place) -> bool:
        """Whether `void` last took this number to mean the insert, so that `restore` must too."""
        removal = self.amendments.removed_by(place)
        if removal is None or removal not in self.amendments.corrections:
            return False
        revised = any(by >= removal for by, _ in self.amendments.verdicts.get(int(key), ()))
        return not revised and ("void", key) in self.amendments.request(removal).edits

    def _edit(self, edit: Edit, place: Place) -> None:
        earlier = self.intents.get(place)
        removed = self.step(place).removed
        key = edit.target
        if earlier and (earlier.effect == "voided") != (edit.verb == "void"):
            raise Refusal(f"The correction both voids and keeps entry {key}.", "Choose one.")
        if edit.verb == "void":
            if removed:
                raise Refusal(f"Entry {key} is already {removed}.", tip("To see", "show", key))
            self.intents[place] = Intent("voided")
        elif edit.verb == "restore":
            if not removed:
                raise Refusal(f"Entry {key} is in force, so there is nothing to restore.")
            self.intents.setdefault(place, Intent("restored"))
        elif removed in ("", "dropped") or earlier:
            self.intents[place] = Intent("amended", edit.order)
        else:
            raise Refusal(
                f"Entry {key} is {removed}, so it cannot be amended.",
                first=[suggest("restore", exact_key(place), reason="...")],
            )

    def _inverses(self, after: set[int]) -> dict[Place, Intent]:
        """Intents for each entry that the corrections now live would have left otherwise."""
        before = self.amendments.in_force
        turned, intents = before ^ after, {}
        for place, revisions in self.amendments.revisions.items():
            if not any(number in turned for number, _ in revisions):
                continue
            was, now = self.intended(place, before), self.intended(place, after)
            step = self.step(place)
            # The same command, typed at another time, means the same unless its ids have shifted.
            stood = {each.command_text for _, each in revisions if each.in_force}
            if was == now or (was[:2] == now[:2] and stood <= {now.command}):
                continue
            if now.present:
                effect = "restored" if step.removed else "amended"
                intents[place] = Intent(effect, None, now.command, True, now.typed_at)
            elif not step.removed:
                intents[place] = Intent("voided", inverse=True)
        return intents

    def _keeps(self, number: int, place: Place) -> bool:
        """Whether a correction, by amending an entry, kept what its own verdicts would remove."""
        if number not in self.amendments.revisers:
            return False
        return not self.intended(place, self.amendments.live(until=number), plainly=True).present

    def intended(self, place: Place, live: set[int], plainly: bool = False) -> _Intended:
        """Whether these corrections alone keep an entry, and with which command as it was typed."""
        typed_at = number_of(key_of(place))
        if len(place) > 1:
            present, command = False, self.amendments.inserts[place].command_text
        else:
            present = place[0] not in self.amendments.undone
            command = find(key_of(place), self.lookup)[0].command
        for number, revision in self.amendments.revisions.get(place, ()):
            if number not in live or revision.inverse or revision.effect == "recomputed":
                continue
            if revision.effect == "amended":
                command, typed_at = revision.command_text, number
                present = present or (not plainly and self._keeps(number, place))
            else:
                present = revision.in_force
        return _Intended(present, command, typed_at)
