"""Dividing prize money."""

from fractions import Fraction

from tracker.engine.adjustments import Adjustable, spell_changes, take_changes
from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.inputs import option, switch
from tracker.engine.kinds import AMOUNT, DRY_RUN, Pairs, several
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import HolderId, PersonId, ShipId
from tracker.game.money.inputs import PAYER, THE_AMOUNT, holder
from tracker.game.people.inputs import CHARACTER
from tracker.game.people.records import Person
from tracker.game.prizes.cuts import MAX_CUTS, read_cut, spell_cut
from tracker.game.prizes.divisions import (
    CutPaid,
    PrizeDivided,
    RemainderBanked,
    SharePaid,
    Terms,
    WoundPayGiven,
)
from tracker.game.prizes.records import Cut, Division, Extra, Nameless
from tracker.game.ships.inputs import MAX_HANDS, THE_SHIP
from tracker.history.places import public
from tracker.rules.coins import MAX_AMOUNT, parse_fraction
from tracker.rules.division import Split, split
from tracker.suggestions import Blank, tip
from tracker.text import listed, name_key

_CUTS, _WOUND_PAY = Pairs("LABEL=FRACTION", example="owners=1/3"), Pairs("NAME=AMOUNT")
_HANDS = Adjustable("hands", 0, MAX_HANDS)


def _refuse_repeats(keys: list[str], flag: str) -> None:
    if len(set(keys)) < len(keys):
        raise Refusal(f"Two {flag} flags have the same name.", "Add them up, and give one.")


def _read_charges(resolver: Resolver, given: object) -> int | None:
    """The sum of every --charges."""
    amounts = [AMOUNT.read(resolver, amount) for amount in several(given)]
    if sum(amounts) > MAX_AMOUNT * resolver.currency.unit:
        raise Refusal(f"The charges add up to over the limit of {MAX_AMOUNT:,}.")
    return sum(amounts) if amounts else None


def _read_cuts(resolver: Resolver, given: object) -> Args:
    typed = _CUTS.pairs(given)
    if len(typed) > MAX_CUTS:
        raise Refusal(f"That is {len(typed):,} cuts; the limit is {MAX_CUTS}.")
    cuts, payees = [], []
    for word, fraction in typed:
        label, payee = read_cut(resolver, word)
        cuts.append((label, str(parse_fraction(fraction, "cut", 1))))
        if payee:
            payees.append((label, payee))
    _refuse_repeats([name_key(label) for label, _ in cuts], "--cut")
    _refuse_repeats([payee for _, payee in payees], "--cut")
    return {"cuts": tuple(cuts), "payees": tuple(payees)}


def _read_wound_pay(resolver: Resolver, given: object) -> tuple[tuple[PersonId, int], ...]:
    pay = tuple(
        (resolver.named(name, Person).id, AMOUNT.read(resolver, amount))
        for name, amount in _WOUND_PAY.pairs(given)
    )
    _refuse_repeats([id for id, _ in pay], "--wound-pay")
    return pay


class PrizeDivide(Command, frozen=True, tag="prize divide"):
    """Divide prize money among a ship's company."""

    examples = (
        "prize divide Zephyr 1000 --charges 100 --dry-run",
        "prize divide Zephyr 2692/12/6 --cut owners=1/3 --wound-pay Anne=40",
    )
    inputs = (
        THE_SHIP,
        THE_AMOUNT,
        option("charges", AMOUNT, "Taken off first; several add up.", many=True),
        option("cut", _CUTS, "Of the gross less charges. A name's cut is paid to it.", many=True),
        option("wound_pay", _WOUND_PAY, "Paid before the shares.", many=True),
        option("include", CHARACTER, "Shares though not of her crew.", many=True),
        option("exclude", CHARACTER, "Takes no share.", many=True),
        option("hands", _HANDS, "Hands who share, or +N or -N on hers. Default: all hers."),
        PAYER,
        switch("leave_pending", "Though a deed awaits its award."),
        DRY_RUN,
    )

    ship: ShipId
    amount: int
    charges: int | None = None
    cuts: tuple[tuple[str, str], ...] = ()  # each a label and a fraction
    wound_pay: tuple[tuple[PersonId, int], ...] = ()
    include: tuple[PersonId, ...] = ()
    exclude: tuple[PersonId, ...] = ()
    hands: int | None = None
    from_: HolderId | None = None
    leave_pending: bool = False
    payees: tuple[tuple[str, HolderId], ...] = ()  # a cut's label and the purse that it reaches
    hands_by: int | None = None

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        return {
            **take_changes(args, "hands"),
            "charges": _read_charges(resolver, args.pop("charges", None)),
            **_read_cuts(resolver, args.pop("cut", None)),
            "wound_pay": _read_wound_pay(resolver, args.pop("wound_pay", None)),
        }

    def retyped(self, narrator: Narrator) -> Args:
        payees = dict(self.payees)
        cuts = [(spell_cut(narrator, label, payees.get(label)), part) for label, part in self.cuts]
        pay = [(narrator.name(id), AMOUNT.spell(narrator, amount)) for id, amount in self.wound_pay]
        return {
            "cut": list(map("=".join, cuts)),
            "wound_pay": list(map("=".join, pay)),
            **spell_changes(hands=self.hands_by),
        }

    def _sharers(self, ctx: Context) -> list[Person]:
        ship = ctx.get(self.ship)
        people = [ctx.get(id) for id in dict.fromkeys((*ship.people, *self.include))]
        prisoners = {*ship.prisoners}.union(*(ctx.state[id].prisoners for id in ship.people))
        for id in self.include:
            if id in prisoners:
                raise Refusal(f"{ctx.name(id)} is {ship.name}'s prisoner, and takes no share.")
            if id in self.exclude:
                raise Refusal(f"{ctx.name(id)} is both included and excluded.", "Choose one.")
        return [p for p in people if not (p.piece or p.id in self.exclude or p.id in prisoners)]

    def caution(self, ctx: Context) -> None:
        for id in self.exclude:
            if id not in (*ctx.get(self.ship).people, *self.include):
                raise Refusal(f"{ctx.name(id)} takes no part, so cannot be excluded.")
        waiting = [person for person in self._sharers(ctx) if person.pending]
        if waiting and not self.leave_pending:
            deeds = listed(f"{p.name} (deed {public(p.pending[0])})" for p in waiting)
            raise Refusal(
                f"A deed is still waiting for its award: {deeds}.",
                [
                    tip("First", "award share", waiting[0].name),
                    tip("   or", "award bonus", waiting[0].name, Blank("AMOUNT")),
                    "To divide without it, add --leave-pending.",
                ],
            )

    def decide(self, ctx: Context) -> None:
        if not self.amount:
            raise Refusal("A prize must be more than 0.")
        sharers = self._sharers(ctx)
        shares = [
            Fraction(ctx.rules[f"articles.shares.{person.rank}"]) + Fraction(person.unpaid_shares)
            for person in sharers
        ]
        terms, pot = self._terms(ctx, sharers, sum(shares, Fraction()))
        id = ctx.new_id(Division)
        ctx.emit(PrizeDivided(id, self.ship, terms, holder(ctx, self.from_)))
        amounts = {cut.label: cut.amount for cut in terms.cuts}
        for label, payee in self.payees:
            ctx.emit(CutPaid(id, label, ctx.get(payee).id, amounts[label]))
        for person_id, amount in self.wound_pay:
            ctx.emit(WoundPayGiven(id, ctx.get(person_id).id, amount))
        left = terms.pot - sum(group.count * group.amount for group in (terms.pieces, terms.hands))
        for person, held in zip(sharers, shares, strict=True):
            awards = [(award, str(ctx.state[award].shares)) for award in person.unpaid]
            extras = tuple(Extra(award, size, pot.pay(Fraction(size))) for award, size in awards)
            ctx.emit(SharePaid(id, person.id, person.rank, str(held), pot.pay(held), extras))
            left -= pot.pay(held)
        ctx.emit(RemainderBanked(id, self.ship, left))

    def _terms(self, ctx: Context, sharers: list[Person], named: Fraction) -> tuple[Terms, Split]:
        """`named` is the shares that the characters hold; the nameless add theirs here."""
        rules, ship = ctx.rules, ctx.state[self.ship]
        hands_sharing = ship.hands if self.hands is None else self.hands
        if self.hands_by is not None:
            hands_sharing = _HANDS.adjusted("The hands who share", ship.hands, self.hands_by)
        counts = {
            "articles.crew_piece": sum(person.piece for person in ctx.state.each(ship.people)),
            "articles.hand": hands_sharing,
        }
        total = sum((Fraction(rules[key]) * count for key, count in counts.items()), named)
        charges, fractions = self.charges or 0, [Fraction(part) for _, part in self.cuts]
        wound_pay = sum(amount for _, amount in self.wound_pay)
        pot = split(self.amount, charges, fractions, wound_pay, total, ctx.currency)
        pieces, hands = (
            Nameless(count, rules[key], pot.pay(Fraction(rules[key])))
            for key, count in counts.items()
        )
        cuts = tuple(
            Cut(label, part, amount)
            for (label, part), amount in zip(self.cuts, pot.cuts, strict=True)
        )
        used = [f"articles.shares.{person.rank}" for person in sharers]
        used += [key for key, count in counts.items() if count]
        stand_in = not rules.marked.isdisjoint(used)
        return Terms(self.amount, charges, cuts, pot.pot, str(total), pieces, hands, stand_in), pot
