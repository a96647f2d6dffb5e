"""From a capture to her sale and division, and which prize a division is of."""

from tracker.engine.commands import Args
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.game.prizes.inputs import PRIZE
from tracker.game.prizes.records import Prize
from tracker.game.ships.inputs import SHIP
from tracker.game.ships.records import Ship
from tracker.guide.flow import FOR_COMMAND, FOR_TABLE, Flow
from tracker.guide.questions import Answers, Ask, pick

_MOST_CHOICES = 6
_NO_PRIZE = "none"


def _puts_off(answer: str) -> bool:
    return answer.lower() in ("", "n", "no")


def _division_of(narrator: Narrator, prize: Prize) -> Args:
    return {"ship": SHIP.spell(narrator, prize.captor), "prize": PRIZE.spell(narrator, prize.id)}


class Sale(Flow):
    """It takes her price, or `divide` to share the coin seized with her and keep the ship."""

    def __init__(self, narrator: Narrator, prize: Prize) -> None:
        assert prize.ship
        heading = f"{prize.title(narrator)} is {narrator.name(prize.captor)}'s prize."
        super().__init__("ship sell", {"ship": SHIP.spell(narrator, prize.ship)}, heading=heading)
        self.division = _division_of(narrator, prize)
        self.ask = Ask("price", "If she is sold now, type her price", "amount", blank="keeps her")
        if prize.waiting:
            prompt = f"Type her price, or divide to share the {narrator.money(prize.proceeds)} now"
            self.ask = Ask("price", prompt, "amount", ("divide",), blank="decides later")

    def questions(self, answers: Answers) -> list[Ask]:
        return [] if "price" in answers else [self.ask]

    def entry(self, answers: Answers) -> tuple[str, Args] | None:
        price = answers.get("price", "1")  # until it is known, any will show if she can be sold
        if _puts_off(price):
            return None
        if pick(price, self.ask.choices) in self.ask.choices:
            return "prize divide", self.division
        return "ship sell", self.args | {"amount": price}


class Proceeds(Flow):
    """It takes `yes`, or the charges to take off first."""

    def __init__(self, narrator: Narrator, prize: Prize) -> None:
        waiting = f"{narrator.money(prize.proceeds)} from {prize.title(narrator)}"
        heading = f"{waiting} wait for those who took her."
        super().__init__("prize divide", _division_of(narrator, prize), heading=heading)

    def questions(self, answers: Answers) -> list[Ask]:
        prompt = "To divide them, type yes, or the charges to take off first"
        ask = Ask("divide", prompt, "amount", ("yes",), blank="decides later")
        return [] if "divide" in answers else [ask]

    def entry(self, answers: Answers) -> tuple[str, Args] | None:
        answer = answers.get("divide", "yes")
        if _puts_off(answer):
            return None
        if pick(answer, ("yes",)) == "yes":
            return self.command, self.args
        return self.command, self.args | {"charges": [answer]}


class WhichPrize(Flow):
    """A division that names no prize, by a ship in whose chest some proceeds wait."""

    def __init__(self, narrator: Narrator, args: Args, waiting: list[Prize]) -> None:
        each = (f"{narrator.money(p.proceeds)} from {p.title(narrator)}" for p in waiting)
        super().__init__("prize divide", args, heading=f"Waiting: {'; '.join(each)}.")
        self.choices = (*(PRIZE.spell(narrator, prize.id) for prize in waiting), _NO_PRIZE)
        # An amount was typed for today's company unless the game master says otherwise.
        self.default = self.choices[0] if args.get("amount") is None else _NO_PRIZE

    def questions(self, answers: Answers) -> list[Ask]:
        prompt = f"Which prize is it ({_NO_PRIZE} pays today's company)"
        ask = Ask("which", prompt, "choice", self.choices, blank=f"for {self.default}")
        return [] if "which" in answers else [ask]

    def entry(self, answers: Answers) -> tuple[str, Args] | None:
        others = dict(answers)
        which = others.pop("which", "") or self.default
        args = self.args | others
        if pick(which, self.choices) == _NO_PRIZE:
            return self.command, args
        return self.command, args | {"prize": which}


def _waiting_for(narrator: Narrator, args: Args) -> list[Prize]:
    """The latest first."""
    if args.get("prize") is not None or args.get("ship") is None:
        return []
    ship = Resolver(narrator.state).named(args["ship"], Ship)
    return narrator.state.select(Prize, _MOST_CHOICES, captor=ship.id, waiting=True)[::-1]


@FOR_COMMAND.register("prize divide")
def _lacking_an_amount(narrator: Narrator, args: Args) -> Flow:
    waiting = _waiting_for(narrator, args) if args.get("amount") is None else []
    return WhichPrize(narrator, args, waiting) if waiting else Flow("prize divide", args)


@FOR_TABLE.register("prize divide")
def _in_guided_play(narrator: Narrator, args: Args) -> Flow | None:
    waiting = _waiting_for(narrator, args)
    return WhichPrize(narrator, args, waiting) if waiting else None
