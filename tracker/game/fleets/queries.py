"""How each fleet and each character has done, in all or on one night."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import TypedDict

from tracker.engine.inputs import EVERYONE
from tracker.game.calendar.queries import ONE_SESSION
from tracker.game.money.records import Award, Deed, LedgerLine
from tracker.game.people.records import Person
from tracker.game.prizes.records import Division, Payout, Prize
from tracker.game.ships.records import Ship
from tracker.history.places import story_order
from tracker.queries.declaring import query
from tracker.queries.view import View
from tracker.support.text import name_key


class FleetStanding(TypedDict):
    name: str
    ships: int  # in play
    taken: int
    lost: int  # to capture
    gold: int  # in her ships' chests; for one night, what they gained


class CharacterStanding(TypedDict):
    name: str
    player: str | None
    dead: bool
    deeds: int
    extra_shares: str
    prize_money: int


class StandingsJson(TypedDict):
    session: int | None
    fleets: list[FleetStanding]
    characters: list[CharacterStanding]


def _gains(view: View, session: int, ships: list[Ship], prizes: list[Prize]) -> Counter[str | None]:
    """By fleet. Until a ship is taken, and as she is, her chest counts for those who lose her."""
    fleets: dict[str, str | None] = {ship.id: ship.fleet for ship in ships}
    captures: dict[str | None, list[Prize]] = defaultdict(list)
    for prize in prizes:
        captures[prize.ship].append(prize)

    def order(record: Prize | LedgerLine) -> tuple[float, ...]:
        return story_order(view.place(record.when.entry))

    gains: Counter[str | None] = Counter()
    for line in view.state.select(LedgerLine):
        if line.when.session == session:
            to_come = (each for each in captures.get(line.holder, ()) if order(each) >= order(line))
            gains[next((each.lost_by for each in to_come), fleets.get(line.holder))] += line.amount
    return gains


def _fleets(view: View, session: int | None) -> list[FleetStanding]:
    fleets: dict[str, FleetStanding] = {}

    def fleet(name: str) -> FleetStanding:
        empty: FleetStanding = {"name": name, "ships": 0, "taken": 0, "lost": 0, "gold": 0}
        return fleets.setdefault(name_key(name), empty)

    ships = view.state.select(Ship, in_a_fleet=True)
    prizes = view.state.select(Prize, among_fleets=True)
    prizes = [prize for prize in prizes if session in (None, prize.when.session)]
    for ship in ships:
        hers = fleet(str(ship.fleet))
        hers["ships"] += ship.in_play
        hers["gold"] += 0 if session else ship.purse
    for prize in prizes:
        if prize.fleet:
            fleet(prize.fleet)["taken"] += 1
        if prize.lost_by:
            fleet(prize.lost_by)["lost"] += 1
    if session and fleets:
        for name, gain in _gains(view, session, ships, prizes).items():
            if name:
                fleet(name)["gold"] += gain
    return sorted(fleets.values(), key=lambda each: (each["lost"] - each["taken"], -each["gold"]))


def _standing(person: Person, deeds: int, shares: object, money: int) -> CharacterStanding:
    return {
        "name": person.name,
        "player": person.player,
        "dead": person.dead,
        "deeds": deeds,
        "extra_shares": str(shares),
        "prize_money": money,
    }


def _on_the_night(view: View, people: list[Person], session: int) -> list[CharacterStanding]:
    select = view.state.select
    deeds = Counter(deed.person for deed in select(Deed) if deed.when.session == session)
    shares: dict[str, Fraction] = defaultdict(Fraction)
    for award in select(Award):
        if award.when.session == session and award.shares and not award.revoked_by:
            shares[award.person] += Fraction(award.shares)
    money: Counter[str] = Counter()
    for division in select(Division):
        if division.when.session == session:
            money.update(
                {each.person: each.amount for each in select(Payout, division=division.id)}
            )
    return [_standing(p, deeds[p.id], shares[p.id], money[p.id]) for p in people]


def _characters(view: View, session: int | None) -> list[CharacterStanding]:
    people = view.state.select(Person, in_the_standings=True)
    if session:
        rows = _on_the_night(view, people, session)
    else:
        rows = [_standing(p, p.deeds, p.extra_shares, p.prize_money) for p in people]

    def merit(row: CharacterStanding) -> tuple[int, Fraction, int]:
        return row["deeds"], Fraction(row["extra_shares"]), row["prize_money"]

    return sorted((r for r in rows if r["player"] or any(merit(r))), key=merit, reverse=True)


@query(
    "standings",
    "standings",
    "standings --session 3",
    inputs=(ONE_SESSION,),
    title="See the standings",
    open_to=EVERYONE,
)
def standings(view: View, session: object = None) -> StandingsJson:
    """Ships taken and lost by each fleet, and each character's deeds and prize money."""
    number = None if session is None else view.session(session).number
    if number and view.session(number).end:  # the fleets are as that night left them
        view = view.at(f"session:{number}")
    return {
        "session": number,
        "fleets": _fleets(view, number),
        "characters": _characters(view, number),
    }
