"""Events: the facts that the log stores."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from tracker.engine.narrator import Narrator
from tracker.history.state import Id, State

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]
UPGRADES: dict[str, Upgrade] = {}  # by the stored name and version that each one reads


class Arrival(NamedTuple):
    """Someone or something that an event puts in the books under a name."""

    id: str
    sort: str  # an amendment keeps an identity only within a sort
    name: str
    ship: str | None = None  # of a crew piece, whose name need not be unique


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    """A fact. Its tag is its stored name and version, and its fields never change once released.

    Events hold changes, not the totals they lead to, so a correction upstream leaves them alone.
    """

    # For an event that can befall a secret in a public entry, as healing does in a rest: the field
    # that names what it befalls. It gives nothing away, and is hidden whenever that is.
    incidental_to: ClassVar[str] = ""
    sums_up: ClassVar[bool] = False  # `tell_entry` speaks for the other events of its entry
    # If its entry names a secret: by default, naming something known as well `reveals` it. One that
    # `follows` is hidden with the secret instead, and one that `joins` even if declared a secret.
    with_secrets: ClassVar[Literal["reveals", "follows", "joins"]] = "reveals"
    # An entry of such events alone is decided and applied without reading any money. A correction
    # that has changed nothing else passes it over: see `engine/moneyless.py`.
    moneyless: ClassVar[bool] = False

    def is_moneyless(self, before: State) -> bool:
        return self.moneyless

    def evolve(self, state: State) -> None:
        """Apply the fact, with no clock, dice or rule look-ups."""

    def tell(self, narrator: Narrator) -> str:
        """The fact as a sentence, or as several lines."""
        raise NotImplementedError

    def tell_as_news(self, narrator: Narrator, before: State) -> str:
        """The sentence as the event is recorded, when it can also say where it leaves things.

        An old entry is told against today's state, so `tell` can never give such a figure.
        """
        return self.tell(narrator)

    def tell_entry(self, narrator: Narrator, events: list["Event"]) -> Iterable["str | Event"]:
        """A new entry in brief: sentences, and the events that are to tell themselves."""
        raise NotImplementedError

    def doubts(self, narrator: Narrator, before: State) -> Iterable[str]:
        """Warnings about a new event that is allowed, but is probably a slip."""
        return ()

    def report(self, result: dict[str, Any]) -> None:
        """Add keys of its own to what recording its entry answers with."""

    def arrival(self) -> Arrival | None:
        return None

    def known_to(self) -> tuple[Id[Any], ...]:
        """The holders who know of it, even when it is kept secret."""
        return ()

    def mentions(self, ids: Container[str]) -> bool:
        return any(text in ids for text in strings_in(self))


def strings_in(value: object) -> Iterator[str]:
    """Every string in an event or a command, and so every id."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct | tuple):
        for item in astuple(value) if isinstance(value, Struct) else value:
            yield from strings_in(item)


def upgrades(old_tag: str) -> Callable[[Upgrade], Upgrade]:
    """Register a function from an old version's stored fields to the next's, `type` included."""

    def register(upgrade: Upgrade) -> Upgrade:
        UPGRADES[old_tag] = upgrade
        return upgrade

    return register
