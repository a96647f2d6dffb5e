"""The events of a boarding: its start, each round as it was fought, and its end."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.engine.records import HEADER, now, replace
from tracker.game.boardings.records import OPEN_BOARDINGS, Boarding, Round
from tracker.game.boardings.sides import side
from tracker.game.ids import BoardingId, PersonId, ShipId
from tracker.game.people.events import add_milestone
from tracker.game.ships.events import reminder_lines
from tracker.game.ships.records import engage
from tracker.history.places import key_of, public
from tracker.history.state import State
from tracker.rules.abilities import WIN_TAKES_MAST, boarding_effects
from tracker.rules.rulebook import MARK
from tracker.support.text import name_key

_ENDINGS = {
    "attacker-won": "the attacker has won",
    "defender-won": "the defender has won",
    "called-off": "it is called off",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_WIDEST_NAME = 24


class BoardingStarted(Event, frozen=True, tag="boarding_started.v1"):
    moneyless = True

    boarding: BoardingId
    attacker: ShipId
    defender: ShipId

    def evolve(self, state: State) -> None:
        id = self.boarding
        state[id] = Boarding(id, now(state), self.attacker, self.defender)
        OPEN_BOARDINGS.add(state, id)
        engage(state, self.attacker, self.defender)
        for ship in (state[self.attacker], state[self.defender]):
            state[ship.id] = replace(ship, boarding=id)
            for member in ship.people:
                person = state[member]
                if not (person.piece or person.captivity):
                    state[member] = replace(person, boardings=person.boardings + 1)
                    add_milestone(state, member, "boarding", id, ship.id)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.attacker)} boards {narrator.name(self.defender)}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        lines = [self.tell(narrator)]
        for ship in before.each((self.attacker, self.defender)):
            lines += boarding_effects(narrator.rules, ship.name, side(before, ship).abilities)
        return "\n".join([*lines, *reminder_lines(before, self.attacker, self.defender)])

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        attacker, defender = before.each((self.attacker, self.defender))
        if attacker.fleet and name_key(attacker.fleet) == name_key(defender.fleet or ""):
            yield f"{attacker.name} and {defender.name} are both of one fleet, {attacker.fleet}."


class BoardingEnded(Event, frozen=True, tag="boarding_ended.v1"):
    boarding: BoardingId
    result: str  # attacker-won, defender-won or called-off

    def evolve(self, state: State) -> None:
        boarding = state[self.boarding]
        state[boarding.id] = replace(boarding, result=self.result, ended=key_of(state.place))
        OPEN_BOARDINGS.remove(state, boarding.id)
        for ship in (boarding.attacker, boarding.defender):
            state[ship] = replace(state[ship], boarding=None)

    def tell(self, narrator: Narrator) -> str:
        return f"Boarding {public(self.boarding)} is over: {_ENDINGS[self.result]}."


class Pool(Struct, frozen=True, gc=False):
    ship: ShipId
    dice: tuple[int, ...]  # high to low
    typed: bool
    extra: int  # how many of them abilities gave


def pool_faces(dice: Sequence[int], pair: int | None) -> str:
    """`4 [2] 2`, with the die that decided in brackets."""
    return " ".join(f"[{face}]" if n == pair else str(face) for n, face in enumerate(dice))


class RoundFought(Event, frozen=True, tag="round_fought.v1"):
    moneyless = True

    boarding: BoardingId
    attacker: Pool
    defender: Pool
    winner: str | None  # attacker or defender
    pair: int | None  # which pair decided, from 0; None if leftover dice did
    lost: tuple[PersonId, ...] = ()  # empty for a mast
    stand_in: bool = False  # the rule on leftover dice settled it, and is one

    @property
    def winner_and_loser(self) -> tuple[Pool, Pool]:
        if self.winner == "attacker":
            return self.attacker, self.defender
        return self.defender, self.attacker

    def evolve(self, state: State) -> None:
        boarding, when = state[self.boarding], now(state)
        id, number = Round.id_for(when.entry), boarding.rounds + 1
        state[id] = Round(
            id,
            when,
            boarding.id,
            number,
            self.attacker.dice,
            self.defender.dice,
            self.winner,
            self.pair,
            self.lost,
        )
        state[boarding.id] = replace(
            boarding, rounds=number, last_round=id, rolled_on_turn=state[HEADER].turn
        )

    def _verdict(self, narrator: Narrator) -> str:
        if not self.winner:
            leftover = f" Leftover dice do not count{MARK}." if self.stand_in else ""
            return f"a tie, and nothing is lost.{leftover}"
        winner, loser = self.winner_and_loser
        name = narrator.name(winner.ship)
        if (n := self.pair) is None:
            return f"{name} wins on leftover dice{MARK if self.stand_in else ''}."
        where = f"the {_ORDINALS[n]} pair" if n < len(_ORDINALS) else f"pair {n + 1}"
        return f"{name} wins, {winner.dice[n]} against {loser.dice[n]} on {where}."

    def tell(self, narrator: Narrator) -> str:
        fought = narrator.state.find(Round.id_for(narrator.entry))
        in_force = fought and fought.boarding == self.boarding
        title = f"Round {fought.number}" if fought and in_force else "A round"
        lines, pools = [f"{title}: {self._verdict(narrator)}"], (self.attacker, self.defender)
        width = min(_WIDEST_NAME, max(len(narrator.name(pool.ship)) for pool in pools))
        span = max(len(pool_faces(pool.dice, self.pair)) for pool in pools)
        for pool in pools:
            dice, how = pool_faces(pool.dice, self.pair), narrator.how(pool.typed)
            lines.append(f"  {narrator.name(pool.ship):<{width}}  {dice:<{span}}  ({how})")
        return "\n".join(lines)


class FurtherMastTaken(Event, frozen=True, tag="further_mast_taken.v1"):
    """Why a round cost a mast besides its usual loss. The next event takes the mast."""

    moneyless = True

    by: ShipId
    stand_in: bool = False

    def evolve(self, state: State) -> None:
        id = Round.id_for(now(state).entry)
        state[id] = replace(state[id], further_mast=True)

    def tell(self, narrator: Narrator) -> str:
        ability = WIN_TAKES_MAST + (MARK if self.stand_in else "")
        return f"{narrator.name(self.by)}'s win also takes a mast ({ability})."


class ColoursStruck(Event, frozen=True, tag="colours_struck.v1"):
    ship: ShipId
    stand_in: bool = False

    def evolve(self, state: State) -> None:
        id = Round.id_for(now(state).entry)
        state[id] = replace(state[id], struck=True)

    def tell(self, narrator: Narrator) -> str:
        return (
            f"{narrator.name(self.ship)} has no mast, and her crew cannot be eliminated, "
            f"so she strikes her colours{MARK if self.stand_in else ''}."
        )
