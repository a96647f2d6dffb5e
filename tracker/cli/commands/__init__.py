"""What each command of the catalogue does in a terminal. A new module here is found by itself.

A command that only records an entry, or only shows a query's answer, needs nothing here. Every
command line loads these modules, so each body imports what it alone needs.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from tracker.cli.calls import Args, Handler
from tracker.cli.terminal import Terminal
from tracker.engine.inputs import Declaration, Input

F = TypeVar("F", bound=Callable[..., None])


class Offered(NamedTuple):
    """A command as the command line offers it, which may be with options of its own."""

    declaration: Declaration
    handler: Handler


WITH_BODIES: dict[str, Offered] = {}


def extended(declaration: Declaration, *inputs: Input) -> Declaration:
    return declaration._replace(inputs=(*declaration.inputs, *inputs))


def handles(declaration: Declaration) -> Callable[[F], F]:
    """Give a command its body, which takes the terminal, and each input by name."""

    def register(body: F) -> F:
        def handler(terminal: Terminal, name: str, args: Args) -> None:
            body(terminal, **args)

        WITH_BODIES[declaration.name] = Offered(declaration, handler)
        return body

    return register
