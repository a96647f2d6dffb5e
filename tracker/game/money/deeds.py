"""Deeds, and the events by which one is rewarded or its reward taken back."""

from fractions import Fraction

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace, without
from tracker.game.ids import AwardId, DeedId, HolderId, PartId, PersonId
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.money.records import Award, Deed
from tracker.game.people.records import Person
from tracker.history.places import key_of, public
from tracker.history.state import State
from tracker.rules.rulebook import MARK
from tracker.rules.terms import deed_words, share_words


class DeedDone(Event, frozen=True, tag="deed_done.v1"):
    deed: DeedId
    person: PersonId
    kind: str
    part: PartId

    def evolve(self, state: State) -> None:
        person = state[self.person]
        state[self.deed] = Deed(self.deed, person.id, now(state), self.kind, self.part)
        pending = (*person.pending, self.deed)
        state[person.id] = replace(person, pending=pending, deeds=person.deeds + 1)

    def tell(self, narrator: Narrator) -> str:
        part = narrator.state.find(self.part)
        what = deed_words(self.kind, part.feat if part else None)
        return f"Deed {public(self.deed)}: {narrator.name(self.person)} {what}."


def _grant(state: State, award: Award) -> Person:
    """Enter the award, and return its holder with its deed no longer pending."""
    state[award.id] = award
    if award.deed:
        state[award.deed] = replace(state[award.deed], award=award.id)
    person = state[award.person]
    return replace(person, pending=without(person.pending, award.deed))


def _with_shares(person: Person, change: Fraction) -> Person:
    return replace(
        person,
        extra_shares=str(Fraction(person.extra_shares) + change),
        unpaid_shares=str(Fraction(person.unpaid_shares) + change),
    )


def _grounds(deed: DeedId | None, reason: str | None) -> str:
    if deed:
        return f" for deed {public(deed)}{aside(reason)}"
    return f", at the game master's discretion{aside(reason)}"


class ShareAwarded(Event, frozen=True, tag="share_awarded.v1"):
    award: AwardId
    person: PersonId
    shares: str
    deed: DeedId | None = None
    reason: str | None = None
    stand_in: bool = False  # the size was left to a rule that is one

    def evolve(self, state: State) -> None:
        award = Award(self.award, self.person, now(state), self.deed, self.reason, self.shares)
        person = _with_shares(_grant(state, award), Fraction(self.shares))
        state[person.id] = replace(person, unpaid=(*person.unpaid, award.id))

    def tell(self, narrator: Narrator) -> str:
        size = share_words(self.shares, "extra share") + (MARK if self.stand_in else "")
        return f"{narrator.name(self.person)} is awarded {size}{_grounds(self.deed, self.reason)}."


class BonusAwarded(Event, frozen=True, tag="bonus_awarded.v1"):
    award: AwardId
    person: PersonId
    amount: int
    deed: DeedId | None = None
    reason: str | None = None

    def evolve(self, state: State) -> None:
        award = Award(
            self.award, self.person, now(state), self.deed, self.reason, amount=self.amount
        )
        person = _grant(state, award)
        state[person.id] = replace(person, bonuses=person.bonuses + self.amount)
        transfer(state, "bonus", self.amount, to=person.id, memo=award.id)

    def tell(self, narrator: Narrator) -> str:
        bonus = f"a bonus of {narrator.money(self.amount)}"
        return f"{narrator.name(self.person)} is awarded {bonus}{_grounds(self.deed, self.reason)}."


class BonusCharged(Event, frozen=True, tag="bonus_charged.v1"):
    """A bonus comes out of a purse. Below zero, it goes back there, having been revoked."""

    award: AwardId
    source: HolderId
    amount: int

    def evolve(self, state: State) -> None:
        state[self.award] = replace(state[self.award], source=self.source)
        transfer(state, "bonus-given", self.amount, source=self.source, memo=self.award)

    def tell(self, narrator: Narrator) -> str:
        way = "is paid by" if self.amount > 0 else "goes back to"
        return f"It {way} {purse_name(narrator, self.source)}."


class AwardRevoked(Event, frozen=True, tag="award_revoked.v1"):
    award: AwardId
    person: PersonId
    reason: str
    amount: int = 0  # the bonus taken back

    def evolve(self, state: State) -> None:
        award = state[self.award]
        state[award.id] = replace(award, revoked_by=key_of(state.place), revoked_for=self.reason)
        person = _with_shares(state[self.person], -Fraction(award.shares or 0))
        if award.deed:
            state[award.deed] = replace(state[award.deed], award=None)
            person = replace(person, pending=(*person.pending, award.deed))
        state[person.id] = replace(
            person, bonuses=person.bonuses - self.amount, unpaid=without(person.unpaid, award.id)
        )
        transfer(state, "revoked", self.amount, source=person.id, memo=award.id)

    def tell(self, narrator: Narrator) -> str:
        award = f"{narrator.name(self.person)}'s award {public(self.award)}"
        back = f" {narrator.money(self.amount)} are taken back." if self.amount else ""
        return f"{award} is revoked{aside(self.reason)}.{back}"
