"""Founding a campaign: its first entry, which also fixes its currency and holds all its rules."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument, option
from tracker.engine.kinds import ENCODING, FILE, NEW_NAME, Choice
from tracker.engine.narrator import Narrator
from tracker.engine.records import HEADER, RULES, Header
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.calendar.house_rules import ARTICLES, checked_change
from tracker.game.calendar.sessions import GAME_DATE
from tracker.history.state import State
from tracker.rules import house_rules
from tracker.rules.added_keys import with_added_keys
from tracker.rules.coins import CURRENCIES
from tracker.rules.rule_files import default_rules, parse_rules
from tracker.rules.rulebook import Rulebook, Values
from tracker.support.text import clean

_CURRENCY = Choice("currency", *CURRENCIES)


class CampaignFounded(Event, frozen=True, tag="campaign_founded.v1"):
    name: str
    currency: str
    date: str | None
    rules: Values
    stand_ins: tuple[str, ...]

    def evolve(self, state: State) -> None:
        state[HEADER] = Header(self.name, self.currency, self.date)
        state[RULES] = with_added_keys(Rulebook(self.rules, self.stand_ins))

    def tell(self, narrator: Narrator) -> str:
        date = f", {self.date}" if self.date else ""
        currency = self.currency.replace("-", " ")
        return f"Here begins the log of {self.name}{date}. The books are kept in {currency}."


class Init(Command, frozen=True, tag="init"):
    """Start a campaign in a new file."""

    examples = ('init "The Spanish Main"', "init Revenge --currency pounds --date 1744-06-01")
    inputs = (
        argument("name", NEW_NAME, "The campaign's name.", label="NAME"),
        option("currency", _CURRENCY, "Fixed for good. Default: livres."),
        option("articles", ARTICLES, "How prizes are divided. Default: roberts."),
        GAME_DATE,
        option("rules", FILE, "House rules, as TOML."),
        ENCODING,
    )

    name: str
    values: Values
    stand_ins: tuple[str, ...]
    currency: str
    articles: str
    date: str | None = None

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        """By now `rules` is the text of the file."""
        if resolver.state.find(HEADER):
            raise Refusal("This campaign is already founded.")
        currency = CURRENCIES[_CURRENCY.read(resolver, args.setdefault("currency", "livres"))]
        rules = default_rules(clean(args.setdefault("articles", "roberts"), "articles"))
        if "rules" in args:
            change = checked_change(rules, currency, *parse_rules(args.pop("rules"), rules))
            rules = house_rules.changed(rules, change.values, change.stand_ins)
        return {"values": rules.values, "stand_ins": rules.stand_ins}

    def decide(self, ctx: Context) -> None:
        ctx.emit(CampaignFounded(self.name, self.currency, self.date, self.values, self.stand_ins))
