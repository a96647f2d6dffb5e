"""The tree of commands. A module is loaded only when one of its commands is typed."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from tracker.cli.frame import SPECS, Call, CampaignFlag, JsonFlag

# By section of the help: each first word, its module in `commands`, and what it is for.
MENU = {
    "At the table": {
        "play": ("play", "One running prompt that guides a whole game night."),
        "status": ("voyage", "Open fights, rolls due, pending deeds, prisoners."),
        "session": ("voyage", "Start, end, list or take back game sessions."),
        "board": ("board", "Boardings, ship against ship."),
        "action": ("action", "Actions: what befalls each character."),
        "odds": ("odds", "Exact chances for a boarding or an action."),
        "note": ("voyage", "Write a line in the log."),
        "turn": ("voyage", "Begin the next turn."),
        "rest": ("voyage", "Let days pass, and wounds heal."),
    },
    "Ships and people": {
        "ship": ("ship", "Add ships; ram, shoot, repair, capture, sink."),
        "crew": ("ship", "Add and move crew pieces."),
        "character": ("character", "Add characters; wounds, capture, careers."),
        "prisoner": ("character", "List and free prisoners."),
        "ransom": ("character", "Demand and pay ransoms."),
    },
    "Money": {
        "deed": ("money", "List deeds."),
        "award": ("money", "Award extra shares and bonuses."),
        "prize": ("money", "Divide prize money."),
        "purse": ("money", "Payments and statements."),
        "audit": ("money", "Who earned what, for which deed, and whether paid."),
        "why": ("money", "Trace an award, wound, ransom or payout to its dice."),
    },
    "History": {
        "log": ("history", "Read the ship's log."),
        "show": ("history", "One entry in full."),
        "replay": ("history", "Tell a game session again."),
        "diff": ("history", "What changed between two points."),
        "fork": ("history", "Start a new campaign file from any point."),
    },
    "Mistakes": {
        "undo": ("corrections", "Take back the last entries."),
        "redo": ("corrections", "Bring back what was just undone."),
        "void": ("corrections", "Strike out old entries."),
        "restore": ("corrections", "Bring back removed entries."),
        "amend": ("corrections", "Replace an old entry."),
        "insert": ("corrections", "Put a forgotten entry in its place."),
        "correct": ("corrections", "Make several edits together."),
    },
    "The campaign file": {
        "init": ("voyage", "Start a campaign."),
        "demo": ("demo", "Play a sample campaign."),
        "rules": ("voyage", "Show and change house rules."),
        "cards": ("exchange", "Search the Pirates CSG card list."),
        "import": ("exchange", "Read a roster or an exported log."),
        "export": ("exchange", "Write the log or a spreadsheet."),
        "chronicle": ("exchange", "Write one HTML page for the players."),
        "verify": ("upkeep", "Check the file and its hash chain."),
        "rebuild": ("upkeep", "Work the books out afresh from the log."),
        "backup": ("upkeep", "Copy the campaign safely."),
        "recover": ("upkeep", "Save a damaged campaign into a new file."),
    },
}
WORDS = {word: about for section in MENU.values() for word, about in section.items()}
_PLAIN: dict[str, Any] = {"rich_markup_mode": None, "pretty_exceptions_enable": False}
_SETTINGS = {"help_option_names": ["--help", "-h"], "max_content_width": 80}


def _group_options(json: JsonFlag = False, campaign: CampaignFlag = None) -> None:
    pass


class Plain(TyperCommand):
    """Shows arguments by their names alone, without Python's types."""

    def _arguments(self) -> list[Any]:
        return [param for param in self.params if param.param_type_name == "argument"]

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [
            "[OPTIONS]",
            *(p.metavar if p.required else f"[{p.metavar}]" for p in self._arguments()),
        ]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = (p for p in self.get_params(ctx) if p.param_type_name == "option")
        for title, rows in (
            ("Arguments", [(param.metavar, param.help) for param in self._arguments()]),
            ("Options", [option.get_help_record(ctx) for option in options]),
        ):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


@cache
def command_for(word: str) -> Any:
    module, summary = WORDS[word]
    import_module(f"tracker.cli.commands.{module}")
    app = typer.Typer(name=word, help=summary, add_completion=False, **_PLAIN)
    for name, spec in SPECS.items():
        if name.split()[0] == word:
            examples = "\n".join(f"  tracker {example}" for example in spec.examples)
            app.command(name.split()[-1], cls=Plain, epilog=f"\b\nExamples:\n{examples}")(
                spec.callback(name)
            )
    if word not in SPECS:
        app.callback(no_args_is_help=True)(_group_options)
    return typer.main.get_command(app)


class Menu(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(WORDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in WORDS:
            return command_for(cmd_name)
        self.commands = dict.fromkeys(WORDS, self)  # Typer suggests from these names
        return None

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, section in MENU.items():
            with formatter.section(title):
                formatter.write_dl([(word.ljust(9), about[1]) for word, about in section.items()])


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"boarding-tracker {version('boarding-tracker')}")
        raise typer.Exit


def _tracker(
    json: JsonFlag = False,
    campaign: CampaignFlag = None,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """Keep the books of a naval campaign: boardings, careers and prize money."""


@cache
def root() -> Any:
    epilog = "New here? Try: tracker demo\n\nEvery command has examples: tracker board roll --help"
    app = typer.Typer(cls=Menu, context_settings=_SETTINGS, epilog=epilog, **_PLAIN)
    app.callback(no_args_is_help=True)(_tracker)
    return typer.main.get_command(app)


def parse(words: Sequence[str]) -> Call | int:
    """The call that a command line stands for, or an exit status if it only asked for help."""
    return root().main(list(words), "tracker", standalone_mode=False)  # type: ignore[no-any-return]
