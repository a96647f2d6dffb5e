"""Dividing prize money."""

from fractions import Fraction

from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, Voice, several
from tracker.domain.cuts import MAX_CUTS, CutPaid, read_cut, spell_cut
from tracker.domain.kinds import Amount, CharacterId, Hands, Purse, ShipId, Switch, spell_amount
from tracker.domain.purses import holder, transfer
from tracker.domain.records import Cut, Division, Extra, Nameless, Payout, Person, Ship, Terms, now
from tracker.domain.scene import Event, Scene
from tracker.domain.voyage import pairs
from tracker.errors import Refusal
from tracker.history.places import public
from tracker.history.state import State
from tracker.rules.coins import MAX_AMOUNT, parse_fraction
from tracker.rules.division import split
from tracker.text import listed, name_key


class PrizeDivided(Event, frozen=True, tag="prize_divided.v1"):
    division: str
    ship: str
    terms: Terms
    source: str | None = None

    def evolve(self, state: State) -> None:
        id = self.division
        state[id] = Division(id, now(state), self.ship, self.source, self.terms)
        transfer(state, "prize", self.terms.gross, self.source, None, id)


class WoundPayGiven(Event, frozen=True, tag="wound_pay_given.v1"):
    division: str
    person: str
    amount: int

    def evolve(self, state: State) -> None:
        paid = (*state[self.division].wound_pay, (self.person, self.amount))
        state[self.division] = replace(state[self.division], wound_pay=paid)
        transfer(state, "wound-pay", self.amount, None, self.person, self.division)


class SharePaid(Event, frozen=True, tag="share_paid.v1"):
    division: str
    person: str
    rank: str
    shares: str  # the rank's and the extra ones together
    amount: int
    extras: tuple[Extra, ...] = ()

    def evolve(self, state: State) -> None:
        id, division = self.division, state[self.division]
        payout = Payout(self.person, self.rank, self.shares, self.amount, self.extras)
        state[id] = replace(division, payouts=(*division.payouts, payout))
        for extra in self.extras:
            state[extra.award] = replace(state[extra.award], paid_by=id, amount=extra.amount)
        if self.extras:
            state[self.person] = replace(state[self.person], unpaid=())
        transfer(state, "share", self.amount, None, self.person, id)


class RemainderBanked(Event, frozen=True, tag="remainder_banked.v1"):
    division: str
    ship: str
    amount: int

    def evolve(self, state: State) -> None:
        state[self.division] = replace(state[self.division], remainder=self.amount)
        transfer(state, "remainder", self.amount, None, self.ship, self.division)


def _refuse_repeats(keys: list[str], flag: str) -> None:
    if len(set(keys)) < len(keys):
        raise Refusal(f"Two {flag} flags have the same name.", "Add them up, and give one.")


def _charges(binder: Binder, given: object) -> int | None:
    """The sum of every --charges."""
    amounts = [binder.amount(amount) for amount in several(given)]
    if sum(amounts) > MAX_AMOUNT * binder.currency.unit:
        raise Refusal(f"The charges add up to over the limit of {MAX_AMOUNT:,}.")
    return sum(amounts) if amounts else None


def _cuts(binder: Binder, given: object) -> Args:
    typed = pairs(given, "LABEL=FRACTION, like owners=1/3")
    if len(typed) > MAX_CUTS:
        raise Refusal(f"That is {len(typed):,} cuts; the limit is {MAX_CUTS}.")
    cuts, payees = [], []
    for word, fraction in typed:
        label, payee = read_cut(binder, word)
        cuts.append((label, str(parse_fraction(fraction, "cut", 1))))
        if payee:
            payees.append((label, payee))
    _refuse_repeats([name_key(label) for label, _ in cuts], "--cut")
    _refuse_repeats([payee for _, payee in payees], "--cut")
    return {"cuts": tuple(cuts), "payees": tuple(payees)}


class PrizeDivide(Command, frozen=True, tag="prize divide"):
    ship: ShipId
    amount: Amount
    charges: Amount | None = None
    cuts: tuple[tuple[str, str], ...] = ()  # each a label and a fraction
    wound_pay: tuple[tuple[str, int], ...] = ()
    include: tuple[CharacterId, ...] = ()
    exclude: tuple[CharacterId, ...] = ()
    hands: Hands | None = None
    from_: Purse | None = None
    leave_pending: Switch = False
    payees: tuple[tuple[str, str], ...] = ()  # a cut's label and the purse that it reaches
    positional = ("ship", "amount")

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        charges = _charges(binder, args.pop("charges", None))
        cuts = _cuts(binder, args.pop("cut", None))
        wound_pay = tuple(
            (binder.character(name).id, binder.amount(amount))
            for name, amount in pairs(args.pop("wound_pay", None), "NAME=AMOUNT")
        )
        _refuse_repeats([id for id, _ in wound_pay], "--wound-pay")
        return {"charges": charges, **cuts, "wound_pay": wound_pay}

    def typed(self, voice: Voice) -> Args:
        pay = [f"{voice.name(id)}={spell_amount(voice, amount)}" for id, amount in self.wound_pay]
        payees = dict(self.payees)
        cuts = [f"{spell_cut(voice, label, payees.get(label))}={part}" for label, part in self.cuts]
        return {"cut": cuts, "wound_pay": pay}

    def _sharers(self, scene: Scene) -> list[Person]:
        ship: Ship = scene.get(self.ship)
        people = [scene.get(id) for id in dict.fromkeys((*ship.people, *self.include))]
        prisoners = {*ship.prisoners}.union(*(scene.state[id].prisoners for id in ship.people))
        for id in self.include:
            if id in prisoners:
                raise Refusal(f"{scene.name(id)} is {ship.name}'s prisoner, and takes no share.")
            if id in self.exclude:
                raise Refusal(f"{scene.name(id)} is both included and excluded.", "Choose one.")
        return [p for p in people if not (p.piece or p.id in self.exclude or p.id in prisoners)]

    def caution(self, scene: Scene) -> None:
        for id in self.exclude:
            if id not in (*scene.get(self.ship).people, *self.include):
                raise Refusal(f"{scene.name(id)} takes no part, so cannot be excluded.")
        waiting = [person for person in self._sharers(scene) if person.pending]
        if waiting and not self.leave_pending:
            deeds = listed(f"{p.name} (deed {public(p.pending[0])})" for p in waiting)
            word = scene.word(waiting[0].id)
            raise Refusal(
                f"A deed is still waiting for its award: {deeds}.",
                f"First: tracker award share {word}\n   or: tracker award bonus {word} AMOUNT\n"
                "To divide without it, add --leave-pending.",
            )

    def decide(self, scene: Scene) -> None:
        if not self.amount:
            raise Refusal("A prize must be more than 0.")
        rules, state, sharers = scene.rules, scene.state, self._sharers(scene)
        ship: Ship = state[self.ship]
        counts = {
            "articles.crew_piece": sum(state[id].piece for id in ship.people),
            "articles.hand": ship.hands if self.hands is None else self.hands,
        }
        ranks = [f"articles.shares.{person.rank}" for person in sharers]
        holdings = [
            Fraction(rules[rank]) + sum(Fraction(state[id].shares) for id in person.unpaid)
            for rank, person in zip(ranks, sharers, strict=True)
        ]
        total = sum((Fraction(rules[key]) * n for key, n in counts.items()), sum(holdings, _NONE))
        charges, fractions = self.charges or 0, [Fraction(cut) for _, cut in self.cuts]
        wound_pay = sum(amount for _, amount in self.wound_pay)
        pot = split(self.amount, charges, fractions, wound_pay, total, scene.currency)
        pieces, hands = (
            Nameless(n, rules[key], pot.pay(Fraction(rules[key]))) for key, n in counts.items()
        )
        cuts = tuple(Cut(*cut, amount) for cut, amount in zip(self.cuts, pot.cuts, strict=True))
        marked = not rules.marked.isdisjoint([*ranks, *(key for key in counts if counts[key])])
        terms = Terms(self.amount, charges, cuts, pot.pot, str(total), pieces, hands, marked)
        id = scene.new_id("division")
        scene.emit(PrizeDivided(id, ship.id, terms, holder(scene, self.from_)))
        amounts = {cut.label: cut.amount for cut in cuts}
        for label, payee in self.payees:
            scene.emit(CutPaid(id, label, scene.get(payee).id, amounts[label]))
        for person_id, amount in self.wound_pay:
            scene.emit(WoundPayGiven(id, scene.get(person_id).id, amount))
        left = pot.pot - pieces.count * pieces.amount - hands.count * hands.amount
        for person, shares in zip(sharers, holdings, strict=True):
            awards = (state[award] for award in person.unpaid)
            extras = tuple(Extra(a.id, a.shares, pot.pay(Fraction(a.shares))) for a in awards)
            scene.emit(SharePaid(id, person.id, person.rank, str(shares), pot.pay(shares), extras))
            left -= pot.pay(shares)
        scene.emit(RemainderBanked(id, ship.id, left))


_NONE = Fraction(0)
