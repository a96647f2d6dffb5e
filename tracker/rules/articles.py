"""Standing articles: the steps taken from a prize, the tariff for maimings, and classes of rank."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from tracker.errors import Refusal
from tracker.presentation.messages import either, message
from tracker.presentation.suggestions import suggest, tip
from tracker.rules.coins import Currency, mixed_number, parse_fraction
from tracker.rules.rulebook import NOTHING, Rulebook, Values
from tracker.rules.terms import term
from tracker.support.text import choose, clean, listed, name_key, shown, slug
from tracker.support.toml import read_toml

STEPS, CLASSES, TARIFF = "articles.step", "articles.class", "articles.tariff"
SHARES, HAND, PIECE = "articles.shares", "articles.hand", "articles.crew_piece"
LIMBS = ("right-arm", "left-arm", "right-leg", "left-leg")
PARTS = (*LIMBS, "eye", "finger")  # that can be lost under any articles; a tariff may add more
# Prices that replace two single payments, when one division pays for both parts.
PAIRS = {
    "both-arms": ("right-arm", "left-arm"),
    "both-legs": ("right-leg", "left-leg"),
    "both-eyes": ("eye", "eye"),
}
# Words that people take for the parts that they cover. To the tariff each is a part of its own.
LOOSE_PARTS = {
    **dict.fromkeys(("limb", "limbs"), LIMBS),
    **dict.fromkeys(("arm", "arms"), PAIRS["both-arms"]),
    **dict.fromkeys(("leg", "legs"), PAIRS["both-legs"]),
}
_RANKS_OR_REST = message("Give it ranks, or {}.", either("rest = true", "everyone else"))
MOST = 50  # steps, or classes
Terms = dict[str, Any]  # one step or class, as the rules hold it


class Step(NamedTuple):
    """It takes a fraction of what is left, or a fixed amount, or else it is the wound pay."""

    name: str
    take: Fraction | None = None
    amount: int | None = None
    to: str | None = None  # a name; None is the outside world
    to_rank: str | None = None  # in place of `to`: each holder on the muster gets the amount

    @property
    def is_wound_pay(self) -> bool:
        return self.take is None and self.amount is None


class RankClass(NamedTuple):
    name: str
    part: Fraction
    ranks: tuple[str, ...]
    rest: bool  # it also holds everyone who is in no other
    otherwise: str | None  # the class that gets its part when it is empty


def steps_of(rules: Rulebook, currency: Currency) -> list[Step]:
    return [
        Step(
            terms["name"],
            take=Fraction(terms["take"]) if "take" in terms else None,
            amount=currency.parse(terms["amount"]) if "amount" in terms else None,
            to=terms.get("to"),
            to_rank=terms.get("to_rank"),
        )
        for terms in rules.values.get(STEPS, ())
    ]


def classes_of(rules: Rulebook) -> list[RankClass]:
    return [
        RankClass(
            name,
            Fraction(terms["part"]),
            tuple(terms.get("ranks", ())),
            rest=terms.get("rest", False),
            otherwise=terms.get("else"),
        )
        for name, terms in rules.values.get(CLASSES, {}).items()
    ]


def tariff_for(rules: Rulebook, currency: Currency, part: str) -> int:
    return currency.parse(rules.values.get(f"{TARIFF}.{part}", "0"))


def read_amount(value: object, key: str) -> str:
    """As text. Whether it is an amount depends on the currency, which `check_together` has."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Refusal(key + f" must be an amount, not {shown(value)}.", 'Write it like "600".')
    return clean(str(value) if isinstance(value, str) or abs(value) < 10**30 else "?", key)


def _structure(value: object, key: str, empty: object) -> Any:
    """From a file it is already a list or a table. Typed, it is `none` or one line of TOML."""
    if not isinstance(value, str):
        return value
    if name_key(value) in (NOTHING, ""):
        return empty
    try:
        return read_toml(f"value = {value[:20_000]}")["value"]
    except (ValueError, RecursionError):
        raise Refusal(
            key + f" cannot be set to {shown(value)}.",
            [
                "Write the articles in a rules file and load it, or give none to clear them.",
                tip("Or change them without a file", "articles set"),
            ],
        ) from None


def _terms(value: object, what: str, known: tuple[str, ...]) -> Terms:
    if not isinstance(value, dict):
        raise Refusal(f"{what} must be a table with {', '.join(known)}, not {shown(value)}.")
    return {
        choose(key, known, f"key in {what[0].lower()}{what[1:]},"): v for key, v in value.items()
    }


def _flag(terms: Terms, key: str, what: str) -> bool:
    if not isinstance(terms.get(key, False), bool):
        raise Refusal(f"In {what}, {key} must be true or false, not {shown(terms[key])}.")
    return bool(terms.get(key))


def _read_step(value: object, number: int) -> Terms:
    given = _terms(value, f"Step {number}", ("name", "take", "amount", "wounds", "to", "to_rank"))
    if "name" not in given:
        raise Refusal(f"Step {number} of the articles has no name.", 'Add: name = "..."')
    terms: Terms = {"name": clean(given["name"], f"name of step {number}")}
    what = f"the step {shown(terms['name'])}"
    if "take" in given:
        terms["take"] = str(parse_fraction(given["take"], f"take of {what}", 1))
    if "amount" in given:
        terms["amount"] = read_amount(given["amount"], f"amount of {what}")
    if _flag(given, "wounds", what):
        terms["wounds"] = True
    if len(terms) != 2:
        raise Refusal(f"In the articles, {what} needs just one of take, amount and wounds = true.")
    if "to" in given and "wounds" in terms:
        raise Refusal(f"Wound pay goes to the wounded, so {what} cannot have a to.")
    if "to" in given:
        terms["to"] = clean(given["to"], f"payee of {what}")
    if "to_rank" in given:
        if "to" in given:
            raise Refusal(f"In the articles, {what} has both a to and a to_rank.", "Keep one.")
        if "amount" not in terms:
            raise Refusal(f"In the articles, {what} pays each of a rank, so it needs an amount.")
        terms["to_rank"] = slug(clean(given["to_rank"], f"rank of {what}"))
    return terms


def _refuse_twice(names: Iterable[str], problem: str) -> None:
    seen: set[str] = set()
    for name in names:
        if name_key(name) in seen:
            raise Refusal(problem.replace("NAME", shown(name)))
        seen.add(name_key(name))


def read_steps(value: object, key: str) -> list[Terms]:
    given = _structure(value, key, [])
    if not isinstance(given, list) or len(given) > MOST:
        raise Refusal(f"{key} must be a list of at most {MOST} steps.", f"Head each [[{STEPS}]].")
    steps = [_read_step(step, number) for number, step in enumerate(given, 1)]
    _refuse_twice((step["name"] for step in steps), "Two steps of the articles are named NAME.")
    if sum("wounds" in step for step in steps) > 1:
        both = either("have wounds = true", "are wound pay")
        raise Refusal(message("Two steps of the articles {}, but wounds are paid once.", both))
    return steps


def _read_class(name: str, value: object) -> Terms:
    given, what = _terms(value, f"Class {name}", ("part", "ranks", "rest", "else")), f"class {name}"
    if "part" not in given:
        raise Refusal(f"In the articles, {what} has no part.", 'Add, for example: part = "1/8"')
    terms: Terms = {"part": str(parse_fraction(given["part"], f"part of {what}", 1))}
    if not isinstance(ranks := given.get("ranks", []), list):
        raise Refusal(f"The ranks of {what} must be a list.", 'Write it like ["captain"].')
    if ranks:
        terms["ranks"] = [slug(clean(rank, f"rank in {what}")) for rank in ranks]
    if _flag(given, "rest", what):
        terms["rest"] = True
    elif not ranks:
        raise Refusal(f"Nobody could be in {what}.", _RANKS_OR_REST)
    if "else" in given:
        terms["else"] = slug(clean(given["else"], f"else of {what}"))
    return terms


def _else_chain(classes: dict[str, Terms], name: str) -> Iterator[str]:
    for _ in range(len(classes) + 1):
        yield name
        if "else" not in classes[name]:
            return
        name = choose(classes[name]["else"], classes, "class")


def read_classes(value: object, key: str) -> dict[str, Terms]:
    given = _structure(value, key, {})
    if not isinstance(given, dict) or len(given) > MOST:
        raise Refusal(f"{key} must be a table of at most {MOST} classes.", f"Head it [{CLASSES}].")
    names = [slug(clean(name, "name of a class")) for name in given]
    _refuse_twice(names, "Two classes are named NAME.")
    classes = {n: _read_class(n, terms) for n, terms in zip(names, given.values(), strict=True)}
    if not classes:
        return {}
    if (total := sum((Fraction(terms["part"]) for terms in classes.values()), Fraction())) != 1:
        figure = mixed_number(total) if total.denominator < 10**9 else "another sum"
        raise Refusal(f"The classes' parts add up to {figure}, not 1.", "Change a part.")
    ranks = (rank for terms in classes.values() for rank in terms.get("ranks", ()))
    _refuse_twice(ranks, "The rank NAME is in two classes, or twice in one.")
    if sum("rest" in terms for terms in classes.values()) != 1:
        rest = either("rest = true", "to take everyone else")
        raise Refusal(
            message("Exactly one class needs {}, for the hands and any rank not listed.", rest)
        )
    for name in classes:
        chain = list(_else_chain(classes, name))
        if len(chain) > len(set(chain)):
            loop = " -> ".join(chain[: len(set(chain)) + 1])
            raise Refusal(f"The classes' else goes round in a loop: {loop}.", "Leave one else out.")
    return classes


def check_together(rules: Rulebook, currency: Currency) -> None:
    """Refuse articles that name a rank or an amount which this campaign does not have."""
    for rank_class in classes_of(rules):
        for rank in rank_class.ranks:
            if f"action.rank.{rank}.injury" not in rules.values:
                choose(rank, rules.names("action.rank"), f"rank, for class {rank_class.name},")
                raise Refusal(f"Class {rank_class.name} misspells the rank {shown(rank)}.")
    for step in rules.values.get(STEPS, ()):
        if "to_rank" in step and step["to_rank"] not in (ranks := rules.names("action.rank")):
            choose(step["to_rank"], ranks, f"rank, for the step {shown(step['name'])},")
            raise Refusal(f"The step {shown(step['name'])} misspells {shown(step['to_rank'])}.")
    amounts = {f"{TARIFF}.{part}": rules[f"{TARIFF}.{part}"] for part in rules.names(TARIFF)}
    for step in rules.values.get(STEPS, ()):
        amounts[f"The step {shown(step['name'])}"] = step.get("amount", "0")
    for where, amount in amounts.items():
        try:
            currency.parse(amount)
        except Refusal as refusal:
            raise Refusal(f"{where}: " + refusal.worded, refusal.advice) from None


def wiped(rules: Rulebook, values: Values) -> str:
    """What a preset would take away that the group wrote. Only a preset sets every rank."""
    if any(f"{SHARES}.{rank}" not in values for rank in rules.names("action.rank")):
        return ""
    lost = []
    if (steps := rules.values.get(STEPS)) and values.get(STEPS) == []:
        lost.append(f"the step{'s' * (len(steps) > 1)} {listed(shown(s['name']) for s in steps)}")
    classes = None if CLASSES in rules.marked else rules.values.get(CLASSES)
    if classes and values.get(CLASSES, classes) != classes:
        lost.append("the classes")
    unpriced = {key for key in values if key.startswith(TARIFF) and values[key] == "0"}
    if any(rules.values.get(key, "0") != "0" for key in unpriced - rules.marked):
        lost.append("prices in the tariff")
    return ", and ".join(lost)


def doubts_of_change(rules: Rulebook, values: Values) -> Iterator[str]:
    """Warnings about values that were set on these rules."""
    if lost := wiped(rules, values):
        yield f"the preset took away {lost}."
    for word, parts in LOOSE_PARTS.items():
        if values.get(f"{TARIFF}.{word}", "0") != "0":
            yield message(
                "the tariff now has a part called {}, which pays for no lost {}. "
                "To price those: {}.",
                shown(word),
                listed(map(term, parts), "or"),
                suggest("articles set", tariff=[f"{word}={values[f'{TARIFF}.{word}']}"]),
            )
