"""Cuts of a prize. One that names a character or a ship is paid to them; others leave the books."""

from msgspec.structs import replace

from tracker.domain import names
from tracker.domain.binder import Binder
from tracker.domain.command import Voice
from tracker.domain.kinds import OUTSIDE, spell_who
from tracker.domain.names import CHARACTER, SHIP
from tracker.domain.purses import transfer
from tracker.domain.records import Division, Name
from tracker.domain.scene import Event
from tracker.errors import Refusal
from tracker.history.state import State
from tracker.text import clean, quote, shown

MAX_CUTS = 200
_KINDS = (CHARACTER, SHIP)


class CutPaid(Event, frozen=True, tag="cut_paid.v1"):
    division: str
    label: str
    to: str
    amount: int

    def evolve(self, state: State) -> None:
        division: Division = state[self.division]
        cuts = tuple(
            replace(cut, to=self.to) if cut.label == self.label else cut
            for cut in division.terms.cuts
        )
        state[self.division] = replace(division, terms=replace(division.terms, cuts=cuts))
        transfer(state, "cut", self.amount, None, self.to, self.division)


def _prefixed(label: str) -> tuple[str, str]:
    """`ship:Ada` as its kind and the rest. Most labels have no kind."""
    kind, colon, rest = label.partition(":")
    return (kind.lower(), rest) if colon and kind.lower() in (*_KINDS, OUTSIDE) else ("", label)


def _named(state: State, label: str) -> list[Name]:
    kind, name = _prefixed(label)
    found = names.exact(state, label, _KINDS)
    return found or (names.exact(state, name, [kind]) if kind in _KINDS else [])


def read_cut(binder: Binder, typed: object) -> tuple[str, str | None]:
    """A cut's label, and whose purse it reaches. Only a whole name will do."""
    label = clean(typed, "label of a cut")
    kind, rest = _prefixed(label)
    if kind == OUTSIDE:
        return clean(rest, "label of a cut"), None
    today = _named(binder.today, label)
    found = [name for name in today if binder.state[name.bearer]] or _named(binder.state, label)
    if len(found) > 1:
        raise Refusal(
            f"The cut for {shown(label)} could be for a character or a ship.",
            f"Label it {quote(f'{CHARACTER}:{label}')} or {quote(f'{SHIP}:{label}')}.",
        )
    if found:
        return label, found[0].bearer
    if today:
        raise Refusal(f"{today[0].name} is not yet in the story at that point.")
    if kind:
        raise names.unknown(binder.state, rest, [kind])
    return label, None


def spell_cut(voice: Voice, label: str, payee: str | None) -> str:
    """The label to type so that the cut goes where it went, whatever the names are now."""
    bearers = [name.bearer for name in _named(voice.state, label)]
    if payee:
        return label if bearers == [payee] else spell_who(voice, payee)
    return f"{OUTSIDE}:{label}" if bearers or _prefixed(label)[0] else label
