"""A ship as she stands."""

from tracker.engine.names import Named
from tracker.engine.narrator import Narrator
from tracker.engine.records import Facts, When
from tracker.game.ids import AccountId, ActionId, BoardingId, PersonId, PrizeId, ShipId


class Ship(Named, frozen=True):
    prefix, table = "ship", "ships"
    styles = {"chest": "balance"}
    not_compared = (
        *("people", "purse", "sunk", "sold"),  # told as crew, chest and status
        *("max_masts", "card", "prisoners", "pinned_to", "pinning", "boarding", "action"),
        *("accounts", "captures", "prize"),
    )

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

    @property
    def status(self) -> str:
        if self.sunk or self.sold:
            return "sunk" if self.sunk else "sold"
        return "afloat" if self.masts else "derelict"

    @property
    def in_play(self) -> bool:
        return not (self.sunk or self.sold)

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
            "chest": self.purse,
        }
        return self.with_other_fields(told)
