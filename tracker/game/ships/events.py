"""The events of a ship: fitting out, manoeuvres, losses, capture and sale."""

from collections.abc import Iterable, Iterator

from tracker.engine import names
from tracker.engine.events import Arrival, Event
from tracker.engine.narrator import Narrator, aside
from tracker.engine.records import now, replace, without
from tracker.game.boardings.sides import fighters
from tracker.game.calendar.days import left_or_returned
from tracker.game.fleets.records import enlist, fleet_of, note_sinking
from tracker.game.goods.records import seize_cargo
from tracker.game.ids import BoardingId, HolderId, PersonId, PrizeId, ShipId
from tracker.game.money.ledger import purse_name, transfer
from tracker.game.people.records import Person
from tracker.game.prizes.muster import bank_proceeds, prize_for_capture
from tracker.game.ships.records import Piece, Price, Ship, engage
from tracker.history.state import State
from tracker.presentation.messages import Mention, message
from tracker.rules.rulebook import MARK
from tracker.support.text import listed, plural

_EFFECTS = {
    "no-damage": "{ship} loses no mast to a ram",
    "not-pinned": "{ship} cannot be pinned",
    "does-not-pin": "{ship} pins no ship that rams her",
    "pins": "{ship} pins the ship that she rams",
    "kills": "{ship}'s ram kills one of the enemy's crew",
    "spares-players": "{ship}'s ram would kill, but a player's character is for you to wound",
    "saves-crew": "{ship}'s crew cannot be eliminated",
    "takes-mast": "{ship}'s ram takes a further mast",
}


class ShipCaptured(Event, frozen=True, tag="ship_captured.v1"):
    ship: ShipId
    by: ShipId
    faction: str | None

    def evolve(self, state: State) -> None:
        engage(state, self.ship, self.by)
        ship, prize = state[self.ship], prize_for_capture(state, self.ship, self.by)
        state[prize.id] = prize
        state[ship.id] = replace(
            ship,
            faction=self.faction,
            captured_by=self.by,
            captures=ship.captures + 1,
            prize=prize.id,
        )
        enlist(state, ship.id, prize.fleet)
        seize_cargo(state, ship.goods, prize.id)

    def tell(self, narrator: Narrator) -> str:
        colours = f", and now sails for the {self.faction} side" if self.faction else ""
        return f"{narrator.name(self.ship)} is captured by {narrator.name(self.by)}{colours}."


class ChestSeized(Event, frozen=True, tag="chest_seized.v1"):
    ship: ShipId
    by: ShipId
    amount: int

    def evolve(self, state: State) -> None:
        transfer(state, "plunder", self.amount, source=self.ship, to=self.by)
        if prize := state.find(state[self.ship].prize):
            state[prize.id] = replace(prize, proceeds=prize.proceeds + self.amount)

    def tell(self, narrator: Narrator) -> str:
        chest = purse_name(narrator, self.ship)
        return f"{narrator.name(self.by)} seizes {narrator.money(self.amount)} from {chest}."


class CompanyDisbanded(Event, frozen=True, tag="company_disbanded.v1"):
    """Nobody is left on her muster. Prisoners are still known as hers until they are freed."""

    ship: ShipId
    pieces: tuple[PersonId, ...] = ()
    hands: int = 0

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], people=(), hands=0)

    def tell(self, narrator: Narrator) -> str:
        gone = [narrator.name(id) for id in self.pieces]
        if self.hands:
            gone.append(plural(self.hands, "hand"))
        remark = aside(gone and f"{listed(gone)} off the books")
        ship = narrator.state.find(self.ship)
        fleet = fleet_of(narrator.state, ship) if ship else None
        aboard = "crew" if fleet and fleet.played else "company"  # the card game's word
        return f"{narrator.name(self.ship)}'s {aboard} is broken up{remark}."


class ShipSunk(Event, frozen=True, tag="ship_sunk.v1"):
    ship: ShipId

    def evolve(self, state: State) -> None:
        engage(state, self.ship)
        state[self.ship] = replace(state[self.ship], sunk=True, masts=0)
        left_or_returned(state, self.ship)
        note_sinking(state, self.ship)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} sinks."


class SinkingCredited(Event, frozen=True, tag="sinking_credited.v1"):
    ship: ShipId
    by: ShipId

    def evolve(self, state: State) -> None:
        engage(state, self.by)
        note_sinking(state, self.ship, self.by)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.by)} sank her."


class HandsLost(Event, frozen=True, tag="hands_lost.v1"):
    ship: ShipId
    hands: int
    cause: str | None = None

    def evolve(self, state: State) -> None:
        ship = state[self.ship]
        state[ship.id] = replace(ship, hands=ship.hands - self.hands)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} loses {plural(self.hands, 'hand')}{aside(self.cause)}."


class CharacterPutOut(Event, frozen=True, tag="character_put_out.v1"):
    moneyless = True

    person: PersonId
    boarding: BoardingId

    def evolve(self, state: State) -> None:
        boarding = state[self.boarding]
        state[boarding.id] = replace(boarding, out=(*boarding.out, self.person))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.person)} is out of this fight."


def with_card(sentence: str, card: str | None) -> str:
    return f"{sentence}\n{card}" if card else sentence


class EquipmentAdded(Event, frozen=True, tag="equipment_added.v1"):
    ship: ShipId
    item: Piece

    def evolve(self, state: State) -> None:
        ship = state[self.ship]
        state[ship.id] = replace(ship, equipment=(*ship.equipment, self.item))

    def tell(self, narrator: Narrator) -> str:
        item = self.item
        carries = f"{narrator.name(self.ship)} carries {item.name}"
        told = with_card(f"{carries}{aside(', '.join(item.abilities))}.", item.card)
        if item.reminders:
            told += f"\nReminder for {item.name}, to apply by hand: {' '.join(item.reminders)}"
        return told


class EquipmentRemoved(Event, frozen=True, tag="equipment_removed.v1"):
    ship: ShipId
    name: str

    def evolve(self, state: State) -> None:
        engage(state, self.ship)
        ship = state[self.ship]
        left = list(ship.equipment)
        del left[[item.name for item in left].index(self.name)]
        state[ship.id] = replace(ship, equipment=tuple(left))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} no longer carries {self.name}."


class ShipAdded(Event, frozen=True, tag="ship_added.v1"):
    moneyless = True

    ship: ShipId
    name: str
    masts: int
    faction: str | None = None
    hands: int = 0
    abilities: tuple[str, ...] = ()
    card: str | None = None

    def evolve(self, state: State) -> None:
        state[self.ship] = Ship(
            self.ship,
            self.name,
            now(state),
            faction=self.faction,
            masts=self.masts,
            max_masts=self.masts,
            hands=self.hands,
            abilities=self.abilities,
            card=self.card,
        )
        names.register(state, Ship, self.name, self.ship)

    def arrival(self) -> Arrival:
        return Arrival(self.ship, "ship", self.name)

    def tell(self, narrator: Narrator) -> str:
        fittings = [plural(self.masts, "mast")]
        if self.hands:
            fittings.append(plural(self.hands, "hand"))
        described = ", ".join([*fittings, *self.abilities])
        return with_card(
            f"{self.name}{aside(self.faction)} enters the books: {described}.", self.card
        )


def new_abilities(abilities: tuple[str, ...]) -> str:
    return f"has {listed(abilities) or 'no abilities'}"


class ShipEdited(Event, frozen=True, tag="ship_edited.v1"):
    """Only what is given changes. An empty faction is none."""

    ship: ShipId
    name: str | None = None
    faction: str | None = None
    hands: int | None = None
    masts: int | None = None  # her full number; those she has lost stay lost
    abilities: tuple[str, ...] | None = None
    was: str | None = None  # her old name, when she gets a new one

    def evolve(self, state: State) -> None:
        old = state[self.ship]
        if self.name:
            names.rename(state, old, self.name)
        full = old.max_masts if self.masts is None else self.masts
        state[old.id] = replace(
            old,
            name=self.name or old.name,
            faction=old.faction if self.faction is None else self.faction or None,
            hands=old.hands if self.hands is None else self.hands,
            masts=max(0, old.masts + full - old.max_masts),
            max_masts=full,
            abilities=old.abilities if self.abilities is None else self.abilities,
        )

    def tell(self, narrator: Narrator) -> str:
        changes = []
        if self.name:
            changes.append(f"is renamed {self.name}")
        if self.faction is not None:
            changes.append(f"sails for {self.faction or 'no faction'}")
        if self.hands is not None:
            changes.append(f"musters {plural(self.hands, 'hand')}")
        if self.masts is not None:
            changes.append(f"is rigged for {plural(self.masts, 'mast')}")
        if self.abilities is not None:
            changes.append(new_abilities(self.abilities))
        return f"{self.was or narrator.name(self.ship)} {listed(changes)}."


class HandsMoved(Event, frozen=True, tag="hands_moved.v1"):
    ship: ShipId
    to: ShipId
    hands: int

    def evolve(self, state: State) -> None:
        for id, change in ((self.ship, -self.hands), (self.to, self.hands)):
            state[id] = replace(state[id], hands=state[id].hands + change)

    def tell(self, narrator: Narrator) -> str:
        ship, to = narrator.name(self.ship), narrator.name(self.to)
        return f"{ship} sends {plural(self.hands, 'hand')} aboard {to}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        ship, to = narrator.state[self.ship], narrator.state[self.to]
        counts = f"{ship.name} now has {ship.hands:,}, and {to.name} {to.hands:,}."
        return f"{self.tell(narrator)}\n{counts}"


class ShipMoved(Event, frozen=True, tag="ship_moved.v1"):
    ship: ShipId

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} moves."


def faces(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


class ShotsFired(Event, frozen=True, tag="shots_fired.v1"):
    moneyless = True

    ship: ShipId
    target: ShipId
    hits: int
    dice: tuple[int, ...] = ()

    def evolve(self, state: State) -> None:
        engage(state, self.ship, self.target)
        if self.hits > state[self.target].masts:
            note_sinking(state, self.target, self.ship)

    def tell(self, narrator: Narrator) -> str:
        ship, target = narrator.name(self.ship), narrator.name(self.target)
        harm = f"scores {plural(self.hits, 'hit')}" if self.hits else "misses"
        return f"{ship} fires on {target}{aside(faces(self.dice))} and {harm}."


def reminder_lines(state: State, *ids: ShipId) -> Iterator[str]:
    """Those of each ship, of her equipment, and of everyone aboard who can fight."""
    for ship in state.each(ids):
        bearers = [(ship.name, ship.reminders)]
        bearers += [(f"{item.name} of {ship.name}", item.reminders) for item in ship.equipment]
        bearers += [(f"{one.name} of {ship.name}", one.reminders) for one in fighters(state, ship)]
        for name, reminders in dict.fromkeys(bearers):
            if reminders:
                yield f"Reminder, {name}: {' '.join(reminders)}"


class AttackUnreported(Event, frozen=True, tag="attack_unreported.v1"):
    """Shots or a ram, entered with their dice but not with what they did."""

    ship: ShipId
    target: ShipId
    ram: bool
    dice: tuple[int, ...]

    def evolve(self, state: State) -> None:
        engage(state, self.ship, self.target)

    def tell(self, narrator: Narrator) -> str:
        ship, target = narrator.name(self.ship), narrator.name(self.target)
        verb = "rams" if self.ram else "fires on"
        return f"{ship} {verb} {target}{aside(faces(self.dice))}; the result is not recorded."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        reminders = reminder_lines(before, self.ship, self.target) if self.ram else []
        return "\n".join([self.tell(narrator), *reminders])

    def doubts(self, narrator: Narrator, before: State) -> Iterator[str]:
        yield message(
            "dice alone take no mast from {}. For a result, it needed {}, even if that is 0.",
            narrator.name(self.target),
            Mention("masts" if self.ram else "hits"),
        )


class MastsLost(Event, frozen=True, tag="masts_lost.v1"):
    moneyless = True

    ship: ShipId
    masts: int
    cause: str | None = None

    def evolve(self, state: State) -> None:
        engage(state, self.ship)
        ship = state[self.ship]
        state[ship.id] = replace(ship, masts=ship.masts - self.masts)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} loses {masts_in_words(self.masts)}{aside(self.cause)}."


class MastsRepaired(Event, frozen=True, tag="masts_repaired.v1"):
    ship: ShipId
    masts: int

    def evolve(self, state: State) -> None:
        ship = state[self.ship]
        state[ship.id] = replace(ship, masts=ship.masts + self.masts)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} repairs {masts_in_words(self.masts)}."


class ShipPinned(Event, frozen=True, tag="ship_pinned.v1"):
    moneyless = True

    ship: ShipId
    to: ShipId

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], pinned_to=self.to)
        rammed = state[self.to]
        state[rammed.id] = replace(rammed, pinning=(*rammed.pinning, self.ship))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} is pinned to {narrator.name(self.to)}."


class PinReleased(Event, frozen=True, tag="pin_released.v1"):
    moneyless = True

    ship: ShipId
    by: ShipId

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], pinned_to=None)
        rammed = state[self.by]
        state[rammed.id] = replace(rammed, pinning=without(rammed.pinning, self.ship))

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.ship)} is no longer pinned to {narrator.name(self.by)}."


class ShipRammed(Event, frozen=True, tag="ship_rammed.v1"):
    moneyless = True

    ship: ShipId
    target: ShipId
    masts: int
    dice: tuple[int, ...] = ()

    def evolve(self, state: State) -> None:
        engage(state, self.ship, self.target)

    def tell(self, narrator: Narrator) -> str:
        ship, target = narrator.name(self.ship), narrator.name(self.target)
        harm = "" if self.masts else " for no damage"
        return f"{ship} rams {target}{aside(faces(self.dice))}{harm}."

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        return "\n".join([self.tell(narrator), *reminder_lines(before, self.ship, self.target)])


class RamChanged(Event, frozen=True, tag="ram_changed.v1"):
    """Why a ram went otherwise than usual. The events after it carry that out."""

    ship: ShipId
    bearer: HolderId  # the ship herself, or someone aboard
    ability: str
    effect: str  # a key of _EFFECTS
    stand_in: bool = False

    def tell(self, narrator: Narrator) -> str:
        whose = "" if self.bearer == self.ship else f"{narrator.name(self.bearer)}'s "
        ability = f"{whose}{self.ability}{MARK if self.stand_in else ''}"
        return f"{_EFFECTS[self.effect].format(ship=narrator.name(self.ship))} ({ability})."


class RemindersNoted(Event, frozen=True, tag="reminders_noted.v1"):
    bearer: HolderId
    reminders: tuple[str, ...]

    def evolve(self, state: State) -> None:
        bearer = state[self.bearer]
        if isinstance(bearer, Ship | Person):
            state[bearer.id] = replace(bearer, reminders=self.reminders)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.bearer)
        if not self.reminders:
            return f"{name} has no reminders."
        return f"Reminder for {name}, to apply by hand: {' '.join(self.reminders)}"


class PointsSet(Event, frozen=True, tag="points_set.v1"):
    prices: tuple[Price, ...]

    def evolve(self, state: State) -> None:
        for price in self.prices:
            bearer = state[price.bearer]
            if isinstance(bearer, Ship) and price.equipment:
                by_name = dict(bearer.equipment_points) | {price.equipment: price.points}
                state[bearer.id] = replace(bearer, equipment_points=tuple(by_name.items()))
            elif isinstance(bearer, Ship | Person):
                state[bearer.id] = replace(bearer, points=price.points)

    def tell(self, narrator: Narrator) -> str:
        named = [(p.equipment or narrator.name(p.bearer), p.points) for p in self.prices]
        if len(named) == 1:
            return f"{named[0][0]} is worth {plural(named[0][1], 'point')}."
        return f"Points: {', '.join(f'{name} {points:,}' for name, points in named)}."


class ShipSold(Event, frozen=True, tag="ship_sold.v1"):
    ship: ShipId
    amount: int
    to: HolderId | None  # who is paid
    prize: PrizeId | None = None  # whose proceeds the price joins

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], sold=True)
        left_or_returned(state, self.ship)
        if self.prize:
            bank_proceeds(state, self.prize, self.amount)
        else:
            transfer(state, "sale", self.amount, to=self.to, memo=self.ship)

    def tell(self, narrator: Narrator) -> str:
        sold = f"{narrator.name(self.ship)} is sold for {narrator.money(self.amount)}"
        if self.prize:
            return f"{sold}, which wait in {purse_name(narrator, self.to)} for those who took her."
        return f"{sold}, paid to {purse_name(narrator, self.to)}."


def masts_in_words(count: int) -> str:
    return "a mast" if count == 1 else plural(count, "mast")
