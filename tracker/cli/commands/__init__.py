"""What each command of the catalogue does in a terminal. A new module here is found by itself.

A command that only records an entry, or only shows a query's answer, needs nothing here. Every
command line loads these modules, so each body imports what it alone needs.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple, TypeVar

from tracker.cli.calls import Args, Handler
from tracker.cli.terminal import Terminal
from tracker.engine.inputs import Declaration, Input
from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.services.catalogue import declarations

F = TypeVar("F", bound=Callable[..., None])


class Offered(NamedTuple):
    """A command as the command line offers it, which may be with options of its own."""

    declaration: Declaration
    handler: Handler


_WITH_BODIES: dict[str, Offered] = {}


def extended(declaration: Declaration, *inputs: Input) -> Declaration:
    return declaration._replace(inputs=(*declaration.inputs, *inputs))


def handles(declaration: Declaration) -> Callable[[F], F]:
    """Give a command its body, which takes the terminal, and each input by name."""

    def register(body: F) -> F:
        def handler(terminal: Terminal, name: str, args: Args) -> None:
            body(terminal, **args)

        _WITH_BODIES[declaration.name] = Offered(declaration, handler)
        return body

    return register


def _record(terminal: Terminal, name: str, args: Args) -> None:
    from tracker.cli.entering import enter

    enter(terminal, name, args)


def _offered(declaration: Declaration) -> Offered:
    from tracker.cli.commands.exchange import offer_exports
    from tracker.cli.commands.queries import offer_query

    name = declaration.name
    if name in _WITH_BODIES:
        return _WITH_BODIES[name]
    if name in COMMANDS:
        return Offered(declaration, _record)
    return offer_query(name) if name in QUERIES else offer_exports()[name]


@cache
def commands_under(word: str) -> dict[str, Offered]:
    """The commands that start with this word, by their whole names, in alphabetical order."""
    for module in iter_modules(__path__, f"{__name__}."):
        import_module(module.name)
    return {name: _offered(declaration) for name, declaration in sorted(declarations(word).items())}
