"""The places at the table: the game master's, each player's, and the screen that all can see."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import ClassVar, Literal

from tracker.queries import secrecy
from tracker.support.text import name_key, slug

SeatKind = Literal["gm", "player", "table"]
EVERYONE: tuple[SeatKind, ...] = ("gm", "player", "table")


@lru_cache(maxsize=64)  # every link on a page asks
def _address_word(player: str) -> str:
    """Plain ASCII, and different for any two players, even `Red Beard` and `Red-Beard`."""
    plain = slug(player).encode("ascii", "ignore").decode().strip("-")[:30]
    if plain and plain.replace("-", " ") == name_key(player):
        return plain
    return f"{plain}_{sha256(name_key(player).encode()).hexdigest()[:10]}"


@dataclass(frozen=True)
class Seat:
    kind: SeatKind
    player: str | None = None
    vacant: ClassVar[bool] = False

    @property
    def path(self) -> str:
        """Where its pages are. It also identifies the seat, however the player's name is spelt."""
        return f"/player/{_address_word(self.player)}" if self.player else f"/{self.kind}"

    @property
    def seen_by(self) -> str | None:
        """For `Campaign.ask` and the guide."""
        if not self.player or self.vacant:
            return None if self.kind == "gm" else secrecy.TABLE
        return secrecy.PLAYER_NAMED_TABLE if name_key(self.player) == secrecy.TABLE else self.player

    @property
    def in_log(self) -> str:
        return f"player:{self.player}" if self.player else self.kind

    @property
    def title(self) -> str:
        return self.player or ("The game master" if self.kind == "gm" else "The table")


class VacantSeat(Seat):
    """A player's, while they have no character. It sees what the table does."""

    vacant = True


GM, TABLE = Seat("gm"), Seat("table")
