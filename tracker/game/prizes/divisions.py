"""The events of a division: its terms, then each line that it pays."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace, without
from tracker.game.ids import DivisionId, HolderId, PersonId, ShipId
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.prizes.records import (
    Cut,
    Division,
    Extra,
    Nameless,
    Payout,
    Prize,
    WoundPay,
    payout_id,
)
from tracker.history.places import public
from tracker.history.state import State
from tracker.rules.rulebook import MARK
from tracker.rules.terms import share_words, term
from tracker.support.text import listed, plural

_MOST_WARNED_OF = 3


class Terms(Struct, frozen=True, gc=False):
    gross: int
    charges: int
    cuts: tuple[Cut, ...]
    pot: int
    total_shares: str
    pieces: Nameless
    hands: Nameless
    stand_in: bool  # some rank's share is one


class PrizeDivided(Event, frozen=True, tag="prize_divided.v1"):
    division: DivisionId
    ship: ShipId
    terms: Terms
    source: HolderId | None = None

    def evolve(self, state: State) -> None:
        id, terms = self.division, self.terms
        state[id] = Division(
            id,
            now(state),
            self.ship,
            self.source,
            gross=terms.gross,
            charges=terms.charges,
            cuts=terms.cuts,
            pot=terms.pot,
            total_shares=terms.total_shares,
            pieces=terms.pieces,
            hands=terms.hands,
            stand_in=terms.stand_in,
        )
        transfer(state, "prize", terms.gross, source=self.source, memo=id)

    def tell(self, narrator: Narrator) -> str:
        terms, money = self.terms, narrator.money
        origin = f" from {purse_name(narrator, self.source)}" if self.source else ""
        lines = [f"{narrator.name(self.ship)} divides a prize of {money(terms.gross)}{origin}."]
        if terms.charges:
            lines.append(f"Charges: {money(terms.charges)}.")
        lines += [f"Cut for {c.label} ({c.fraction}): {money(c.amount)}." for c in terms.cuts]
        shares = share_words(terms.total_shares) + (MARK if terms.stand_in else "")
        lines.append(f"{money(terms.pot)} go into {shares}.")
        for group, word in ((terms.pieces, "crew piece"), (terms.hands, "hand")):
            if group.count:
                each = " each" if group.count > 1 else ""
                lines.append(f"Paid to {plural(group.count, word)}: {money(group.amount)}{each}.")
        return "\n".join(lines)

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        if narrator.state[self.division].prize:
            return
        for prize in before.select(Prize, _MOST_WARNED_OF, captor=self.ship, waiting=True):
            yield (
                f"{narrator.money(prize.proceeds)} from {prize.title(narrator)} still wait in the "
                f"chest for those who took her. If this was that money, it needed --prize "
                f"{prize.entry}."
            )


class CutPaid(Event, frozen=True, tag="cut_paid.v1"):
    division: DivisionId
    label: str
    to: HolderId
    amount: int

    def evolve(self, state: State) -> None:
        division = state[self.division]
        cuts = (replace(c, to=self.to) if c.label == self.label else c for c in division.cuts)
        state[division.id] = replace(division, cuts=tuple(cuts))
        transfer(state, "cut", self.amount, to=self.to, memo=division.id)

    def tell(self, narrator: Narrator) -> str:
        return f"A cut of {narrator.money(self.amount)} is paid to {purse_name(narrator, self.to)}."


class WoundPayGiven(Event, frozen=True, tag="wound_pay_given.v1"):
    division: DivisionId
    person: PersonId
    amount: int

    def evolve(self, state: State) -> None:
        division = state[self.division]
        paid = (*division.wound_pay, WoundPay(self.person, self.amount))
        state[division.id] = replace(division, wound_pay=paid)
        transfer(state, "wound-pay", self.amount, to=self.person, memo=division.id)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} receives {narrator.money(self.amount)} in wound pay."


class SharePaid(Event, frozen=True, tag="share_paid.v1"):
    division: DivisionId
    person: PersonId
    rank: str
    shares: str  # the rank's and the extra ones together
    amount: int
    extras: tuple[Extra, ...] = ()

    def evolve(self, state: State) -> None:
        division, person = self.division, self.person
        id, sharer = payout_id(division, person), state[person]
        state[id] = Payout(
            id, division, person, self.rank, self.shares, self.amount, self.extras, paid_to=person
        )
        for extra in self.extras:
            state[extra.award] = replace(state[extra.award], paid_by=division, amount=extra.amount)
            left = str(Fraction(sharer.unpaid_shares) - Fraction(extra.shares))
            sharer = replace(sharer, unpaid=without(sharer.unpaid, extra.award), unpaid_shares=left)
        state[person] = replace(sharer, prize_money=sharer.prize_money + self.amount)
        transfer(state, "share", self.amount, to=person, memo=division)

    def tell(self, narrator: Narrator) -> str:
        money = narrator.money
        earned = listed(
            f"{share_words(extra.shares, 'extra share')} from award {public(extra.award)}, "
            f"worth {money(extra.amount)}"
            for extra in self.extras
        )
        return (
            f"{narrator.name(self.person)}, {term(self.rank)}, receives {money(self.amount)} "
            f"for {share_words(self.shares)}{aside(earned and f'with {earned}')}."
        )


class RemainderBanked(Event, frozen=True, tag="remainder_banked.v1"):
    division: DivisionId
    ship: ShipId
    amount: int

    def evolve(self, state: State) -> None:
        state[self.division] = replace(state[self.division], remainder=self.amount)
        transfer(state, "remainder", self.amount, to=self.ship, memo=self.division)

    def tell(self, narrator: Narrator) -> str:
        amount = narrator.money(self.amount) if self.amount else "Nothing"
        return f"{amount} left over for {purse_name(narrator, self.ship)}."
