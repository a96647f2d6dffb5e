"""A tally summed up for each character, ship, player and fleet, and judged."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tracker.game.luck import fairness
from tracker.game.luck.tally import Tally, Thrower
from tracker.support.text import name_key

Die = tuple[int, bool]  # its sides, and whether it was typed


def group_key(kind: str, name: str) -> str:
    """Stands in for an id, which a player lacks."""
    return f"{kind}:{name_key(name)}"


class Roller:
    def __init__(self) -> None:
        self.played = False  # a character who has thrown for a player
        self.dice: dict[Die, list[int]] = {}  # the count of each face
        self.throwers: dict[Die, list[Thrower]] = defaultdict(list)
        self.totals = self.taken_back = 0
        self.got: Counter[str] = Counter()
        self.expected: dict[str, float] = defaultdict(float)

    @property
    def throws(self) -> int:
        return sum(map(sum, self.dice.values())) + self.totals


class Rollers:
    """All are judged together, so a verdict is the same whoever is asked about."""

    def __init__(self, tally: Tally) -> None:
        self.by_key: dict[str, Roller] = defaultdict(Roller)
        self.groups: dict[str, str] = {}  # the names of players, by key
        self._threw: set[str] = set()  # in their own right, and not through their ships or people
        self._known_keys: dict[Thrower, list[str]] = {}
        self._add_dice(tally)
        self._add_outcomes(tally)
        # A player with one character has that character's dice, which are tested only once.
        distinct = {
            (die, *roller.throwers[die]): faces
            for roller in self.by_key.values()
            for die, faces in roller.dice.items()
        }
        self._weight = fairness.total_weight(distinct.values())

    def _keys(self, thrower: Thrower) -> list[str]:
        if known := self._known_keys.get(thrower):
            return known
        keys = self._known_keys[thrower] = [thrower.id]
        self._threw.add(thrower.id)
        if thrower.player:
            keys.append(group_key("player", thrower.player))
            self.groups[keys[-1]] = thrower.player
        if thrower.fleet and thrower.fleet != thrower.id:
            keys.append(thrower.fleet)
        return keys

    def _each(self, keys: Iterable[str]) -> list[Roller]:
        return [self.by_key[key] for key in keys]

    def _add_dice(self, tally: Tally) -> None:
        for (thrower, sides, typed), counted in tally.faces.items():
            self.by_key[thrower.id].played |= bool(thrower.player)
            for roller in self._each(self._keys(thrower)):
                faces = roller.dice.setdefault((sides, typed), [0] * sides)
                roller.throwers[sides, typed].append(thrower)
                for face, count in counted.items():
                    faces[face - 1] += count
        for thrower in {**tally.totals, **tally.taken_back}:
            self.by_key[thrower.id].played |= bool(thrower.player)
            for roller in self._each(self._keys(thrower)):
                roller.totals += tally.totals[thrower]
                roller.taken_back += len(tally.taken_back[thrower])

    def _add_outcomes(self, tally: Tally) -> None:
        for (kind, sharers), (got, expected) in tally.outcomes.items():
            keys = {key for each in sharers for key in (*self._keys(each), each.ship) if key}
            for roller in self._each(sorted(keys)):
                roller.got[kind] += got
                roller.expected[kind] += expected

    def who_threw(self) -> list[str]:
        """The players' characters first, and then whoever threw most."""
        threw = [key for key, each in self.by_key.items() if each.throws and key in self._threw]
        return sorted(
            threw, key=lambda key: (not self.by_key[key].played, -self.by_key[key].throws)
        )

    def is_uneven(self, key: str) -> bool:
        return self.judge(self.by_key[key])[0] == "uneven"

    def judge(self, roller: Roller) -> tuple[str, float | None]:
        return fairness.judge(roller.dice.values(), self._weight)
