"""Every command that can be typed: the game's, the queries, and those in `commands/`."""

from importlib import import_module
from pkgutil import iter_modules

from tracker.cli import commands
from tracker.cli.calls import Args
from tracker.cli.commands import OWN_COMMANDS, Offered, extended
from tracker.cli.terminal import Terminal
from tracker.cli.views import view_for
from tracker.engine.inputs import switch
from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.queries.declaring import Query
from tracker.queries.options import QUERY_OPTIONS

_ALL = switch("all", "The whole history, not only the latest.")

for _module in iter_modules(commands.__path__, f"{commands.__name__}."):
    import_module(_module.name)


def _record(terminal: Terminal, name: str, args: Args) -> None:
    from tracker.cli.entering import enter

    enter(terminal, name, args)


def _ask(terminal: Terminal, name: str, args: Args) -> None:
    recent = QUERIES[name].recent
    wants_all = bool(recent) and args.pop("all")
    answer = terminal.campaign.ask(
        name, recent=None if wants_all or terminal.json else recent, **args
    )
    terminal.show(answer, view_for(name))


def _offer_query(query: Query) -> Offered:
    options = (_ALL, *QUERY_OPTIONS) if query.recent else QUERY_OPTIONS
    return Offered(extended(query.declaration, *options), _ask)


def commands_under(word: str) -> dict[str, Offered]:
    """The commands that start with this word, by their whole names, in alphabetical order."""
    found = {}
    for name in sorted({*OWN_COMMANDS, *COMMANDS, *QUERIES}):
        if name.split()[0] != word:
            continue
        if name in OWN_COMMANDS:
            found[name] = OWN_COMMANDS[name]
        elif name in COMMANDS:
            found[name] = Offered(COMMANDS[name].declaration(), _record)
        elif QUERIES[name].declaration.examples:
            found[name] = _offer_query(QUERIES[name])
    return found
