"""Giving points to what is already in the books."""

from tracker.engine import names
from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.inputs import Kind, argument, supplied
from tracker.engine.kinds import DRY_RUN, NEW_NAME, several
from tracker.engine.resolver import Resolver
from tracker.errors import Refusal
from tracker.game.ids import ShipId
from tracker.game.people.inputs import one_of
from tracker.game.people.records import Person
from tracker.game.secrets.records import secret_behind
from tracker.game.ships.commands.fitting import set_prices
from tracker.game.ships.inputs import CARD_LIST, CARDS_ENCODING, POINTS, SHIP, THE_SHIP, afloat
from tracker.game.ships.records import Price, Ship
from tracker.history.state import State
from tracker.presentation.suggestions import Blank, tip
from tracker.support.text import name_key


class CrewEdit(Command, frozen=True, tag="crew edit"):
    """Give points to a crew piece or to equipment, and to its namesakes aboard."""

    form_title = "Price a crew piece or equipment"
    synonyms = ("points", "cost")
    examples = ("crew edit Zephyr Oarsman --points 1",)
    inputs = (
        THE_SHIP,
        argument("name", NEW_NAME, "Its name, or enough of it.", label="NAME"),
        POINTS._replace(required=True),
    )

    ship: ShipId
    name: str
    points: int

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        ship, typed = resolver.named(args["ship"], Ship), NEW_NAME.read(resolver, args.pop("name"))
        people = resolver.state.each(ship.people)
        aboard = [person.name for person in people] + [item.name for item in ship.equipment]
        known = list({name_key(name): name for name in aboard}.values())
        found = [known[index] for index in names.best_matches(typed, known)]
        if found[1:]:
            raise names.ambiguous(typed, found)
        return {
            "name": found[0] if found else one_of(resolver, typed, people, f"in {ship.name}").name
        }

    def decide(self, ctx: Context) -> None:
        ship, key = afloat(ctx, self.ship), name_key(self.name)
        people = [each for each in ctx.state.each(ship.people) if name_key(each.name) == key]
        items = dict.fromkeys(each.name for each in ship.equipment if name_key(each.name) == key)
        if not (people or items):
            raise Refusal(f"{self.name} is not in {ship.name}.", about="name")
        prices = [Price(person.id, self.points) for person in people]
        set_prices(ctx, [*prices, *(Price(ship.id, self.points, item) for item in items)])


class CardsPrice(Command, frozen=True, tag="cards price"):
    """Give unpriced ships, people and equipment the points on their cards."""

    form_title = "Price ships from the card list"
    synonyms = ("points", "cost")
    examples = ("cards price --cards cards.csv --dry-run", "cards price Zephyr --cards cards.csv")
    inputs = (
        argument("ship", SHIP, "Default: all in play but secret ones.", required=False, many=True),
        CARD_LIST,
        CARDS_ENCODING,
        DRY_RUN,
        supplied("prices", Kind()),
    )

    prices: tuple[Price, ...]
    ship: tuple[ShipId, ...] = ()
    cards: str | None = None  # the card list's file name, if it was typed

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        """`prices` is a function that looks up what is unpriced aboard some ships."""
        look_up, state = args.pop("prices", None), resolver.state
        if not callable(look_up):
            raise Refusal(
                "Points are read from the card list.",
                tip("Use", "cards price", cards=Blank("FILE")),
            )
        ships = [resolver.named(name, Ship) for name in several(args.get("ship"))]
        ships = ships or [
            s for s in state.select(Ship) if s.in_play and not secret_behind(state, s)
        ]
        return {"prices": look_up(resolver, list(dict.fromkeys(ships)))}

    def decide(self, ctx: Context) -> None:
        set_prices(ctx, [price for price in self.prices if self._still_wanted(ctx.state, price)])
        if not ctx.events:
            raise Refusal("Nothing that it priced is in play and unpriced at this point.")

    def _still_wanted(self, state: State, price: Price) -> bool:
        """A correction may since have priced it, or taken it out of play or out of the story."""
        bearer = state.find(price.bearer)
        if isinstance(bearer, Person):
            ship = None if bearer.dead else state.find(bearer.ship)
            return bearer.points is None and self._covers(ship)
        if not (isinstance(bearer, Ship) and self._covers(bearer)):
            return False
        if not price.equipment:
            return bearer.points is None
        carried = any(item.name == price.equipment for item in bearer.equipment)
        return carried and bearer.points_of(price.equipment) is None

    def _covers(self, ship: Ship | None) -> bool:
        return ship is not None and (ship.id in self.ship if self.ship else ship.in_play)
