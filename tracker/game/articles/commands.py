"""Changing the articles."""

from collections.abc import Iterator, Mapping
from typing import Any

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.kinds import AMOUNT, DRY_RUN, several
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.articles import inputs
from tracker.game.articles.events import ArticlesChanged
from tracker.game.calendar.commands import checked_change
from tracker.game.prizes.cuts import doubts_of_payee, secret_payees
from tracker.presentation.messages import message
from tracker.presentation.suggestions import suggest, tip
from tracker.rules import articles, house_rules
from tracker.rules.articles import CLASSES, LOOSE_PARTS, SHARES, STEPS, TARIFF
from tracker.rules.coins import parse_fraction
from tracker.rules.rule_files import preset_articles
from tracker.rules.rulebook import Rulebook, Values
from tracker.rules.terms import term
from tracker.support.text import choose, clean, shown, slug


def _slug(typed: object, what: str) -> str:
    if name := slug(clean(typed, what)):
        return name
    raise Refusal(f"The {what} {shown(typed)} needs a letter or a digit.")


def _new_ranks(given: object, rules: Rulebook) -> tuple[str, ...]:
    ranks = tuple(dict.fromkeys(map(house_rules.post_name, several(given))))
    for rank in set(ranks) & inputs.NAMELESS.keys():
        raise Refusal(f"A {term(rank)} has shares already, and is no rank.")
    for rank in set(ranks) - set(rules.names("action.rank")):
        house_rules.check_is_new(rules, "rank", rank)
    return ranks


def _once_each(terms: list[tuple[str, str]]) -> Values:
    values: Values = {}
    for key, value in terms:
        if values.setdefault(key, value) != value:
            raise Refusal(f"Two values are given for {shown(term(key.rpartition('.')[2]))}.")
    return values


def _shares(given: object, ranks: list[str]) -> Values:
    return _once_each(
        [
            (inputs.shares_key(holder, ranks), str(parse_fraction(shares, "number of shares")))
            for holder, shares in inputs.RANK_SHARES.pairs(given)
        ]
    )


def _tariff(resolver: Resolver, given: object) -> Values:
    """`limb` prices all four, save any that is given a price of its own."""
    broad: Values = {}
    exact = []
    known = resolver.rules.names(TARIFF)
    for typed, amount in inputs.PRICES.pairs(given):
        part, price = _slug(typed, "part"), resolver.currency.typed(AMOUNT.read(resolver, amount))
        if part in LOOSE_PARTS and not (part in known and price == "0"):
            if part in known:  # set by its rule's key, and of no use
                broad[f"{TARIFF}.{part}"] = "0"
            broad |= {f"{TARIFF}.{each}": price for each in LOOSE_PARTS[part]}
        else:
            exact.append((f"{TARIFF}.{part}", price))
    return broad | _once_each(exact)


class ArticlesSet(Command, frozen=True, tag="articles set"):
    """Change the articles from here on. Earlier divisions stand.

    What is not given stays as it is. The articles are then your own, and no longer stand-ins.
    """

    form_title = "Change the articles"
    synonyms = ("charter", "shares by rank", "tariff", "compensation", "crown's tenth", "owners")
    examples = (
        'articles set --step "the tenth=1/10 to the Crown" --shares captain=3 --tariff limb=500',
        'articles set --new-rank carpenter --step "his tools=100 to each carpenter" --dry-run',
    )
    inputs = (*inputs.TERMS, DRY_RUN)

    values: Values = {}  # noqa: RUF012 - msgspec copies it
    new_rank: tuple[str, ...] = ()

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        rules = resolver.rules
        values = preset_articles(args.pop("preset"), rules) if "preset" in args else {}
        new = _new_ranks(args.pop("new_rank", None), rules)
        ranks = [*rules.names("action.rank"), *new]
        values |= _shares(args.pop("shares", None), ranks)
        values |= _tariff(resolver, args.pop("tariff", None))
        if "classes" in args:
            given = inputs.typed_classes(args.pop("classes"))
            values[CLASSES] = articles.read_classes(given, "The classes")
            for terms in (each for each in values[CLASSES].values() if "ranks" in each):
                terms["ranks"] = [choose(rank, ranks, "rank") for rank in terms["ranks"]]
        if "step" in args:
            steps = articles.read_steps(inputs.typed_steps(args.pop("step")), "The steps")
            for step in (each for each in steps if "amount" in each):
                step["amount"] = resolver.currency.typed(AMOUNT.read(resolver, step["amount"]))
            for step in (each for each in steps if "to_rank" in each):
                step["to_rank"] = choose(step["to_rank"], ranks, "rank")
            values[STEPS] = steps
        return {"values": values, "new_rank": new}

    def retyped(self, narrator: Narrator) -> Args:
        values, given = self.values, Rulebook(self.values, ())
        shares = {rank: f"{SHARES}.{rank}" for rank in given.names(SHARES)} | inputs.NAMELESS
        return {
            "step": inputs.spell_steps(values[STEPS], narrator.currency) if STEPS in values else [],
            "shares": [f"{who}={values[key]}" for who, key in shares.items() if key in values],
            "tariff": [f"{part}={values[f'{TARIFF}.{part}']}" for part in given.names(TARIFF)],
            "classes": inputs.spell_classes(values[CLASSES]) if CLASSES in values else [],
        }

    def caution(self, ctx: Context) -> None:
        if not (self.values or self.new_rank):
            raise Refusal(
                self.needs(message("something to change, such as {step}, {shares} or {tariff}")),
                tip("To read them", "articles show"),
            )
        self.refuse_secret_payees(ctx)

    def refuse_secret_payees(self, ctx: Context) -> None:
        for name, secret in secret_payees(ctx.state, self.values):
            raise Refusal(
                f"{shown(name)} is a secret, and everyone can read the articles.",
                first=[suggest("reveal", secret.when.entry)],
                about="step",
            )

    @classmethod
    def doubts(cls, narrator: Narrator, typed: Mapping[str, Any]) -> Iterator[str]:
        for step in narrator.rules.values.get(STEPS, ()) if typed.get("step") else ():
            if "to" in step:
                yield from doubts_of_payee(narrator, step["to"])

    def decide(self, ctx: Context) -> None:
        given = house_rules.new_posts(ctx.rules, "rank", self.new_rank)
        change = checked_change(ctx.rules, ctx.currency, given | self.values, ())
        modifiers = tuple(key for key in change.values if not key.startswith("articles."))
        ctx.emit(ArticlesChanged(change.values, modifiers))
