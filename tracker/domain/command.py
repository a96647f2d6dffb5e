"""Commands: how one is read from its arguments, stored, and spelt out again.

A field is named after its flag, and its `Kind` says how to read and spell it. A command that needs
more than that, such as a default that depends on the state, has `bind` and `typed`.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from tracker.domain.binder import Binder
from tracker.domain.scene import Event, Scene
from tracker.errors import Question, Refusal
from tracker.history.state import State
from tracker.rules.coins import Currency
from tracker.rules.dice import Roll
from tracker.text import listed, quote

Args = dict[str, Any]


class Voice(Protocol):
    """What it takes to turn stored values back into words."""

    @property
    def state(self) -> State: ...

    @property
    def currency(self) -> Currency: ...

    def name(self, id: str) -> str: ...


class Kind(NamedTuple):
    read: Callable[[Binder, Any], Any]
    spell: Callable[[Voice, Any], str] = lambda _, value: str(value)


class DiceFlag(NamedTuple):
    purpose: str
    read: Callable[[Binder, Any], Roll]
    form: str = "faces"  # the field of the roll that the flag fills


class Command(Struct, frozen=True, tag_field="type", omit_defaults=True, kw_only=True, gc=False):
    rolls: dict[str, Roll] | None = None  # by purpose
    ids: dict[str, str] | None = None  # in an amendment: see `identity`

    positional: ClassVar[tuple[str, ...]] = ()
    dice_flags: ClassVar[Mapping[str, DiceFlag]] = {}

    @classmethod
    def flags_for(cls, key: str) -> list[str]:
        """The flags that settle a question. A roll can be given in more than one way."""
        return [name for name, dice in cls.dice_flags.items() if dice.purpose == key] or [key]

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        """Take out of `args` what no `Kind` can read, and return the fields it comes to."""
        return {}

    def typed(self, voice: Voice) -> Args:
        """The arguments that `bind` took."""
        return {}

    def as_played(self, events: list[Event]) -> "Command":
        """Without any choice that went unused, and might be refused if typed again."""
        return self

    def caution(self, scene: Scene) -> None:
        """Refuse what is unwise to type, but never makes an old entry impossible."""

    def decide(self, scene: Scene) -> None:
        raise NotImplementedError


def title(kind: type[Command]) -> str:
    return str(kind.__struct_config__.tag)


def flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def several(value: Any) -> list[Any]:
    """One value or a list of them, as a list."""
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def required(args: Args, name: str) -> Any:
    if name not in args:
        raise Refusal(f"The {name} is missing.")
    return args[name]


def _kind_in(annotation: Any) -> tuple[Kind, bool] | None:
    """The `Kind` in an annotation, and whether the field holds several."""
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[1], False
    for inner in get_args(annotation):
        if found := _kind_in(inner):
            return found[0], found[1] or get_origin(annotation) is tuple
    return None


@cache
def _kinds(command: type[Command]) -> dict[str, tuple[Kind, bool]]:
    return {field.name: kind for field in fields(command) if (kind := _kind_in(field.type))}


def _read_rolls(command: type[Command], binder: Binder, args: Args) -> dict[str, Roll]:
    rolls: dict[str, Roll] = {}
    for name, dice in command.dice_flags.items():
        if name in args and dice.purpose in rolls:
            rivals = map(flag, command.flags_for(dice.purpose))
            raise Refusal(f"Give {listed(rivals, 'or')}, not both.")
        if name in args:
            rolls[dice.purpose] = dice.read(binder, args.pop(name))
    return rolls


def read(command: type[Command], binder: Binder, given: Mapping[str, Any]) -> Command:
    args = {name: v for name, v in given.items() if v is not None and v is not False and v != []}
    rolls = _read_rolls(command, binder, args)
    bound = command.bind(binder, args)
    for name, value in args.items():
        if name not in _kinds(command):
            raise Refusal(f"{title(command)} takes no {flag(name)}.")
        kind, many = _kinds(command)[name]
        values = tuple(kind.read(binder, one) for one in (several(value) if many else [value]))
        bound.setdefault(name, values if many else values[0])
    for name in command.__struct_fields__[: -len(command.__struct_defaults__)]:
        if name not in bound:
            word = name.upper() if name in command.positional else flag(name)
            raise Question(f"{title(command)} needs {word}.", name, name.capitalize())
    return command(**bound, rolls=rolls or None)


def spell(command: Command, voice: Voice, **instead: Any) -> str:
    """The command as it could be typed, with every die it used."""
    args: Args = {}
    for name, (kind, many) in _kinds(type(command)).items():
        value = getattr(command, name)
        if many:
            args[name] = [kind.spell(voice, one) for one in value or ()]
        elif value is not None:
            args[name] = value if isinstance(value, bool) else kind.spell(voice, value)
    args |= command.typed(voice)
    for name, dice in command.dice_flags.items():
        roll = (command.rolls or {}).get(dice.purpose)
        if roll and (value := getattr(roll, dice.form)):
            args[name] = ",".join(map(str, several(value)))
    args |= instead
    places = [str(one) for name in command.positional for one in several(args.pop(name, None))]
    flags: list[str] = []
    for name, value in args.items():
        for one in several(value):
            if isinstance(one, bool):
                flags += [flag(name)] * one
            else:
                flags += [f"{flag(name)}={one}"] if str(one)[0] == "-" else [flag(name), str(one)]
    dashed = any(place.startswith("-") for place in places)
    ordered = [*flags, "--", *places] if dashed else [*places, *flags]
    return " ".join([title(type(command)), *map(quote, ordered)])
