"""Declaring commands. A function's signature is the command's arguments, its docstring the help.

Parsing gives a `Call` and runs nothing, so a correction can read a command without typing it.
"""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

import typer

from tracker.cli.lines import at_home
from tracker.cli.terminal import Terminal

F = TypeVar("F", bound=Callable[..., None])
Args = dict[str, Any]
Action = Callable[[Terminal, str, Args], None]

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
CampaignFlag = Annotated[
    str | None,
    typer.Option(
        "--campaign", metavar="FILE", help="Default: TRACKER_CAMPAIGN, else ./campaign.db."
    ),
]


def _switch(flag: str, help: str) -> tuple[Any, bool]:
    return Annotated[bool, typer.Option(flag, help=help)], False


# Flags that many commands take, each with its default. A body receives them as keywords.
_EVERYWHERE: Args = {"json": (JsonFlag, False), "campaign": (CampaignFlag, None)}
_AT = typer.Option(metavar="POINT", help="As the story stood after entry N, or session:N.")
WHEN: Args = {
    "at": (Annotated[str | None, _AT], None),
    "as_recorded": _switch("--as-recorded", "What the books said then, before later corrections."),
}
CONSENT: Args = {
    "recompute": _switch("--recompute", "Let later entries come out differently."),
    "cascade": _switch("--cascade", "Drop later entries that become impossible."),
    "dry_run": _switch("--dry-run", "Show what it would do, and write nothing."),
}


class Call(NamedTuple):
    name: str
    args: Args
    action: Action
    json: bool
    campaign: str | None
    files: tuple[str, ...] = ()  # the paths among its arguments


def _expand_paths(ctx: typer.Context, given: Args) -> tuple[str, ...]:
    """Put the home folder for `~` in each FILE that was given, and return them all."""
    paths: list[str] = []
    for param in ctx.command.params:
        name = str(param.name)
        if "FILE" in (param.metavar or "") and (value := given.get(name)):
            expanded = [at_home(path) for path in ([value] if isinstance(value, str) else value)]
            given[name] = expanded[0] if isinstance(value, str) else expanded
            paths += expanded
    return tuple(paths)


class Spec(NamedTuple):
    function: Callable[..., None]
    action: Action
    examples: tuple[str, ...]
    flags: Args

    def callback(self, name: str) -> Callable[..., Call]:
        def parsed(ctx: typer.Context, **given: Any) -> Call:
            files = _expand_paths(ctx, given)
            levels = [given]
            while parent := ctx.parent:
                levels.append(parent.params)
                ctx = parent  # type: ignore[assignment]
            json = any(level.get("json") for level in levels)
            file = next((level["campaign"] for level in levels if level.get("campaign")), None)
            args = {key: value for key, value in given.items() if key not in _EVERYWHERE}
            return Call(name, args, self.action, json, file and at_home(file), files)

        by_name = inspect.Parameter.KEYWORD_ONLY
        own = inspect.signature(self.function).parameters.values()
        common = self.flags | _EVERYWHERE
        parameters = [
            inspect.Parameter("ctx", by_name, annotation=typer.Context),
            *(
                p.replace(kind=by_name)
                for p in own
                if p.name != "terminal" and p.kind != p.VAR_KEYWORD
            ),
            *(
                inspect.Parameter(n, by_name, annotation=a, default=d)
                for n, (a, d) in common.items()
            ),
        ]
        parsed.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        parsed.__annotations__ = {p.name: p.annotation for p in parameters}
        parsed.__doc__ = self.function.__doc__
        return parsed


SPECS: dict[str, Spec] = {}  # filled as the modules in `commands` are loaded


def _declare(
    action: Action | None, examples: tuple[str, ...], flags: Args | None = None
) -> Callable[[F], F]:
    def declared(function: F) -> F:
        name = function.__name__.rstrip("_").replace("_", " ", 1).replace("_", "-")
        own: Action = lambda terminal, _, args: function(terminal, **args)  # noqa: E731
        SPECS[name] = Spec(function, action or own, examples, flags or {})
        return function

    return declared


def runs(*examples: str, flags: Args | None = None) -> Callable[[F], F]:
    """A command with a body of its own. `board_call_off` is typed `board call-off`."""
    return _declare(None, examples, flags)


def records(*examples: str) -> Callable[[F], F]:
    """A command that hands its arguments to `Campaign.record`."""

    def action(terminal: Terminal, name: str, args: Args) -> None:
        from tracker.cli.entering import enter

        enter(terminal, name, args)

    return _declare(action, examples)


def asks(render: str, *examples: str, recent: int | None = None) -> Callable[[F], F]:
    """A command that hands its arguments to `Campaign.ask`, and the answer to `render.MODULE.NAME`.

    People are shown only the `recent` rows of a history, unless they type --all.
    """

    def action(terminal: Terminal, name: str, args: Args) -> None:
        from importlib import import_module

        module, function = render.split(".")
        everything = args.pop("all", False) or terminal.json
        answer = terminal.campaign.ask(name, recent=None if everything else recent, **args)
        terminal.show(answer, getattr(import_module(f"tracker.cli.render.{module}"), function))

    return _declare(action, examples, WHEN)
