"""A ship as she stands."""

from msgspec import Struct

from tracker.engine.names import Named
from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, When, replace
from tracker.game.ids import (
    AccountId,
    ActionId,
    BoardingId,
    DebtId,
    GoodsId,
    HolderId,
    PersonId,
    PrizeId,
    ShipId,
)
from tracker.history.state import State


class Piece(Struct, frozen=True, omit_defaults=True, gc=False):
    """Equipment. Events hold it, so its fields never change."""

    name: str
    abilities: tuple[str, ...] = ()
    reminders: tuple[str, ...] = ()
    card: str | None = None


class NewPiece(Piece, frozen=True):
    """Equipment or a crew piece that is yet to come aboard."""

    points: int | None = None


class Price(Struct, frozen=True, omit_defaults=True, gc=False):
    bearer: HolderId  # a ship or a person
    points: int
    equipment: str | None = None  # it is the price of this, aboard that ship


class Rig(Struct, frozen=True, gc=False):
    """What a refit puts back."""

    masts: int
    max_masts: int
    pieces: tuple[PersonId, ...]
    faction: str | None
    fleet: str | None
    equipment: tuple[Piece, ...] = ()


def engage(state: State, *ids: ShipId | None) -> None:
    """Every event of a fight calls this before it changes a ship."""
    for id in ids:
        if id and not (ship := state[id]).before_fight:
            pieces = tuple([person for person in ship.people if state[person].piece])
            rig = Rig(ship.masts, ship.max_masts, pieces, ship.faction, ship.fleet, ship.equipment)
            state[id] = replace(ship, before_fight=rig)


class Ship(Named, frozen=True):
    prefix, table = "ship", "ships"
    position = 20
    styles = {"chest": "balance"}
    not_compared = (
        *("people", "purse", "sunk", "sold"),  # told as crew, chest and status
        *("max_masts", "card", "prisoners", "pinned_to", "pinning", "boarding", "action"),
        *("accounts", "captures", "prize", "goods", "debts", "before_fight"),
    )
    money = ("purse", "debts")

    id: ShipId
    name: str
    when: When
    faction: str | None
    masts: int
    max_masts: int
    hands: int
    abilities: tuple[str, ...]
    card: str | None
    people: tuple[PersonId, ...] = ()  # her living crew pieces and characters, oldest first
    purse: int = 0  # her chest
    prisoners: tuple[PersonId, ...] = ()
    sunk: bool = False
    captured_by: ShipId | None = None
    pinned_to: ShipId | None = None
    pinning: tuple[ShipId, ...] = ()
    boarding: BoardingId | None = None
    action: ActionId | None = None
    sold: bool = False
    accounts: tuple[AccountId, ...] = ()  # which hold shares in her
    captures: int = 0  # how often she has been taken
    prize: PrizeId | None = None  # the prize that she is, since her latest capture
    goods: tuple[GoodsId, ...] = ()
    debts: tuple[DebtId, ...] = ()  # the open ones, either way
    fields: tuple[tuple[str, str], ...] = ()
    fleet: str | None = None
    before_fight: Rig | None = None  # as she stood before her first since any refit
    reminders: tuple[str, ...] = ()
    equipment: tuple[Piece, ...] = ()
    points: int | None = None  # her own, with nothing aboard; None if she is unpriced
    # By name, and kept when a piece is taken off, so that a refit brings it back at its price.
    equipment_points: tuple[tuple[str, int], ...] = ()

    def points_of(self, equipment: str) -> int | None:
        return dict(self.equipment_points).get(equipment)

    @property
    def status(self) -> str:
        if self.sunk or self.sold:
            return "sunk" if self.sunk else "sold"
        return "afloat" if self.masts else "derelict"

    @property
    def in_play(self) -> bool:
        return not (self.sunk or self.sold)

    @property
    def in_a_fleet(self) -> bool:
        return self.fleet is not None

    @property
    def in_debt(self) -> bool:
        return self.purse < 0

    def facts(self, narrator: Narrator) -> Facts:
        told: Facts = {
            "name": self.name,
            "status": self.status,
            "faction": self.faction,
            "captured_by": narrator.optional(self.captured_by),
            "masts": self.masts,
            "crew": [narrator.name(id) for id in self.people],
            "hands": self.hands,
            "abilities": list(self.abilities),
            "reminders": list(self.reminders),
            "equipment": [item.name for item in self.equipment],
            "chest": self.purse,
            "equipment_points": [f"{name}: {points}" for name, points in self.equipment_points],
            "fields": [f"{key}: {value}" for key, value in self.fields],
        }
        return self.with_other_fields(told)
