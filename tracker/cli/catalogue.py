"""The catalogue's commands, each with what a terminal does for it."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tracker.cli import commands
from tracker.cli.calls import Args
from tracker.cli.commands import WITH_BODIES, Offered
from tracker.cli.commands.exchange import offer_exports
from tracker.cli.commands.queries import offer_query
from tracker.cli.terminal import Terminal
from tracker.engine.inputs import Declaration
from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.services.catalogue import declarations

for _module in iter_modules(commands.__path__, f"{commands.__name__}."):
    import_module(_module.name)


def _record(terminal: Terminal, name: str, args: Args) -> None:
    from tracker.cli.entering import enter

    enter(terminal, name, args)


def _offered(declaration: Declaration) -> Offered:
    name = declaration.name
    if name in WITH_BODIES:
        return WITH_BODIES[name]
    if name in COMMANDS:
        return Offered(declaration, _record)
    return offer_query(name) if name in QUERIES else offer_exports()[name]


@cache
def commands_under(word: str) -> dict[str, Offered]:
    """The commands that start with this word, by their whole names, in alphabetical order."""
    return {name: _offered(declaration) for name, declaration in sorted(declarations(word).items())}
