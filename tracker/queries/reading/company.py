"""The pages of a character and of a ship, and the cards that lead to them."""

from typing import Any, TypedDict

from tracker.game.money.queries.purses import LineJson, purse
from tracker.game.money.records import LedgerLine
from tracker.game.people.queries import CareerJson, character
from tracker.game.people.records import Person
from tracker.game.prizes.records import Division, Prize
from tracker.game.ships.queries import ShipJson, ship
from tracker.game.ships.records import Ship
from tracker.history.places import Key, public
from tracker.queries.reading.reader import Asked, by_key, for_reading
from tracker.queries.view import Dated, View, dated

CHARTED = 60  # of a purse's latest movements
_HISTORIES = (
    *("service", "boardings", "actions", "wounds"),
    *("deeds", "awards", "captivities", "prisoners"),
)


class HarmJson(TypedDict):
    location: str
    damage: int
    healed: int


class PersonCard(TypedDict):
    id: Key
    name: str
    player: str | None
    rank: str
    ship: str | None
    status: str
    hp: int
    max_hp: int
    purse: int
    deeds: int
    wounds: list[HarmJson]  # the open ones
    lost: list[str]  # limbs and the like


class ShipCard(TypedDict):
    id: Key
    name: str
    faction: str | None
    status: str
    masts: int
    max_masts: int
    chest: int


class TakingJson(Dated):
    name: str
    status: str
    amount: int | None


class CharacterPageJson(TypedDict):
    career: CareerJson  # with this page's rows of each history, newest first
    figure: list[HarmJson]
    statement: list[LineJson]
    balances: list[int]
    has_older: bool


class ShipPageJson(TypedDict):
    ship: ShipJson
    prizes: list[TakingJson]
    divisions: list[TakingJson]
    statement: list[LineJson]
    balances: list[int]
    has_older: bool


def person_card(view: View, person: Person) -> PersonCard:
    return {
        "id": public(person.id),
        "name": person.name,
        "player": person.player,
        "rank": person.rank,
        "ship": view.narrator.optional(person.ship),
        "status": person.status(view.rules),
        "hp": person.hp,
        "max_hp": person.max_hp,
        "purse": person.purse,
        "deeds": person.deeds,
        "wounds": [
            {"location": wound.location, "damage": wound.damage, "healed": wound.healed}
            for wound in view.state.each(person.open_wounds)
        ],
        "lost": [maiming.part for maiming in view.state.each(person.maimings)],
    }


def ship_card(her: Ship) -> ShipCard:
    return {
        "id": public(her.id),
        "name": her.name,
        "faction": her.fleet or her.faction,
        "status": her.status,
        "masts": her.masts,
        "max_masts": her.max_masts,
        "chest": her.purse,
    }


def balances(view: View, holder: Person | Ship) -> list[int]:
    """Oldest first, from the balance that was brought forward."""
    lines = view.state.select(LedgerLine, CHARTED, holder=holder.id)
    return [lines[0].balance - lines[0].amount, *(line.balance for line in lines)] if lines else []


def tell_character(view: View, person: Person, asked: Asked) -> CharacterPageJson:
    view = for_reading(view, asked.reach)
    name = f"character:{person.name}"
    career: Any = character(view, name)
    lines = purse(view, name)["lines"]
    has_older = asked.has_older(lines, *(career[key] for key in _HISTORIES))
    for key in _HISTORIES:
        career[key] = asked.window(career[key])
    scars = [wound for wound in career["wounds"] if wound["healed"] >= wound["damage"]]
    return {
        "career": career,
        "figure": [*person_card(view, person)["wounds"], *scars],
        "statement": asked.window(lines),
        "balances": balances(view, person),
        "has_older": has_older,
    }


def tell_ship(view: View, her: Ship, asked: Asked) -> ShipPageJson:
    view = for_reading(view, asked.reach)
    name = f"ship:{her.name}"
    told, lines = ship(view, name), purse(view, name)["lines"]
    prizes, divisions = view.history(Prize, captor=her.id), view.history(Division, ship=her.id)
    has_older = asked.has_older(told["boardings"], lines, prizes, divisions)
    told["boardings"] = asked.window(told["boardings"])

    def title(division: Division) -> str:
        prize = view.state.find(division.prize)
        return prize.title(view.narrator) if prize else "A prize"

    return {
        "ship": told,
        "prizes": [
            {
                **dated(prize.when),
                "name": prize.title(view.narrator),
                "status": prize.status,
                "amount": prize.proceeds or None,
            }
            for prize in asked.window(prizes)
        ],
        "divisions": [
            {**dated(each.when), "name": title(each), "status": "divided", "amount": each.gross}
            for each in asked.window(divisions)
        ],
        "statement": asked.window(lines),
        "balances": balances(view, her),
        "has_older": has_older,
    }


def character_page(view: View, asked: Asked) -> CharacterPageJson:
    return tell_character(view, by_key(view, Person, asked.key), asked)


def ship_page(view: View, asked: Asked) -> ShipPageJson:
    return tell_ship(view, by_key(view, Ship, asked.key), asked)
