"""Commands with bodies of their own. A new module here is found by itself.

A command that only records an entry, or only shows a query's answer, needs nothing here. Every
command line loads these modules, so each body imports what it alone needs.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from tracker.cli.calls import Args, Handler
from tracker.cli.terminal import Terminal
from tracker.engine.inputs import Declaration, Input, argument, declare, option
from tracker.engine.kinds import FILE

F = TypeVar("F", bound=Callable[..., None])

NEW_FILE = argument("file", FILE, "The new file.")
OUTPUT = option("output", FILE, "Write it here, not to the screen.")


class Offered(NamedTuple):
    """A command as the command line offers it."""

    declaration: Declaration
    handler: Handler


OWN_COMMANDS: dict[str, Offered] = {}  # whole once `cli.catalogue` is imported


def extended(declaration: Declaration, *inputs: Input) -> Declaration:
    return declaration._replace(inputs=(*declaration.inputs, *inputs))


def handles(declaration: Declaration) -> Callable[[F], F]:
    """The body of a command declared elsewhere. It takes the terminal, and each input by name."""

    def register(body: F) -> F:
        def handler(terminal: Terminal, name: str, args: Args) -> None:
            body(terminal, **args)

        OWN_COMMANDS[declaration.name] = Offered(declaration, handler)
        return body

    return register


def command(
    name: str, *examples: str, inputs: tuple[Input, ...] = (), has_json: bool = True
) -> Callable[[F], F]:
    """Declare a command together with its body, whose docstring is the help."""

    def register(body: F) -> F:
        declaration = declare(name, body.__doc__, examples, inputs)
        return handles(declaration._replace(has_json=has_json))(body)

    return register
