"""Demanding and paying ransoms."""

from tracker.engine import names
from tracker.engine.commands import Args
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, option, switch
from tracker.engine.kinds import AMOUNT, Pairs
from tracker.engine.narrator import POWER, Narrator
from tracker.engine.records import replace
from tracker.engine.resolver import Resolver
from tracker.errors import Question, Refusal
from tracker.game.captivity.instalments import Contribution, RansomRaised
from tracker.game.captivity.prisoners import AboutPrisoner, set_free, with_this_entry
from tracker.game.captivity.records import Captivity
from tracker.game.ids import CaptivityId, HolderId, PersonId
from tracker.game.money.inputs import PAYEE, PURSE, THE_AMOUNT, holder
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.people.inputs import THE_CHARACTER
from tracker.game.people.records import Person
from tracker.history.state import State
from tracker.presentation.suggestions import Blank, shell_line, suggest, tip

_PAYERS = Pairs("WHO[=AMOUNT]", names=PURSE.names)


class RansomDemanded(Event, frozen=True, tag="ransom_demanded.v1"):
    captivity: CaptivityId
    person: PersonId
    amount: int

    def evolve(self, state: State) -> None:
        state[self.captivity] = replace(with_this_entry(state, self.captivity), ransom=self.amount)

    def tell(self, narrator: Narrator) -> str:
        price = narrator.money(self.amount)
        return f"A ransom of {price} is demanded for {narrator.name(self.person)}."


class RansomPaid(Event, frozen=True, tag="ransom_paid.v1"):
    captivity: CaptivityId
    person: PersonId
    amount: int
    source: HolderId | None
    to: HolderId | None

    def evolve(self, state: State) -> None:
        state[self.captivity] = replace(state[self.captivity], ransom=self.amount)
        transfer(state, "ransom", self.amount, source=self.source, to=self.to, memo=self.person)

    def tell(self, narrator: Narrator) -> str:
        own = self.source == self.person
        payer = "their own purse" if own else purse_name(narrator, self.source)
        payee = f" to {purse_name(narrator, self.to)}" if self.to else ""
        ransom = f"{narrator.name(self.person)}'s ransom of {narrator.money(self.amount)}"
        return f"{ransom} is paid from {payer}{payee}."

    def unmet_demand(self, before: State) -> int | None:
        """The ransom that was demanded, if this pays less."""
        demanded = before[self.captivity].ransom
        return demanded if demanded and self.amount < demanded else None

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        told, money = self.tell(narrator), narrator.money
        if demanded := self.unmet_demand(before):
            return f"{told}\n{money(self.amount)} settled the {money(demanded)} demanded."
        return told


class RansomDemand(AboutPrisoner, frozen=True, tag="ransom demand"):
    """Name a prisoner's price."""

    examples = ("ransom demand Diego 500",)
    inputs = (THE_CHARACTER, THE_AMOUNT)

    amount: int

    def decide(self, ctx: Context) -> None:
        ctx.emit(RansomDemanded(self.held(ctx).id, self.character, self.amount))


def _is_one_of_ours(state: State, person: Person) -> bool:
    """A player's character, or the shipmate of one."""
    company = state[person.ship].people if person.ship else ()
    shipmates = company if person.id in company else (person.id,)
    return any(state[id].player for id in shipmates)


class RansomPay(AboutPrisoner, frozen=True, tag="ransom pay"):
    """Pay a ransom and free the prisoner.

    By default our people pay from their own purse, theirs from outside, and the captor is paid.
    """

    examples = (
        "ransom pay Diego",
        "ransom pay Anne 150 --from Zephyr",
        "ransom pay Anne 50 --part",
        "ransom pay Anne --from Hawkins=60 --from Zephyr=40",
    )
    inputs = (
        THE_CHARACTER,
        argument("amount", AMOUNT, "Default: what is still due.", required=False),
        option("from_", _PAYERS, "Who pays. Repeat it, with amounts, for several.", many=True),
        PAYEE,
        switch("part", "An instalment: the rest stays due, and they stay captive."),
    )

    amount: int | None = None
    from_: HolderId | None = None
    to: HolderId | None = None
    payers: tuple[tuple[HolderId, int], ...] = ()
    part: bool = False

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        fields, words = super().resolve(resolver, args), _PAYERS.words(args.pop("from_", None))
        # A name may itself hold an equals sign.
        bare = [
            w for w in words if "=" not in str(w) or names.exact(resolver.state, w, PURSE.kinds)
        ]
        if len(words) == len(bare) == 1:
            return {**fields, "from_": PURSE.read(resolver, bare[0])}
        if bare:
            raise Refusal(
                "With --from given more than once, each needs its amount.",
                "Type it like --from Hawkins=60 --from Zephyr=40.",
            )
        payers = [
            (PURSE.read(resolver, who), AMOUNT.read(resolver, amount))
            for who, amount in _PAYERS.pairs(words)
        ]
        if len(dict(payers)) < len(payers):
            raise Refusal("Two --from flags name the same payer.", "Add them up, and give one.")
        return {**fields, "payers": tuple(payers)}

    def retyped(self, narrator: Narrator) -> Args:
        if self.from_:
            return {"from_": PURSE.spell(narrator, self.from_)}
        spelt = ((PURSE.spell(narrator, w), AMOUNT.spell(narrator, n)) for w, n in self.payers)
        return {"from_": list(map("=".join, spelt))}

    def _amount(self, ctx: Context, captivity: Captivity) -> int:
        name, spell = ctx.name(self.character), ctx.currency.spell
        due = None if captivity.ransom is None else captivity.due
        raised = sum(amount for _, amount in self.payers) if self.payers else None
        wanted = due if self.amount is None and not self.part else self.amount
        if raised is not None and wanted is not None and raised != wanted:
            raise Refusal(
                f"The payers add up to {spell(raised)}, not {spell(wanted)}.",
                "Change an amount, or add --part for an instalment.",
            )
        amount = wanted if raised is None else raised
        if amount is None:
            why = (
                "An instalment needs"
                if self.part
                else f"No ransom has been demanded for {name}, so it needs"
            )
            typed = shell_line(suggest("ransom pay", name, Blank("AMOUNT"), part=self.part))
            raise Question(
                f"{why} an AMOUNT: {typed}",
                "amount",
                "The instalment" if self.part else "The ransom",
                blank="<amount>",
            )
        if self.part and due is None:
            raise Refusal(
                f"No ransom has been demanded for {name}, so there is none to pay part of.",
                first=[suggest("ransom demand", name, Blank("<amount>"))],
            )
        if self.part and not amount:
            raise Refusal("An instalment must be more than 0.")
        if (self.part or captivity.paid) and amount > captivity.due:
            raise Refusal(
                f"Only {spell(captivity.due)} of {name}'s ransom are due, so {spell(amount)} would "
                "be more than is owed.",
                tip("To pay the rest", "ransom pay", name),
            )
        return amount

    def decide(self, ctx: Context) -> None:
        captivity, person = self.held(ctx), ctx.get(self.character)
        amount = self._amount(ctx, captivity)
        own_purse = person.id if _is_one_of_ours(ctx.state, person) else None
        captor = None if captivity.held_by.startswith(POWER) else captivity.held_by
        payers = self.payers or [(self.from_ or own_purse, amount)]
        parts = tuple(Contribution(holder(ctx, who), share) for who, share in payers)
        to = holder(ctx, self.to or captor)
        if to and any(each.source == to for each in parts):
            raise Refusal(f"{ctx.name(to)} would both pay and be paid.", "Change --from or --to.")
        settles = not self.part or amount == captivity.due
        if self.part or self.payers or captivity.paid:
            ctx.emit(RansomRaised(captivity.id, person.id, parts, to, settles))
        else:
            ctx.emit(RansomPaid(captivity.id, person.id, amount, parts[0].source, to))
        if settles:
            set_free(ctx, person.id, "ransomed")
