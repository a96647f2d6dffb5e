"""One round of a boarding: the pools, who wins, and the loss."""

from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.boarding import InBoarding, fighters, side
from tracker.domain.command import Args, DiceFlag, Voice
from tracker.domain.kinds import Pick
from tracker.domain.losses import lose_person
from tracker.domain.records import BOOK, Boarding, Ids, Person, Pool, Round, Ship
from tracker.domain.scene import Event, Scene
from tracker.domain.ships import lose_masts
from tracker.errors import Question, Refusal
from tracker.history.places import key_of
from tracker.history.state import State
from tracker.rules.dice import parse_faces
from tracker.rules.pools import Side, compare, default_loss, extra_dice, sweeps
from tracker.text import name_key, plural

MAST = "mast"
LOSE = "lose"
_POOLS = {name: DiceFlag(name, lambda _, v: parse_faces(v)) for name in ("attacker", "defender")}


class RoundFought(Event, frozen=True, tag="round_fought.v1"):
    boarding: str
    attacker: Pool
    defender: Pool
    winner: str | None  # attacker or defender
    pair: int | None  # which pair decided, from 0; None if leftover dice did
    lost: Ids = ()  # empty for a mast
    stand_in: bool = False  # the rule on leftover dice settled it, and is one

    def evolve(self, state: State) -> None:
        boarding: Boarding = state[self.boarding]
        dice = self.attacker.dice, self.defender.dice
        fought = Round(key_of(state.place), *dice, self.winner, self.pair, self.lost)
        state[self.boarding] = replace(
            boarding, rounds=(*boarding.rounds, fought), rolled_on_turn=state[BOOK].turn
        )


def _throw(scene: Scene, purpose: str, ship: Ship, her: Side, extra: int) -> Pool:
    count = her.strength + extra
    roll = scene.cup.take(
        purpose,
        count,
        6,
        lambda: f"{ship.name} rolls {plural(count, 'die', 'dice')} ({her.explain(extra)})",
    )
    return Pool(ship.id, tuple(sorted(roll.faces, reverse=True)), roll.typed, extra)


def _throw_both(scene: Scene, ships: tuple[Ship, Ship], sides: tuple[Side, Side]) -> list[Pool]:
    pools, faults = [], []
    for thrower in zip(_POOLS, ships, sides, extra_dice(*sides), strict=True):
        try:
            pools.append(_throw(scene, *thrower))
        except Question as question:
            faults.append(question)
    if faults:
        faults[0].others = faults[1:]
        raise faults[0]
    return pools


def _options(ship: Ship, people: list[Person]) -> tuple[str, ...]:
    return (*[MAST] * bool(ship.masts), *dict.fromkeys(person.name for person in people))


class BoardRoll(InBoarding, frozen=True, tag="board roll"):
    """The loss may be chosen before the loser is known, so it is bound on each side it fits."""

    mast: bool = False
    picks: tuple[Pick, ...] = ()
    dice_flags = _POOLS

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        bound, choice = super().bind(binder, args), args.pop(LOSE, None)
        if choice is None or name_key(str(choice)) == MAST:
            return {**bound, "mast": choice is not None}
        boarding: Boarding = binder.state[bound["boarding"]]
        picks, everyone = [], []
        for id in (boarding.attacker, boarding.defender):
            people = fighters(binder.state, binder.state[id])
            everyone += people
            try:
                person = binder.aboard(choice, people, "")
            except Refusal:
                continue
            picks.append(Pick(id, person.id, person.name))
        if not picks:
            binder.aboard(choice, everyone, "in this fight")  # says what is wrong with the name
        return {**bound, "picks": tuple(picks)}

    def typed(self, voice: Voice) -> Args:
        chosen = MAST if self.mast else self.picks[0].spelt(voice) if self.picks else None
        return {**super().typed(voice), LOSE: chosen}

    def as_played(self, events: list[Event]) -> "BoardRoll":
        fought = next(event for event in events if isinstance(event, RoundFought))
        loser = fought.defender if fought.winner == "attacker" else fought.attacker
        picks = tuple(p for p in self.picks if p.ship == loser.ship and len(fought.lost) == 1)
        mast = self.mast and bool(fought.winner) and not fought.lost
        return replace(self, mast=mast, picks=picks)

    def decide(self, scene: Scene) -> None:
        boarding, state, rules = self.under_way(scene), scene.state, scene.rules
        if rules["boarding.one_roll_per_turn"] and boarding.rolled_on_turn == scene.book.turn:
            raise Refusal(
                "This boarding has had its round for the turn (boarding.one_roll_per_turn).",
                first=("turn",),
            )
        ships: tuple[Ship, Ship] = state[boarding.attacker], state[boarding.defender]
        sides = side(state, ships[0]), side(state, ships[1])
        ours, theirs = _throw_both(scene, ships, sides)
        winner, pair = compare(ours.dice, theirs.dice, rules["boarding.leftover_dice"])
        uneven = pair is None and len(ours.dice) != len(theirs.dice)
        stand_in = uneven and "boarding.leftover_dice" in rules.marked
        if not winner:
            scene.emit(RoundFought(boarding.id, ours, theirs, None, None, (), stand_in))
            return
        beaten = winner == "attacker"
        loser, lost = ships[beaten], fighters(state, ships[beaten])
        if not sweeps(sides[not beaten], sides[beaten], rules["boarding.kill_all_crew"]):
            lost = self._loss(scene, loser, lost, sides[beaten], (ours, theirs))
        ids = tuple(person.id for person in lost)
        scene.emit(RoundFought(boarding.id, ours, theirs, winner, pair, ids, stand_in))
        for person in lost:
            lose_person(scene, loser, state[person.id], "fell in a boarding")
        lose_masts(scene, loser.id, 0 if lost else 1)

    def _loss(
        self, scene: Scene, ship: Ship, people: list[Person], her: Side, pools: tuple[Pool, Pool]
    ) -> list[Person]:
        """Whom the loser gives up; nobody means a mast."""
        pick = next((pick for pick in self.picks if pick.ship == ship.id), None)
        if pick and (person := pick.among(people)):
            return [person]
        if self.mast and ship.masts:
            return []
        index = default_loss(her, scene.rules["boarding.default_loss"])
        usual = [] if index is None else [people[index]]
        chose = self.mast or bool(self.picks)
        # Refusing dice that the program rolled would let the table roll them again.
        misfit = pick or (chose and pools[0].typed and pools[1].typed)
        if not misfit and (LOSE not in scene.cup.hold or len(_options(ship, people)) < 2):
            return usual
        default = usual[0].name if usual else MAST
        options = (default, *(option for option in _options(ship, people) if option != default))
        dice = " against ".join(" ".join(map(str, pool.dice)) for pool in pools)
        named = "mast" if self.mast else (pick or self.picks[0]).name if chose else "choice"
        raise Question(
            f"{ship.name} loses the round, and has no {named} to give up. "
            f"She can lose: {', '.join(options)}.",
            LOSE,
            f"{dice}: {ship.name} loses. She gives up",
            options,
            blank=default,
        )
