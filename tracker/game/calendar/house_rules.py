"""Changing the rules. A change governs only what follows it."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import Kind, argument, supplied
from tracker.engine.kinds import ENCODING, FILE, Settings, Text
from tracker.engine.narrator import Narrator
from tracker.engine.records import RULES
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.history.state import State
from tracker.rules import articles, house_rules
from tracker.rules.coins import Currency
from tracker.rules.rule_files import parse_rules, preset_articles
from tracker.rules.rulebook import MARK, Rulebook, Values, setting
from tracker.support.text import slug


class _Articles(Text):
    choices = ("roberts", "phillips", "equal", "buccaneer", "eighths")
    label = "|".join(choices)


ARTICLES = _Articles("articles")
_SETTINGS = Settings("KEY=VALUE", names=("rule",))


class RulesChanged(Event, frozen=True, tag="rules_changed.v1"):
    values: Values
    stand_ins: tuple[str, ...] = ()

    def evolve(self, state: State) -> None:
        state[RULES] = house_rules.changed(state[RULES], self.values, self.stand_ins)

    def tell(self, narrator: Narrator) -> str:
        changes = (
            f"{key} = {setting(value)}{MARK if key in self.stand_ins else ''}"
            for key, value in self.values.items()
        )
        return f"House rules from here on: {'; '.join(changes) or 'as they were'}."


def checked_change(
    rules: Rulebook, currency: Currency, values: Values, stand_ins: tuple[str, ...]
) -> RulesChanged:
    """The change, with stand-ins for what it leaves unsaid, if the rules hold together after it."""
    filled = house_rules.complete(rules, values)
    change = RulesChanged(values | filled, (*stand_ins, *filled))
    after = house_rules.changed(rules, change.values, change.stand_ins)
    house_rules.check_whole(after)
    articles.check_together(after, currency)
    return change


class RulesSet(Command, frozen=True, tag="rules set"):
    """Change house rules from here on. Earlier results stand."""

    examples = (
        "rules set boarding.leftover_dice=win action.attitude.heroic.injury=2",
        "rules set articles=equal",
    )
    inputs = (argument("values", _SETTINGS, "Keys are in rules show.", many=True),)

    values: Values

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        values: Values = {}
        given: set[str] = set()
        for key, value in _SETTINGS.pairs(args.pop("values")):
            if slug(key) == "articles":
                rule = "articles"
                values |= preset_articles(value, resolver.rules)
            else:
                rule, values[rule] = house_rules.check(key, value, resolver.rules.values)
            if rule in given:
                raise Refusal(f"{rule} is given more than once.", "Give each rule one value.")
            given.add(rule)
        return {"values": values}

    def retyped(self, narrator: Narrator) -> Args:
        return {"values": [f"{key}={setting(value)}" for key, value in self.values.items()]}

    def decide(self, ctx: Context) -> None:
        ctx.emit(checked_change(ctx.rules, ctx.currency, self.values, ()))


class RulesLoad(Command, frozen=True, tag="rules load"):
    """Take house rules from a file. The log keeps their values."""

    examples = ("rules load house.toml",)
    inputs = (
        argument("file", FILE, "All the rules or only some, as TOML."),
        ENCODING,
        supplied("rules", Kind()),
    )

    values: Values
    stand_ins: tuple[str, ...] = ()
    file: str = "rules.toml"

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        if "rules" not in args:
            raise Refusal("The rules are missing.")
        values, stand_ins = parse_rules(args.pop("rules"), resolver.rules)
        return {"values": values, "stand_ins": stand_ins}

    def _differs(self, key: str, rules: Rulebook) -> bool:
        same_value = setting(rules.values.get(key)) == setting(self.values[key])
        return not same_value or (key in rules.marked) != (key in self.stand_ins)

    def decide(self, ctx: Context) -> None:
        news = {key: value for key, value in self.values.items() if self._differs(key, ctx.rules)}
        stand_ins = tuple(key for key in self.stand_ins if key in news)
        ctx.emit(checked_change(ctx.rules, ctx.currency, news, stand_ins))
