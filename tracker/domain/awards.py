"""Deeds, and the extra shares and bonuses they earn."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, Kind, required
from tracker.domain.kinds import Amount, CharacterId, Reason, numbered, parse_shares
from tracker.domain.purses import transfer
from tracker.domain.records import Award, Deed, Person, now, without
from tracker.domain.scene import Event, Scene
from tracker.errors import Question, Refusal
from tracker.history.places import public
from tracker.history.state import State
from tracker.text import listed, quote


class DeedDone(Event, frozen=True, tag="deed_done.v1"):
    deed: str
    person: str
    kind: str
    part: str

    def evolve(self, state: State) -> None:
        person: Person = state[self.person]
        state[self.deed] = Deed(self.deed, self.person, now(state), self.kind, self.part)
        pending = (*person.pending, self.deed)
        state[self.person] = replace(person, pending=pending, deeds=person.deeds + 1)


def _grant(state: State, award: Award, **changes: object) -> None:
    person: Person = state[award.person]
    state[award.id] = award
    if award.deed:
        state[award.deed] = replace(state[award.deed], award=award.id)
    pending = without(person.pending, award.deed or "")
    state[award.person] = replace(person, pending=pending, **changes)


class ShareAwarded(Event, frozen=True, tag="share_awarded.v1"):
    award: str
    person: str
    shares: str
    deed: str | None = None
    reason: str | None = None
    stand_in: bool = False  # the size was left to a rule that is one

    def evolve(self, state: State) -> None:
        person: Person = state[self.person]
        _grant(
            state,
            Award(self.award, self.person, now(state), self.deed, self.reason, self.shares, None),
            shares=str(Fraction(person.shares) + Fraction(self.shares)),
            unpaid=(*person.unpaid, self.award),
        )


class BonusAwarded(Event, frozen=True, tag="bonus_awarded.v1"):
    award: str
    person: str
    amount: int
    deed: str | None = None
    reason: str | None = None

    def evolve(self, state: State) -> None:
        _grant(
            state,
            Award(self.award, self.person, now(state), self.deed, self.reason, None, self.amount),
            bonuses=state[self.person].bonuses + self.amount,
        )
        transfer(state, "bonus", self.amount, None, self.person, self.award)


class AwardRevoked(Event, frozen=True, tag="award_revoked.v1"):
    award: str
    person: str
    reason: str
    amount: int = 0  # the bonus taken back

    def evolve(self, state: State) -> None:
        award: Award = state[self.award]
        person: Person = state[self.person]
        state[self.award] = replace(award, revoked=now(state), revoked_for=self.reason)
        if award.deed:
            state[award.deed] = replace(state[award.deed], award=None)
        state[self.person] = replace(
            person,
            shares=str(Fraction(person.shares) - Fraction(award.shares or 0)),
            bonuses=person.bonuses - self.amount,
            unpaid=without(person.unpaid, self.award),
            pending=(*person.pending, award.deed) if award.deed else person.pending,
        )
        transfer(state, "revoked", self.amount, self.person, None, self.award)


class _Awarding(Command, frozen=True, kw_only=True):
    character: CharacterId
    deed: Annotated[str, numbered("deed")] | None = None
    reason: Reason | None = None

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        if "deed" in args or "reason" in args:
            return {}
        person = binder.character(required(args, "character"))
        if not person.pending:
            raise Refusal(
                f"{person.name} has no deed waiting for an award.",
                'For a discretionary award, add --reason "..."\n'
                f"To see what was already awarded: tracker audit {quote(person.name)}",
            )
        if getattr(binder.amending, "deed", None) in person.pending:
            return {"deed": binder.amending.deed}
        if len(person.pending) > 1:
            numbers = tuple(str(public(id)) for id in person.pending)
            kinds = (binder.state[id].kind for id in person.pending)
            flags = (f"--deed {n} ({kind})" for n, kind in zip(numbers, kinds, strict=True))
            message = f"{person.name} has several deeds waiting: add {listed(flags, 'or')}."
            raise Question(message, "deed", "For which deed", numbers)
        return {"deed": person.pending[0]}

    def check(self, scene: Scene) -> None:
        name = scene.character(self.character).name
        if not self.deed:
            return
        deed: Deed = scene.get(self.deed)
        if deed.person != self.character:
            raise Refusal(
                f"Deed {public(deed.id)} is {scene.name(deed.person)}'s, not {name}'s.",
                "To see whose is which: tracker deed list",
            )
        if deed.award:
            raise Refusal(
                f"Deed {public(deed.id)} already has award {public(deed.award)}; a deed earns "
                "a share or a bonus, once.",
                first=(f'award revoke {public(deed.award)} --reason "..."',),
            )


class AwardShare(_Awarding, frozen=True, tag="award share", kw_only=True):
    shares: Annotated[str, Kind(lambda _, value: parse_shares(value))] | None = None
    positional = ("character",)

    def decide(self, scene: Scene) -> None:
        self.check(scene)
        shares = self.shares or parse_shares(scene.rules["awards.extra_share"])
        marked = not self.shares and "awards.extra_share" in scene.rules.marked
        id = scene.new_id("award")
        scene.emit(ShareAwarded(id, self.character, shares, self.deed, self.reason, marked))


class AwardBonus(_Awarding, frozen=True, tag="award bonus", kw_only=True):
    amount: Amount
    positional = ("character", "amount")

    def decide(self, scene: Scene) -> None:
        self.check(scene)
        if not self.amount:
            raise Refusal("A bonus must be more than 0.")
        id = scene.new_id("award")
        scene.emit(BonusAwarded(id, self.character, self.amount, self.deed, self.reason))


class AwardRevoke(Command, frozen=True, tag="award revoke"):
    award: Annotated[str, numbered("award")]
    reason: Reason
    positional = ("award",)

    def decide(self, scene: Scene) -> None:
        award: Award = scene.get(self.award)
        number = public(award.id)
        if award.revoked:
            raise Refusal(f"Award {number} was already revoked, at entry {award.revoked.entry}.")
        if award.paid_by:
            raise Refusal(
                f"Award {number} was paid in division {public(award.paid_by)}, so it cannot be "
                "revoked.",
                f'To correct the past instead: tracker void {number} --reason "..."',
            )
        scene.emit(AwardRevoked(award.id, award.person, self.reason, award.amount or 0))
