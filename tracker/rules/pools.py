"""A boarding round: how many dice each side rolls, who wins, and what the loser gives up."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tracker.errors import Refusal
from tracker.text import choose, clean, name_key, plural, slug

EXTRA_DIE = "extra-die"
PER_CREW = "extra-die-per-crew"
VERSUS = "extra-die-vs"
NO_ENEMY_BONUS = "no-enemy-bonus"
KILL_ALL_CREW = "kill-all-crew"
ABILITIES = (EXTRA_DIE, PER_CREW, f"{VERSUS}:FACTION", NO_ENEMY_BONUS, KILL_ALL_CREW)

LOSSES = ("plain-crew", "spare-mast", "plain-character", "last-mast", "anyone")


def parse_ability(value: object) -> str:
    kind, colon, faction = clean(value, "ability").partition(":")
    if slug(kind) != VERSUS:
        return choose(value, ABILITIES, "ability")
    if not colon or not faction.strip():
        raise Refusal(f"{VERSUS} needs a faction.", f"Type it like {VERSUS}:Spanish.")
    return f"{VERSUS}:{faction.strip()}"


class Fighter(Protocol):
    @property
    def piece(self) -> bool: ...
    @property
    def abilities(self) -> tuple[str, ...]: ...


class Side(NamedTuple):
    """A ship as a boarding sees her. Fighters are in the order they came aboard."""

    masts: int
    fighters: tuple[Fighter, ...] = ()
    own_abilities: tuple[str, ...] = ()
    faction: str | None = None

    @property
    def strength(self) -> int:
        """What she has left to lose; at zero she is captured."""
        return self.masts + len(self.fighters)

    @property
    def abilities(self) -> tuple[str, ...]:
        found = self.own_abilities
        for fighter in self.fighters:
            found += fighter.abilities
        return found

    def extra_dice(self, against: str | None = None) -> int:
        extra = 0
        for ability in self.abilities:
            if ability == EXTRA_DIE:
                extra += 1
            elif ability == PER_CREW:
                extra += len(self.fighters)
            elif against and ability.startswith(VERSUS):
                extra += name_key(ability.partition(":")[2]) == name_key(against)
        return extra

    def explain(self, extra: int) -> str:
        """`1 mast, 2 aboard, 1 extra`."""
        parts = [plural(self.masts, "mast")]
        parts += [f"{len(self.fighters)} aboard"] if self.fighters else []
        return ", ".join(parts + ([f"{extra} extra"] if extra else []))


def extra_dice(attacker: Side, defender: Side) -> tuple[int, int]:
    surprised = NO_ENEMY_BONUS in attacker.abilities
    return (
        attacker.extra_dice(defender.faction),
        0 if surprised else defender.extra_dice(attacker.faction),
    )


def compare(
    attacker: Sequence[int], defender: Sequence[int], leftover: str
) -> tuple[str | None, int | None]:
    """The winning side and the index of the deciding pair, for pools sorted high to low."""
    for pair, (ours, theirs) in enumerate(zip(attacker, defender, strict=False)):
        if ours != theirs:
            return "attacker" if ours > theirs else "defender", pair
    if leftover == "win" and len(attacker) != len(defender):
        return "attacker" if len(attacker) > len(defender) else "defender", None
    return None, None


def sweeps(winner: Side, loser: Side, allowed: bool) -> bool:
    """Whether the loser loses everyone aboard instead of choosing."""
    return allowed and bool(loser.fighters) and KILL_ALL_CREW in winner.abilities


def default_loss(loser: Side, order: Sequence[str]) -> int | None:
    """The index of the fighter given up when nobody chooses, or None for a mast."""
    for step in order:
        if step in ("spare-mast", "last-mast"):
            if loser.masts > (step == "spare-mast"):
                return None
            continue
        for index in reversed(range(len(loser.fighters))):
            fighter = loser.fighters[index]
            plain = not fighter.abilities and fighter.piece == (step == "plain-crew")
            if plain or step == "anyone":
                return index
    return None
